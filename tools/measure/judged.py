"""Plants faults at the places that --coverage calls judged, to see whether it is right."""

import functools
import itertools
import re
from collections.abc import Callable, Iterator
from pathlib import Path

from .faults import ARGUMENT, ENDS, FAULTS, MEMCPY, Edit
from .mutants import Finder
from .plant import plant_with
from .projects import Part, text_of

JUDGED = re.compile(r"^(.+?):(\d+):(\d+): ([a-z ]+): judged$", re.MULTILINE)
# Elements or bytes: more than any of the programs allocates.
FAR = "1500000000L"

# Gives the edits for the place at an offset of the text.
FaultAt = Callable[[str, int], Iterator[Edit]]


@functools.cache
def judged_places(part: Part, file: Path) -> list[tuple[str, int]]:
    """The kind and the offset of each."""
    starts = [0, *itertools.accumulate(len(line) + 1 for line in text_of(file).split("\n"))]
    return [
        (kind, starts[int(line) - 1] + int(column) - 1)
        for path, line, column, kind in JUDGED.findall(part.run("--coverage", "--verbose", file).stderr)
        if part.root / path == file
    ]


def end_of_statement(source: str, start: int) -> int:
    depth = 0
    for index in range(start, len(source)):
        depth += (source[index] in "({") - (source[index] in ")}")
        if depth <= 0 and source[index] in ";}":
            return index
    return len(source)


def shift_indices(source: str, arrays: list[str], start: int) -> Iterator[Edit]:
    subscript = re.compile(r"(?<![\w.>&])(\w+)\[([^\[\]:]+)\]")
    for match in subscript.finditer(source, start, end_of_statement(source, start)):
        if match[1] in arrays:
            yield Edit(*match.span(2), f"({match[2]}) + {FAR}")


def index_in_kernel(source: str, at: int) -> Iterator[Edit]:
    body = source.find("{", at)
    return shift_indices(source, re.findall(r"\*\s*(?:const\s+|__restrict_*\s+)*(\w+)", source[at:body]), body)


def index_in_region(source: str, at: int) -> Iterator[Edit]:
    if directive := re.compile(r"(?:\\\r?\n|.)*").match(source, at):
        yield from shift_indices(source, re.findall(r"(\w+)\[\w*:", source), directive.end())


def host_argument(source: str, at: int) -> Iterator[Edit]:
    if launch := re.compile(r"[^;]*?>>>").match(source, at):
        for match in re.compile(r"[(,]\s*(\w+)\s*(?=[,)])").finditer(source, launch.end(), source.find(";", at)):
            if re.search(rf"Malloc\s*\([^;,]*&\s*{match[1]}\s*\)?\s*,", source):
                yield Edit(*match.span(1), f"(decltype(+{match[1]}))new char[64]")


def longer_copy(source: str, at: int) -> Iterator[Edit]:
    call = rf"{MEMCPY}{ARGUMENT},{ARGUMENT},(?P<size>{ARGUMENT})"
    for pattern in (call, r"\w+\[\w*:(?P<size>[^\[\]]+)\]"):
        if match := re.compile(pattern).match(source, at):
            yield Edit(*match.span("size"), f"({match['size']}) + {FAR}")


def swapped_copy(source: str, at: int) -> Iterator[Edit]:
    if match := re.compile(rf"{ENDS}(?:HostToDevice|DeviceToHost)").match(source, at):
        yield Edit(*match.span("site"), f"{match['source']},{match['to']}")


def starting_there(kind: str) -> FaultAt:
    return lambda source, at: (edit for edit in FAULTS[kind](source) if edit.start == at)


def at_judged(place: str, fault: FaultAt) -> Finder:
    def find(part: Part, file: Path) -> Iterator[Edit]:
        for kind, offset in judged_places(part, file):
            if kind == place:
                yield from fault(text_of(file), offset)

    return find


FINDERS = {
    "Kernel: an index past the end": at_judged("kernel", index_in_kernel),
    "Launch: a host pointer as an argument": at_judged("launch", host_argument),
    "Compute region: an index past the end": at_judged("compute region", index_in_region),
    "Copy: longer than its buffers": at_judged("copy", longer_copy),
    "Copy: pointers swapped": at_judged("copy", swapped_copy),
    "Release: `free` for `cudaFree`": at_judged("release", starting_there("`free` for `cudaFree`")),
    "Release: done twice": at_judged("release", starting_there("Freed twice")),
}


def plant_at_judged(projects: dict[str, list[Part]], seed: int) -> int:
    return plant_with(FINDERS, projects, seed)
