"""The public projects, and running gpu-tidy on them."""

import re
import shlex
import subprocess
import tomllib
from dataclasses import dataclass
from pathlib import Path

from devlib.project import BUILD, StepFailed

HERE = Path(__file__).parent
PROGRAM = BUILD / "bin/gpu-tidy"
FINDING = re.compile(r"^(.+?):(\d+):\d+: warning: (.*) \[(gpu-[a-z-]+)\]$", re.MULTILINE)


@dataclass(frozen=True, order=True)
class Finding:
    path: str
    line: int
    check: str


@dataclass(frozen=True)
class Part:
    """Some folders of a project that take the same flags."""

    root: Path
    paths: tuple[str, ...]
    flags: tuple[str, ...]

    def run(self, *arguments: str | Path) -> subprocess.CompletedProcess[str]:
        command = [PROGRAM, *arguments, "--", *self.flags]
        return subprocess.run(command, cwd=self.root, capture_output=True, text=True, errors="replace", check=False)


def findings_in(output: str) -> dict[Finding, str]:
    """With their messages."""
    return {Finding(path, int(line), check): message for path, line, message, check in FINDING.findall(output)}


def checkouts(folder: Path, names: list[str]) -> dict[str, list[Part]]:
    """The projects of these names; with none, all that the folder has."""
    known = {name.split("/")[1]: entry for name, entry in tomllib.loads((HERE / "projects.toml").read_text()).items()}
    found = {}
    for name in names or [name for name in known if (folder / name).is_dir()]:
        if name not in known:
            raise StepFailed(f"'{name}' is not in {HERE / 'projects.toml'}")
        root = (folder / name).resolve()
        head = subprocess.run(["git", "-C", root, "rev-parse", "HEAD"], capture_output=True, text=True, check=False)
        if head.stdout.strip() != known[name]["commit"]:
            raise StepFailed(f"'{root}' is not a checkout of commit {known[name]['commit']}")
        halves = [arguments.split(" --") for arguments in known[name]["lint"]]
        found[name] = [Part(root, tuple(shlex.split(paths)), tuple(shlex.split(flags))) for paths, flags in halves]
    if not found:
        raise StepFailed(f"'{folder}' holds none of the projects in {HERE / 'projects.toml'}")
    return found
