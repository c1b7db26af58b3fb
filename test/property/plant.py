"""Demands silence on generated programs, and the right finding on each with one fault planted.

usage: plant.py cuda|openacc SEED FOLDER
"""

import random
import re
import subprocess
import sys
from pathlib import Path

import programs
from routes import ROUTES

language, seed, folder = sys.argv[1], int(sys.argv[2]), Path(sys.argv[3])
make, prologue, suffix = {
    "cuda": (programs.cuda, programs.CUDA_PROLOGUE, ".cu"),
    "openacc": (programs.openacc, programs.ACC_PROLOGUE, ".cpp"),
}[language]
pick = random.Random(seed).choice

# Each fault takes each route. A route's programs share a file, since headers take most of the time.
cases = []
folder.mkdir(parents=True, exist_ok=True)
for route in ROUTES:
    file = folder / (route.__name__ + suffix)
    text = prologue
    for number in range(len(make(pick)[1])):
        parts, faults = make(pick)
        check, changes = faults[number]
        element, count = pick(programs.ELEMENTS), pick(programs.COUNTS)
        for wanted, version in ((set(), parts), ({"gpu-" + check}, parts | changes)):
            first = text.count("\n") + 1
            text += f"namespace case{len(cases)} {{\n{route(programs.build(version, element, count))}}}\n"
            cases.append((file.name, range(first, text.count("\n") + 1), wanted))
    file.write_text(text)

run = subprocess.run(
    ["gpu-tidy", *sorted({name for name, _, _ in cases}), "--"], cwd=folder, capture_output=True, text=True
)
assert run.returncode == 1, run.stderr
findings = re.findall(r"^(\S+):(\d+):\d+: warning: .* \[(.*)\]$", run.stdout, re.MULTILINE)
failures = 0
for name, lines, wanted in cases:
    found = {check for file, line, check in findings if file == name and int(line) in lines}
    if found != wanted:
        failures += 1
        print(f"{folder / name}:{lines.start}: expected {wanted or 'nothing'}, found {found or 'nothing'}")
print(f"{len(cases) - failures} of {len(cases)} programs as expected")
sys.exit(failures > 0)
