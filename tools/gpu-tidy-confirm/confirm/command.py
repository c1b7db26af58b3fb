"""The command line of gpu-tidy-confirm."""

import argparse
import sys
from pathlib import Path

from . import Problem, sanitizer, sarif
from .matching import describe, evidence, tools_for


def parse(words: list[str]) -> tuple[argparse.Namespace, list[str]]:
    parser = argparse.ArgumentParser(
        prog="gpu-tidy-confirm",
        usage="%(prog)s [options] FINDINGS -- PROGRAM [ARGS]",
        description="Runs a program under compute-sanitizer and ties its errors to gpu-tidy's findings.",
        epilog="The exit status is 0 with no run-time error, 1 with some, and 2 if nothing could be confirmed.",
    )
    parser.add_argument("findings", metavar="FINDINGS", type=Path, help="from 'gpu-tidy --format=sarif'")
    parser.add_argument("--sarif", metavar="FILE", type=Path, help="write the findings there, with their verdicts")
    parser.add_argument("--sanitizer", metavar="PATH", default="compute-sanitizer")
    parser.add_argument(
        "--log", metavar="FILE", type=Path, action="append", help="read the log of an earlier run, in place of PROGRAM"
    )
    dashes = words.index("--") if "--" in words else len(words)
    options, command = parser.parse_args(words[:dashes]), words[dashes + 1 :]
    if bool(command) == bool(options.log):
        parser.error("give either a program after '--' or --log")
    return options, command


def confirm(options: argparse.Namespace, command: list[str]) -> int:
    log, findings = sarif.read(options.findings)
    try:
        if options.log:
            logs = [file.read_text(errors="replace") for file in options.log]
        else:
            logs = [sanitizer.run(options.sanitizer, tool, command) for tool in tools_for(findings)]
    except OSError as error:
        raise Problem(f"cannot use '{error.filename}': {error.strerror}") from None
    errors = [error for text in logs for error in sanitizer.read(text)]
    verdicts = [(finding, [sign for error in errors if (sign := evidence(finding, error))]) for finding in findings]
    unexplained = [describe(error) for error in errors if not any(evidence(finding, error) for finding in findings)]

    for finding, seen in verdicts:
        print(f"{finding.place}: {'confirmed' if seen else 'not observed'}: {finding.message} [{finding.check}]")
        for proof in seen:
            print(f"  {proof}")
    for line in unexplained:
        print(f"unexplained: {line}")
    confirmed = sum(bool(seen) for _, seen in verdicts)
    print(f"{confirmed} confirmed, {len(findings) - confirmed} not observed, {len(unexplained)} unexplained")
    if options.sarif:
        sarif.write(options.sarif, log, verdicts, unexplained)
    return 1 if errors else 0


def main(words: list[str]) -> int:
    try:
        return confirm(*parse(words))
    except Problem as problem:
        print(f"gpu-tidy-confirm: error: {problem}", file=sys.stderr)
        return 2
