"""Times the way from an edit to its diagnostics, in gpu-clangd and in stock clangd."""

import json
import random
import re
import subprocess
import tempfile
import time
from pathlib import Path
from statistics import median

from devlib.project import BUILD

from .benchmark import report
from .lsp import Editor
from .projects import PROGRAM

EDITS = 15
# gpu-tidy turns the compiler's warnings and its guesses at typos off, and gpu-clangd does not.
NOT_FOR_EDITORS = {"-w", "-Wno-everything", "-ferror-limit=0", "-fno-spell-checking"}
# The brace that opens the body of a function or of a statement.
BODY = re.compile(r"^[^#/\n]*\)\s*\{(?=[ \t]*$)", re.MULTILINE)


def edits_of(text: str) -> list[str]:
    """Versions of a file, each with a new statement in one of its bodies."""
    places = [found.end() for found in BODY.finditer(text)] or [len(text)]
    chosen = random.Random(1).choices(places, k=EDITS)
    return [f"{text[:at]} int edit{number} = {number};{text[at:]}" for number, at in enumerate(chosen)]


def time_edit(editor: Editor, file: Path, text: str) -> float:
    start = time.perf_counter()
    editor.edit(file, text)
    milliseconds = 1000 * (time.perf_counter() - start)
    editor.wait_until_idle()
    return milliseconds


def write_command(file: Path, database: Path) -> None:
    """Gives stock clangd the command in Clang's form, so that both parse the same code."""
    subprocess.run([PROGRAM, f"--export-commands={database}", file], check=True)
    [entry] = json.loads(database.read_text())
    entry["arguments"] = [word for word in entry["arguments"] if word not in NOT_FOR_EDITORS]
    database.write_text(json.dumps([entry]))


def time_file(file: Path, folder: str) -> tuple[float, float]:
    write_command(file, Path(folder, "compile_commands.json"))
    editors = [Editor(BUILD / "bin/gpu-clangd"), Editor("clangd-22", f"--compile-commands-dir={folder}")]
    for editor in editors:
        editor.open(file)
    for editor in editors:
        editor.wait_until_idle()
    times = [
        [time_edit(editor, file, text) for editor in editors] for text in edits_of(file.read_text(errors="replace"))
    ]
    for editor in editors:
        editor.close()
    ours, stock = map(median, zip(*times, strict=True))
    return ours, stock


def time_edits(files: list[Path]) -> int:
    print("| File | gpu-clangd | clangd | Ratio |\n|---|---|---|---|")
    ratios = []
    with tempfile.TemporaryDirectory() as folder:
        for file in files:
            ours, stock = time_file(file, folder)
            report(file.name, ours, stock, "ms")
            ratios.append(ours / stock)
    print(f"\nMedian ratio {median(ratios):.2f}, highest {max(ratios):.2f}.")
    return 0
