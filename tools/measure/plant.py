"""Plants one fault at a time in the projects' files, and counts those that are found."""

import itertools
import os
import random
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from .faults import FAULTS, Edit
from .mutants import Mutant, report, sources_in, try_mutant
from .projects import Part, text_of

SAMPLES = 30

# Lists the edits that would plant one kind of fault in a file.
Finder = Callable[[Part, Path], Iterable[Edit]]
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


def plant_with(finders: dict[str, Finder], projects: dict[str, list[Part]], seed: int) -> int:
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        samples = pool.map(lambda kind: sample(projects, finders[kind], f"{seed} {kind}"), finders)
        report(dict(zip(finders, samples, strict=True)))
    return 0


def anywhere(kind: str) -> Finder:
    return lambda _, file: FAULTS[kind](text_of(file))


def plant(projects: dict[str, list[Part]], seed: int) -> int:
    return plant_with({kind: anywhere(kind) for kind in FAULTS}, projects, seed)
