"""Plants one fault at a time in the projects' files, and counts those that are found."""

import itertools
import os
import random
import re
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from .faults import FAULTS
from .mutants import Finder, Mutant, report, sources_in, try_mutant
from .overlay import FINDERS, anywhere, files_of, try_in_project
from .projects import Part

SAMPLES = 30

Lister = Callable[[Part], list[Path]]


def mutants_in(parts: list[Part], finder: Finder, lister: Lister, chance: random.Random) -> Iterator[Mutant]:
    """One for each file, in random order."""
    files = [(part, file) for part in parts for file in lister(part)]
    for part, file in chance.sample(files, len(files)):
        if edits := list(finder(part, file)):
            yield Mutant(part, file, chance.choice(edits))


def sample(
    projects: dict[str, list[Part]],
    finder: Finder,
    seed: str,
    lister: Lister = sources_in,
    judge: Callable[[Mutant], str | None] = try_mutant,
) -> list[tuple[Mutant, str]]:
    """Takes from each project in turn."""
    chance = random.Random(seed)
    rounds = itertools.zip_longest(*(mutants_in(parts, finder, lister, chance) for parts in projects.values()))
    tried = ((mutant, judge(mutant)) for mutants in rounds for mutant in mutants if mutant)
    return list(itertools.islice(((mutant, verdict) for mutant, verdict in tried if verdict), SAMPLES))


def try_alone_and_linked(mutant: Mutant) -> str | None:
    """The file alone is quicker, and often enough."""
    verdict = try_mutant(mutant)
    return "default" if verdict in ("missed", "strict") and try_in_project(mutant) == "default" else verdict


def plant_with(finders: dict[str, Finder], projects: dict[str, list[Part]], seed: int) -> int:
    def try_kind(kind: str) -> list[tuple[Mutant, str]]:
        if kind in FINDERS:
            return sample(projects, finders[kind], f"{seed} {kind}", files_of, try_in_project)
        return sample(projects, finders[kind], f"{seed} {kind}", judge=try_alone_and_linked)

    with ThreadPoolExecutor(os.cpu_count()) as pool:
        report(dict(zip(finders, pool.map(try_kind, finders), strict=True)))
    return 0


def plant(projects: dict[str, list[Part]], seed: int, only: str = "") -> int:
    finders = {kind: anywhere(fault) for kind, fault in FAULTS.items()} | FINDERS
    return plant_with({kind: finder for kind, finder in finders.items() if re.search(only, kind)}, projects, seed)
