"""Lints the projects, and compares the findings with our verdicts."""

import csv
import re
from collections import Counter

from .projects import HERE, Finding, Part, findings_in

SUMMARY = re.compile(r"in ([\d,]+) files?(?:; ([\d,]+) files? not analysed in full)?$", re.MULTILINE)


def read_verdicts(project: str) -> dict[Finding, bool]:
    with (HERE / "verdicts.tsv").open(newline="") as table:
        return {
            Finding(row["path"], int(line), row["check"]): row["verdict"] == "true"
            for row in csv.DictReader(table, delimiter="\t")
            if row["project"] == project
            for line in row["lines"].split()
        }


def compare(projects: dict[str, list[Part]]) -> int:
    """Returns 1 if a finding has no verdict, or one with a verdict is gone."""
    differences = 0
    counts: Counter[tuple[str, bool]] = Counter()
    for name, parts in projects.items():
        runs = [part.run(*part.paths) for part in parts]
        found = findings_in("".join(run.stdout for run in runs))
        verdicts = read_verdicts(name)
        for place in sorted(found.keys() ^ verdicts.keys()):
            change = f"+ {found[place]}" if place in found else f"- was {'true' if verdicts[place] else 'false'}"
            print(f"{name}/{place.path}:{place.line}: {change} [{place.check}]")
            differences += 1
        counts.update((place.check, verdicts[place]) for place in found.keys() & verdicts.keys())
        summaries = [summary for run in runs for summary in SUMMARY.findall(run.stderr)]
        files, partial = (sum(int(row[column].replace(",", "") or 0) for row in summaries) for column in (0, 1))
        print(f"{name}: {len(found)} findings, {files - partial} of {files} files analysed in full", flush=True)
    for check in sorted({check for check, _ in counts}):
        print(f"{check}: {counts[check, True]} true, {counts[check, False]} false")
    print(f"{sum(n for (_, true), n in counts.items() if true)} of {counts.total()} true; {differences} differences")
    return 1 if differences else 0
