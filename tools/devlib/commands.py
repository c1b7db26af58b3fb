"""usage: tools/dev COMMAND

run [ARGS]      install what is missing, build, and run gpu-tidy (with no ARGS, on examples/)
test [PATTERN]  the same, then run all tests and lint, or only the tests that match PATTERN
build           install what is missing and build
lint            lint the project's own code
format          format the project's own code
"""

import os
import sys

from .build import build
from .install import install_cuda, install_test_tools
from .lint import lint, reformat
from .project import BUILD, ROOT, StepFailed, say
from .suites import run_lit_tests, run_unit_tests
from .tally import Tally


def run(arguments: list[str]) -> int:
    build()
    has_cuda = install_cuda() is not None
    if not arguments:
        examples = sorted((ROOT / "examples").glob("[!.]*"))
        arguments = ["--exit-zero", *(str(file) for file in examples if has_cuda or file.suffix != ".cu"), "--"]
    program = BUILD / "bin/gpu-tidy"
    os.execv(program, [str(program), *arguments])


def test(pattern: str | None, lints: bool) -> int:
    install_test_tools()
    build()
    tally = Tally()
    if pattern is not None:
        run_unit_tests(tally, pattern)
        run_lit_tests(tally, pattern, install_cuda())
    if lints:
        lint(tally)
    print(tally)
    return 1 if tally.failed or not (tally.passed or tally.skipped) else 0


def main(words: list[str]) -> int:
    try:
        match words:
            case ["run", *arguments]:
                return run(arguments)
            case ["test"]:
                return test(".", lints=True)
            case ["test", pattern]:
                return test(pattern, lints=False)
            case ["lint"]:
                return test(None, lints=True)
            case ["build"]:
                build()
                return 0
            case ["format"]:
                install_test_tools()
                return 0 if reformat() else 1
            case ["-h" | "--help"]:
                print(__doc__, end="")
                return 0
    except StepFailed as failure:
        say(str(failure))
        return 2
    print(__doc__, end="", file=sys.stderr)
    return 2
