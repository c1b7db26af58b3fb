"""Measures speed and memory, as ratios within one run."""

import json
import os
import re
import subprocess
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

from devlib.project import BUILD, StepFailed

from .growth import SHAPES, write_project
from .projects import PROGRAM, Finding, Part, findings_in

JOBS = f"-j{os.cpu_count()}"
PLUGIN = f"-load={BUILD / 'lib/GpuTidy.so'}"
OURS = ["-checks=-*,gpu-*", "-header-filter=.*", PLUGIN]
# clang-tidy does not parse with no check at all. This one matches only in Objective-C.
NOTHING = ["-checks=-*,objc-super-self", "-header-filter=.*", PLUGIN]
REPEATS = 3
PROJECT_FILES = 500
HEAVY = re.compile(rb"<(thrust|torch|ATen)/")
FORTRAN = (".cuf", ".CUF", ".f90", ".F90")


@dataclass(frozen=True)
class Cost:
    seconds: float
    cpu_seconds: float
    kilobytes: int
    output: str


def cost_of(*command: str | Path) -> Cost:
    with tempfile.TemporaryFile("w+", errors="replace") as output:
        start = time.perf_counter()
        process = subprocess.Popen(command, stdout=output, stderr=subprocess.STDOUT, cwd="/")
        usage = os.wait4(process.pid, 0)[2]
        seconds = time.perf_counter() - start
        output.seek(0)
        return Cost(seconds, usage.ru_utime + usage.ru_stime, usage.ru_maxrss, output.read())


def least(*command: str | Path) -> Cost:
    return min((cost_of(*command) for _ in range(REPEATS)), key=lambda cost: cost.cpu_seconds)


def report(measure: str, above: float, below: float, unit: str) -> None:
    print(f"| {measure} | {above:,.2f} {unit} | {below:,.2f} {unit} | {above / below:.2f} |", flush=True)


def findings_of(cost: Cost) -> set[Finding]:
    return {Finding(os.path.realpath(f"/{at.path}"), at.line, at.check) for at in findings_in(cost.output)}


def database_for(part: Part, scratch: Path) -> list[str]:
    """Writes the commands of the files that stock Clang parses, and returns those files."""
    path = scratch / "compile_commands.json"
    part.run(f"--export-commands={path}", *part.paths)
    errors = cost_of("run-clang-tidy-22", JOBS, "-p", scratch, *NOTHING).output
    failed = set(re.findall(r"Error while processing (.*)\.$", errors, re.MULTILINE))
    entries = [entry for entry in json.loads(path.read_text()) if entry["file"] not in failed]
    if not entries:
        raise StepFailed(f"stock Clang parses no file of '{part.root}'")
    path.write_text(json.dumps(entries))
    return [entry["file"] for entry in entries]


def whole_project(name: str, part: Part, files: list[str], scratch: Path) -> None:
    ours: list[str | Path] = [PROGRAM, JOBS, f"--cache-dir={scratch / 'cache'}", *files, *part.tail]
    cold = cost_of(*ours)
    warm = least(*ours)
    stock = cost_of("run-clang-tidy-22", JOBS, "-p", scratch, *OURS)
    # The plugin sees one file at a time.
    alone = cost_of(PROGRAM, JOBS, f"--cache-dir={scratch / 'alone'}", "--link=none", *files, *part.tail)
    if differences := findings_of(alone) ^ findings_of(stock) | findings_of(cold) ^ findings_of(warm):
        raise StepFailed(f"the findings in {name} differ: {sorted(differences)}")
    what = f"{name}, {len(files)} files, {len(findings_of(cold))} findings"
    report(f"{what}: run-clang-tidy, and an empty cache", stock.seconds, cold.seconds, "s")
    report(f"{name}: run-clang-tidy, and an empty cache with --link=none", stock.seconds, alone.seconds, "s")
    report(f"{name}: an empty cache, and nothing changed", cold.seconds, warm.seconds, "s")


def file_to_edit(name: str, part: Part, files: list[str], scratch: Path) -> None:
    file = next((file for file in map(Path, files) if HEAVY.search(file.read_bytes())), Path(files[0]))
    stock = least("clang-tidy-22", "-p", scratch, *OURS, file)
    original = file.read_bytes()
    try:
        file.write_bytes(original + b"\nstatic int edited;\n")
        ours = cost_of(PROGRAM, f"--cache-dir={scratch / 'cache'}", file, *part.tail)
    finally:
        file.write_bytes(original)
    report(f"{name}, {file.name} edited: clang-tidy, and a warm cache", stock.seconds, ours.seconds, "s")


def plugin_overhead(name: str, files: list[str], scratch: Path) -> None:
    """Takes turns file by file, so that a change in the machine's load hits both alike."""

    def pair_for(file: str) -> list[Cost]:
        return [cost_of("clang-tidy-22", "-p", scratch, *checks, file) for checks in (OURS, NOTHING)]

    with ThreadPoolExecutor(os.cpu_count()) as pool:
        pairs = list(pool.map(pair_for, files))
    on, off = (sum(pair[side].cpu_seconds for pair in pairs) for side in (0, 1))
    report(f"{name}: all checks, and none", on, off, "s")
    most = max(pairs, key=lambda pair: pair[0].kilobytes / pair[1].kilobytes)
    report(f"{name}: the same, memory of the worst file", most[0].kilobytes / 1024, most[1].kilobytes / 1024, "MiB")


def fortran_overhead(name: str, part: Part, files: list[Path]) -> None:
    """With no check on, a Fortran file gets flang's parse and semantics and no more."""
    runs = [
        cost_of(PROGRAM, "--no-cache", f"--checks=-*{checks}", *files, *part.tail)
        for _ in range(REPEATS)
        for checks in (",gpu-*", "")
    ]
    on, off = (min(run.cpu_seconds for run in runs[side::2]) for side in (0, 1))
    report(f"{name}, {len(files)} Fortran files: all checks, and none", on, off, "s")


def growth(scratch: Path) -> None:
    """The analysis alone: its time as clang-tidy profiles it, and the memory that it adds to the parse."""
    for shape, (write, size) in SHAPES.items():
        figures = []
        for count in (10 * size, size):
            file = scratch / "growth.cu"
            file.write_text(write(count))
            Part(scratch, (), ()).run(f"--export-commands={scratch / 'compile_commands.json'}", file)
            runs = [
                cost_of("clang-tidy-22", "-p", scratch, "-enable-check-profile", *OURS, file) for _ in range(REPEATS)
            ]
            if "only in part" in runs[0].output or len(findings_in(runs[0].output)) != 1:
                raise StepFailed(f"the fault at the end of {count} {shape} is not found")
            seconds = min(float(re.findall(r"([\d.]+) \(100\.0%\)\s+Total", run.output)[0]) for run in runs)
            added = runs[0].kilobytes - least("clang-tidy-22", "-p", scratch, *NOTHING, file).kilobytes
            figures.append((seconds * 1000, added / 1024))
        for (large, small), unit in zip(zip(*figures, strict=True), ("ms", "MiB"), strict=True):
            report(f"{10 * size:,} {shape}, and {size:,}", large, small, unit)


def project_growth(scratch: Path) -> None:
    """A whole run from an empty cache. The memory is that of its largest process."""
    costs = []
    for count in (10 * PROJECT_FILES, PROJECT_FILES):
        root = scratch / f"project{count}"
        write_project(root, count)
        costs.append(cost_of(PROGRAM, JOBS, f"--cache-dir={root / '.cache'}", root, "--", f"-I{root}"))
        if "gpu-tidy: error" in costs[-1].output or len(findings_in(costs[-1].output)) != 1:
            raise StepFailed(f"the fault that spans {count} files is not found")
    what = f"{10 * PROJECT_FILES:,} files, and {PROJECT_FILES:,}"
    report(what, costs[0].seconds, costs[1].seconds, "s")
    report(what, costs[0].kilobytes / 1024, costs[1].kilobytes / 1024, "MiB")


def benchmark(projects: dict[str, list[Part]]) -> int:
    print("| Measure | First | Second | Ratio |\n|---|---|---|---|")
    for name, (part, *_) in projects.items():
        sources = (file for path in part.paths for file in (part.root / path).rglob("*"))
        if fortran := sorted(file for file in sources if file.suffix in FORTRAN):
            fortran_overhead(name, part, fortran)
            continue
        with tempfile.TemporaryDirectory() as folder:
            files = database_for(part, Path(folder))
            whole_project(name, part, files, Path(folder))
            file_to_edit(name, part, files, Path(folder))
            plugin_overhead(name, files, Path(folder))
    with tempfile.TemporaryDirectory() as folder:
        growth(Path(folder))
        project_growth(Path(folder))
    return 0
