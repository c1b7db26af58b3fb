"""Compares runs on generated programs, and on the checks' tests, with and without saving and loading them first.

usage: reload.py SEED FOLDER
"""

import random
import subprocess
import sys
from pathlib import Path

import programs
from routes import ROUTES

pick, folder = random.Random(int(sys.argv[1])).choice, Path(sys.argv[2])
folder.mkdir(parents=True)
for name, make, text in (
    ("cuda.cu", programs.cuda, programs.CUDA_PROLOGUE),
    ("openacc.cpp", programs.openacc, programs.ACC_PROLOGUE),
):
    for number in range(60):
        parts, faults = make(pick)
        program = programs.build(parts | pick(faults)[1], pick(programs.ELEMENTS), pick(programs.COUNTS))
        text += f"namespace case{number} {{\n{pick(ROUTES)(program)}}}\n"
    (folder / name).write_text(text)

checks = Path(__file__).parents[1] / "checkers"
written = [*checks.glob("*/*.c"), *checks.glob("sizeof-mismatch/*.cu"), *checks.glob("*/fortran.*")]


def run(part, *flags):
    """A shard saves and loads its Programs, but does not link them."""
    command = ["gpu-tidy", "--strict", "--dump=events", "--export-fixes=fixes.yaml", f"--shard={part}/2", *flags]
    output = subprocess.run([*command, ".", *written, "--"], cwd=folder, capture_output=True).stdout
    return output, (folder / "fixes.yaml").read_bytes()


for part in (1, 2):
    direct = run(part, "--link=none")
    assert direct[0].count(b": warning: ") >= 60
    assert direct == run(part)
