"""Lints the project's own code."""

import hashlib
import json
import os
import re
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from .install import install_python_tools
from .project import BUILD, CACHE, ROOT, say, succeeds
from .tally import Tally

# The programs under examples/ and elsewhere under test/ are data.
CODE_FOLDERS = ["lib", "checkers", "tools", "test/unit", "test/fuzz"]
INCLUDE_FOLDERS = ["lib", "checkers", "tools/plugin"]
INCLUDE = re.compile(r'^#include "(.+)"', re.MULTILINE)


def cxx_files() -> list[Path]:
    files = (file for folder in CODE_FOLDERS for file in (ROOT / folder).rglob("*"))
    return sorted(file for file in files if file.suffix in (".cpp", ".h") and file.parent.name != "modules")


def own_includes(file: Path, seen: set[Path]) -> set[Path]:
    """The file and all the project's headers that it includes."""
    seen.add(file)
    for name in INCLUDE.findall(file.read_text()):
        for folder in (file.parent, *(ROOT / folder for folder in INCLUDE_FOLDERS)):
            if (folder / name).is_file() and folder / name not in seen:
                own_includes(folder / name, seen)
    return seen


def is_tidy(file: Path, command: str, version: bytes) -> bool:
    """Runs clang-tidy, unless it has passed the very same input before."""
    digest = hashlib.sha256(version + command.replace(str(ROOT), "").encode())
    for part in [ROOT / ".clang-tidy", *sorted(own_includes(file, set()))]:
        digest.update(hashlib.sha256(part.read_bytes()).digest())
    stamp = CACHE / digest.hexdigest()
    if stamp.exists():
        return True
    say(f"clang-tidy {file.relative_to(ROOT)}")
    linter = ["clang-tidy-22", "--quiet", f"--config-file={ROOT / '.clang-tidy'}", f"-p={BUILD}", str(file)]
    run = subprocess.run(linter, capture_output=True, check=False)
    if run.returncode != 0:
        sys.stderr.buffer.write(run.stdout + run.stderr)
        return False
    stamp.touch()
    return True


def run_clang_tidy() -> bool:
    CACHE.mkdir(parents=True, exist_ok=True)
    version = subprocess.check_output(["clang-tidy-22", "--version"]).split(b"Host CPU")[0]
    entries = json.loads((BUILD / "compile_commands.json").read_text())
    commands = {Path(entry["file"]): entry["command"] for entry in entries}
    files = [file for file in cxx_files() if file in commands]
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        results = list(pool.map(lambda file: is_tidy(file, commands[file], version), files))
    return all(results)


def lint(tally: Tally) -> None:
    formatter = shutil.which("clang-format-22")
    tally.add("clang-format", succeeds(formatter, "--dry-run", "-Werror", *cxx_files()) if formatter else None)
    linters = install_python_tools()
    for name, *arguments in (["ruff", "check"], ["ruff", "format", "--check"], ["mypy"]):
        result = succeeds("env", "-C", ROOT, linters / name, *arguments) if linters else None
        tally.add(" ".join([name, *arguments]), result)
    tally.add("clang-tidy", run_clang_tidy())


def reformat() -> bool:
    linters = install_python_tools()
    return (
        succeeds("clang-format-22", "-i", *cxx_files())
        and linters is not None
        and succeeds("env", "-C", ROOT, linters / "ruff", "format")
    )
