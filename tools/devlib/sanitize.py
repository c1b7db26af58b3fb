"""Runs the tests and the fuzzers under AddressSanitizer and UndefinedBehaviorSanitizer."""

import os
from pathlib import Path

from .build import build
from .install import LLVM, apt_install, install_cuda, install_test_tools
from .project import BUILD, ROOT, StepFailed, succeeds
from .suites import run_lit_tests, run_unit_tests
from .tally import Tally

FOLDER = BUILD / "sanitized"
FUZZERS = ["Flags", "Configuration"]
SECONDS = 60


def sanitize() -> Tally:
    install_test_tools()
    packages: dict[str, str | Path] = {"libclang-rt-22-dev": LLVM / "lib/clang/22/include/fuzzer"}
    if apt_install(packages):
        raise StepFailed("the sanitizers need the package libclang-rt-22-dev")
    # Clang's libraries are not instrumented, so they do not keep its headers' marks on memory up to date.
    os.environ["ASAN_OPTIONS"] = "allow_user_poisoning=0:detect_container_overflow=0:detect_leaks=0:abort_on_error=1"
    build(*(f"fuzz-{name}" for name in FUZZERS), folder=FOLDER, options=["-DGPU_TIDY_SANITIZE=ON"])
    tally = Tally()
    run_unit_tests(tally, ".", FOLDER)
    run_lit_tests(tally, ".", install_cuda(), FOLDER)
    for name in FUZZERS:
        found = FOLDER / f"inputs-{name}"
        found.mkdir(exist_ok=True)
        limits = [f"-max_total_time={SECONDS}", "-timeout=10", "-verbosity=0", "-print_final_stats=1"]
        fuzzer = [FOLDER / f"bin/fuzz-{name}", f"-artifact_prefix={FOLDER}/", found, ROOT / "test/fuzz/seeds"]
        tally.add(f"fuzz-{name}", succeeds(*map(str, fuzzer), *limits))
    return tally
