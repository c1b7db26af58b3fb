"""Times the way from an edit to its diagnostics, in gpu-clangd and in stock clangd."""

import json
import random
import re
import subprocess
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path
from statistics import median

from devlib.project import BUILD

from .lsp import Editor
from .projects import PROGRAM

EDITS = 7
GOAL = 1.2
# In seconds: longer than gpu-clangd waits before an analysis that it has put off.
IDLE = 0.3
# gpu-tidy turns the compiler's warnings and its guesses at typos off, and gpu-clangd does not.
NOT_FOR_EDITORS = {"-w", "-Wno-everything", "-ferror-limit=0", "-fno-spell-checking"}
# The brace that opens the body of a function or of a statement.
BODY = re.compile(r"^[^#/\n]*\)\s*\{(?=[ \t]*$)", re.MULTILINE)


@dataclass(frozen=True)
class Times:
    """Milliseconds to gpu-clangd's first diagnostics, to its last, and to stock clangd's."""

    first: float
    last: float
    stock: float

    @property
    def ratio(self) -> float:
        return self.first / self.stock


def edits_of(text: str) -> list[str]:
    """Versions of a file, each with a new statement in one of its bodies."""
    places = [found.end() for found in BODY.finditer(text)] or [len(text)]
    chosen = random.Random(1).choices(places, k=EDITS)
    return [f"{text[:at]} int edit{number} = {number};{text[at:]}" for number, at in enumerate(chosen)]


def time_edit(editor: Editor, file: Path, text: str, at_once: bool) -> tuple[float, float]:
    """The milliseconds to the first diagnostics of an edit, and to the last."""
    start = time.perf_counter()
    editor.edit(file, text, at_once=at_once)
    first = editor.arrival
    editor.wait_until_idle(IDLE)
    while not editor.messages.empty():
        editor.diagnostics()
    return 1000 * (first - start), 1000 * (editor.arrival - start)


def write_command(file: Path, database: Path) -> None:
    """Gives stock clangd the command in Clang's form, so that both parse the same code."""
    subprocess.run([PROGRAM, f"--export-commands={database}", file], check=True)
    [entry] = json.loads(database.read_text())
    entry["arguments"] = [word for word in entry["arguments"] if word not in NOT_FOR_EDITORS]
    database.write_text(json.dumps([entry]))


def time_file(file: Path, folder: str) -> list[Times]:
    """With diagnostics asked for at once, and then as editors send their edits."""
    write_command(file, Path(folder, "compile_commands.json"))
    ours, stock = Editor(BUILD / "bin/gpu-clangd"), Editor("clangd-22", f"--compile-commands-dir={folder}")
    for editor in (ours, stock):
        editor.open(file)
    # At first they index the standard library.
    for editor in (ours, stock):
        editor.wait_until_idle(IDLE)
    medians = []
    for at_once in (True, False):
        times = [
            (*time_edit(ours, file, text, at_once), time_edit(stock, file, text, at_once)[0])
            for text in edits_of(file.read_text(errors="replace"))
        ]
        medians.append(Times(*map(median, zip(*times, strict=True))))
    for editor in (ours, stock):
        editor.close()
    return medians


def time_edits(files: list[Path]) -> int:
    print("| File | gpu-clangd | clangd | Ratio | New findings after | Ratio with the wait for keys |")
    print("|---|---|---|---|---|---|")
    rows = []
    with tempfile.TemporaryDirectory() as folder:
        for file in files:
            rows.append(time_file(file, folder))
            asked, typed = rows[-1]
            later = f"{asked.last:,.0f} ms" if asked.last > asked.first else "the same message"
            print(f"| {file.name} | {asked.first:,.0f} ms | {asked.stock:,.0f} ms", end=" ")
            print(f"| {asked.ratio:.2f} | {later} | {typed.ratio:.2f} |", flush=True)
    for way, column in zip(("At once", "With the wait"), zip(*rows, strict=True), strict=True):
        ratios = [times.ratio for times in column]
        print(f"{way}: median {median(ratios):.2f}, highest {max(ratios):.2f}. Of {len(files)} files,", end=" ")
        print(f"{sum(ratio <= GOAL for ratio in ratios)} are within {GOAL},", end=" ")
        print(f"and {sum(times.last <= GOAL * times.stock for times in column)} with their new findings.")
    return 0
