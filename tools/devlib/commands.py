"""usage: tools/dev COMMAND

run [ARGS]      install what is missing, build, and run gpu-tidy (with no ARGS, on examples/)
test [PATTERN]  the same, then run all tests and lint, or only the tests that match PATTERN
test-packages   build the .deb and the wheel, and try them and the slow clients as a user would
build           install what is missing and build
lint            lint the project's own code
sanitize        run the tests, and fuzz the parsers, under ASan and UBSan
format          format the project's own code

On public projects that are checked out in FOLDER, or only the NAMES among them:

corpus FOLDER [NAMES]       lint them, and compare the findings with our verdicts
plant FOLDER SEED [NAMES]   plant faults in them, and count those that are found
plant --only REGEX ...      the same, for the kinds of fault that match
judged FOLDER SEED [NAMES]  the same, at the places that --coverage calls judged
benchmark FOLDER [NAMES]    measure speed and memory (default: cuda-samples, GPUMD and the two with Fortran)
editor FILES                measure how long gpu-clangd and clangd take over an edit
"""

import os
import sys
from pathlib import Path

from measure.benchmark import benchmark
from measure.corpus import compare
from measure.editor import time_edits
from measure.judged import plant_at_judged
from measure.plant import plant
from measure.projects import checkouts

from .build import build, lacks_fortran
from .install import (
    PACKAGING_PACKAGES,
    apt_install,
    install_actionlint,
    install_cuda,
    install_python_tools,
    install_test_tools,
)
from .lint import lint, reformat
from .project import BUILD, ROOT, StepFailed, say
from .sanitize import sanitize
from .suites import run_lit_tests, run_unit_tests
from .tally import Tally
from .torch import install_torch_headers


def run(arguments: list[str]) -> int:
    build()
    if not arguments:
        examples = sorted((ROOT / "examples").glob("[!.]*"))
        arguments = ["--exit-zero", *map(str, examples), "--"]
    program = BUILD / "bin/gpu-tidy"
    os.execv(program, [str(program), *arguments])


def test(pattern: str | None, lints: bool) -> int:
    install_test_tools()
    build()
    tally = Tally()
    if pattern is not None:
        if lacks_fortran():
            tally.add(
                "Fortran is not built, though flang is installed; see GPU_TIDY_FORTRAN in build/CMakeCache.txt", False
            )
        run_unit_tests(tally, pattern)
        install_python_tools()
        install_actionlint()
        install_torch_headers()
        run_lit_tests(tally, pattern, install_cuda())
        run_lit_tests(tally, pattern, None, suite="builtin")
    if lints:
        lint(tally)
    print(tally)
    return 1 if tally.failed or not (tally.passed or tally.skipped) else 0


def test_packages(pattern: str) -> int:
    install_test_tools()
    apt_install(PACKAGING_PACKAGES)
    install_python_tools()
    build()
    tally = Tally()
    run_lit_tests(tally, pattern, install_cuda(), suite="packages")
    print(tally)
    return 1 if tally.failed else 0


def main(words: list[str]) -> int:
    try:
        match words:
            case ["run", *arguments]:
                return run(arguments)
            case ["test"]:
                return test(".", lints=True)
            case ["test", pattern]:
                return test(pattern, lints=False)
            case ["test-packages", *pattern] if len(pattern) <= 1:
                return test_packages(pattern[0] if pattern else ".")
            case ["lint"]:
                return test(None, lints=True)
            case ["build"]:
                build()
                return 0
            case ["corpus", folder, *names]:
                build()
                return compare(checkouts(Path(folder), names))
            case ["plant", folder, seed, *names] if seed.isdigit():
                build()
                return plant(checkouts(Path(folder), names), int(seed))
            case ["plant", "--only", kinds, folder, seed, *names] if seed.isdigit():
                build()
                return plant(checkouts(Path(folder), names), int(seed), kinds)
            case ["judged", folder, seed, *names] if seed.isdigit():
                build()
                return plant_at_judged(checkouts(Path(folder), names), int(seed))
            case ["benchmark", folder, *names]:
                build()
                usual = ["cuda-samples", "GPUMD", "CUDA-Fortran-2ed", "OpenACCV-V"]
                return benchmark(checkouts(Path(folder), names or usual))
            case ["editor", *files] if files:
                build()
                apt_install({"clangd-22": "clangd-22"})
                return time_edits([Path(file).resolve() for file in files])
            case ["sanitize"]:
                tally = sanitize()
                print(tally)
                return 1 if tally.failed else 0
            case ["format"]:
                install_test_tools()
                return 0 if reformat() else 1
            case ["-h" | "--help"]:
                print(__doc__, end="")
                return 0
    except StepFailed as failure:
        say(str(failure))
        return 2
    print(__doc__, end="", file=sys.stderr)
    return 2
