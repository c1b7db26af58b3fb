"""Plants one fault at a time in the projects' files, and counts those that are found."""

import functools
import itertools
import os
import random
import tempfile
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from pathlib import Path

from .faults import FAULTS, Edit, Fault
from .projects import Finding, Part, findings_in

SAMPLES = 30


@dataclass(frozen=True)
class Site:
    part: Part
    file: Path
    edit: Edit


@functools.cache
def text_of(file: Path) -> str:
    return file.read_bytes().decode("latin-1")


def lint(part: Part, file: Path, text: str, *options: str) -> set[Finding] | None:
    """Lints the text as if it were the file's. None if it does not parse."""
    with tempfile.NamedTemporaryFile(dir=file.parent, prefix="planted-", suffix=file.suffix) as copy:
        Path(copy.name).write_bytes(text.encode("latin-1"))
        run = part.run(copy.name, *options)
    return None if run.returncode == 2 else set(findings_in(run.stdout.replace(Path(copy.name).name, file.name)))


@functools.cache
def unplanted(part: Part, file: Path, *options: str) -> set[Finding] | None:
    return lint(part, file, text_of(file), *options)


def try_site(site: Site) -> str | None:
    """Says how the fault is found. None if it is not compiled, or does not parse."""
    source = text_of(site.file)
    if unplanted(site.part, site.file) is None:
        return None
    for verdict, options in (("default", []), ("strict", ["--strict"])):
        after = lint(site.part, site.file, site.edit.apply(source), *options)
        if after is None:
            return None
        if after - (unplanted(site.part, site.file, *options) or set()):
            return verdict
    nonsense = replace(site.edit, text="@").apply(source)
    return "missed" if lint(site.part, site.file, nonsense) is None else None


def sites_in(parts: list[Part], fault: Fault, chance: random.Random) -> list[Site]:
    """One site for each file, in random order."""
    sites = []
    for part in parts:
        for file in sorted(file for path in part.paths for file in (part.root / path).rglob("*.c*")):
            if file.suffix in (".c", ".cpp", ".cu") and not file.name.startswith("planted-"):
                edits = list(fault(text_of(file)))
                sites += [Site(part, file, edit) for edit in chance.sample(edits, min(len(edits), 1))]
    return chance.sample(sites, len(sites))


def sample(projects: dict[str, list[Part]], kind: str, seed: int) -> Iterator[tuple[Site, str]]:
    """Takes from each project in turn."""
    chance = random.Random(f"{seed} {kind}")
    rounds = itertools.zip_longest(*(sites_in(parts, FAULTS[kind], chance) for parts in projects.values()))
    tried = ((site, try_site(site)) for sites in rounds for site in sites if site)
    return itertools.islice(((site, verdict) for site, verdict in tried if verdict), SAMPLES)


def plant(projects: dict[str, list[Part]], seed: int) -> int:
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        results = dict(zip(FAULTS, pool.map(lambda kind: list(sample(projects, kind, seed)), FAULTS), strict=True))
    for kind, tried in results.items():
        for site in (site for site, verdict in tried if verdict == "missed"):
            line = text_of(site.file).count("\n", 0, site.edit.start) + 1
            print(f"{site.file}:{line}: missed: {kind}")
    print("| Fault | Planted | Found | Only with `--strict` |\n|---|---|---|---|")
    for kind, tried in [*results.items(), ("All", list(itertools.chain(*results.values())))]:
        verdicts = [verdict for _, verdict in tried]
        if found := verdicts and f"{verdicts.count('default')} ({verdicts.count('default') / len(verdicts):.0%})":
            print(f"| {kind} | {len(verdicts)} | {found} | {verdicts.count('strict')} |")
    return 0
