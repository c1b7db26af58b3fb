"""Lints the projects, and compares the findings with our verdicts."""

import csv
import re
from collections import Counter

from .projects import HERE, Finding, Part, findings_in

FILES = re.compile(r"^gpu-tidy: [\d,]+ findings? in ([\d,]+) file", re.MULTILINE)
PARTIAL = re.compile(r"; ([\d,]+) files? not analysed in full$", re.MULTILINE)
COVERAGE = re.compile(r"^((?: +(?:\d+/\d+|-)){5})  total", re.MULTILINE)
PLACES = ("kernels", "launches", "regions", "copies", "releases")


def read_verdicts(project: str) -> dict[Finding, bool]:
    with (HERE / "verdicts.tsv").open(newline="") as table:
        return {
            Finding(row["path"], int(line), row["check"]): row["verdict"] == "true"
            for row in csv.DictReader(table, delimiter="\t")
            if row["project"] == project
            for line in row["lines"].split()
        }


def total(pattern: re.Pattern[str], output: str) -> int:
    return sum(int(count.replace(",", "")) for count in pattern.findall(output))


def describe_coverage(output: str) -> str:
    rows = [row.replace("-", "0/0").split() for row in COVERAGE.findall(output)]
    sums = [[sum(int(row[kind].split("/")[side]) for row in rows) for side in (0, 1)] for kind in range(len(PLACES))]
    return ", ".join(f"{judged}/{seen} {name}" for name, (judged, seen) in zip(PLACES, sums, strict=True) if seen)


def compare(projects: dict[str, list[Part]]) -> int:
    """Returns 1 if a finding has no verdict, or one with a verdict is gone."""
    differences = 0
    logs = []
    counts: Counter[tuple[str, bool]] = Counter()
    for name, parts in projects.items():
        runs = [part.run("--coverage", *part.paths) for part in parts]
        found = findings_in("".join(run.stdout for run in runs))
        verdicts = read_verdicts(name)
        for place in sorted(found.keys() ^ verdicts.keys()):
            change = f"+ {found[place]}" if place in found else f"- was {'true' if verdicts[place] else 'false'}"
            print(f"{name}/{place.path}:{place.line}: {change} [{place.check}]")
            differences += 1
        counts.update((place.check, verdicts[place]) for place in found.keys() & verdicts.keys())
        logs.append("".join(run.stderr for run in runs))
        files, partial = total(FILES, logs[-1]), total(PARTIAL, logs[-1])
        print(f"{name}: {len(found)} findings, {files - partial} of {files} files analysed in full")
        print(f"{name}: judged {describe_coverage(logs[-1])}", flush=True)
    print(f"all: judged {describe_coverage(''.join(logs))}")
    for check in sorted({check for check, _ in counts}):
        print(f"{check}: {counts[check, True]} true, {counts[check, False]} false")
    print(f"{sum(n for (_, true), n in counts.items() if true)} of {counts.total()} true; {differences} differences")
    return 1 if differences else 0
