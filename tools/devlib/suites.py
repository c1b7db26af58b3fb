"""Runs the unit tests and the lit tests."""

import json
import os
import re
from pathlib import Path

from .build import build
from .install import LLVM, TEST_PACKAGES, missing
from .project import BUILD, CACHE, ROOT, succeeds
from .tally import Tally


def run_unit_tests(tally: Tally, pattern: str, folder: Path = BUILD) -> None:
    if not re.search(pattern, "unit"):
        return
    if "libgtest-dev" in missing(TEST_PACKAGES):
        tally.add("unit tests (no GoogleTest)", None)
        return
    build("unit-tests", folder=folder)
    results = folder / "unit-results.json"
    results.unlink(missing_ok=True)
    succeeds(folder / "bin/unit-tests", "--gtest_brief=1", f"--gtest_output=json:{results}")
    if not results.exists():
        tally.add("unit tests (crashed)", False)
        return
    for suite in json.loads(results.read_text())["testsuites"]:
        for test in suite["testsuite"]:
            tally.add(f"{suite['name']}.{test['name']}", "failures" not in test)


def run_lit_tests(tally: Tally, pattern: str, nvcc: Path | None, folder: Path = BUILD, suite: str = "main") -> None:
    """test/lit.cfg.py says what the suites are."""
    if "llvm-22-tools" in missing(TEST_PACKAGES):
        tally.add("lit tests (no lit and FileCheck)", None)
        return
    results = folder / f"lit-{suite}.json"
    results.unlink(missing_ok=True)
    passed = succeeds(
        LLVM / "bin/lit",
        "-sv",
        f"-j{os.cpu_count() or 1}",
        f"--filter={pattern}",
        "--allow-empty-runs",
        f"-Dnvcc={nvcc or ''}",
        f"-Dbuild={folder}",
        f"-Dsuite={suite}",
        f"-Dscratch={CACHE / 'test'}",
        f"-o{results}",
        ROOT / "test",
    )
    if not results.exists():
        # lit also writes nothing if no test matches.
        if not passed:
            tally.add("lit tests (did not start)", False)
        return
    for test in json.loads(results.read_text())["tests"]:
        if test["code"] != "EXCLUDED":
            tally.add(test["name"], None if test["code"] == "UNSUPPORTED" else test["code"] == "PASS")
