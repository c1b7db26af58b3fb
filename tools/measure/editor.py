"""Times the way from an edit to its diagnostics, in gpu-clangd and in stock clangd."""

import subprocess
import tempfile
import time
from pathlib import Path
from statistics import median

from devlib.project import BUILD

from .benchmark import report
from .lsp import Editor
from .projects import PROGRAM

EDITS = 21


def time_edits(files: list[Path]) -> int:
    print("| File | gpu-clangd | clangd | Ratio |\n|---|---|---|---|")
    with tempfile.TemporaryDirectory() as folder:
        # Stock clangd gets the commands in Clang's form, so that both parse the same code.
        subprocess.run([PROGRAM, f"--export-commands={folder}/compile_commands.json", *files], check=True)
        editors = [Editor(BUILD / "bin/gpu-clangd"), Editor("clangd-22", f"--compile-commands-dir={folder}")]
        for file in files:
            text = file.read_text(errors="replace")
            times: dict[Editor, list[float]] = {editor: [] for editor in editors}
            for editor in editors:
                editor.open(file)
            for number in range(EDITS):
                for editor in editors:
                    start = time.perf_counter()
                    editor.edit(file, f"{text}\nint edit{number};\n")
                    times[editor].append(1000 * (time.perf_counter() - start))
            report(file.name, median(times[editors[0]]), median(times[editors[1]]), "ms")
        for editor in editors:
            editor.close()
    return 0
