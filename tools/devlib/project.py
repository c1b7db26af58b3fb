"""Where the project's files are, and how to run a step."""

import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BUILD = ROOT / "build"
CACHE = Path(os.environ.get("XDG_CACHE_HOME", Path.home() / ".cache")) / "gpu-tidy-dev"


class StepFailed(Exception):
    """A step that the command cannot go on without."""


def say(message: str) -> None:
    print(f"dev: {message}", file=sys.stderr, flush=True)


def succeeds(*command: str | Path) -> bool:
    """Runs a command with its output on standard error, which is for progress."""
    return subprocess.run(command, stdout=sys.stderr, check=False).returncode == 0
