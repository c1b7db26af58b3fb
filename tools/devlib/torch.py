"""Unpacks PyTorch's headers for the tests. Nothing else of it is kept."""

import shutil
import subprocess
import tempfile
import zipfile
from collections.abc import Callable
from pathlib import Path

from .project import BUILD, CACHE, say, succeeds

CURRENT = "torch==2.16.0"
# test/lit.cfg.py looks here.
FOLDER = BUILD / "torch"


def unpack_current(scratch: Path) -> Path | None:
    pip = BUILD / "venv/bin/pip"
    options = ["-q", "--disable-pip-version-check", "--no-deps", "--no-cache-dir", "--only-binary=:all:"]
    if not pip.exists() or not succeeds(pip, "download", *options, "-d", scratch, CURRENT):
        return None
    with zipfile.ZipFile(next(scratch.glob("*.whl"))) as wheel:
        wheel.extractall(scratch, [name for name in wheel.namelist() if name.startswith("torch/include/")])
    return scratch / "torch/include"


def unpack_old(scratch: Path) -> Path | None:
    """Debian's package is a CPU-only build."""
    download = ["apt-get", "-qq", "download", "libtorch-dev"]
    if not shutil.which("apt-get") or subprocess.run(download, cwd=scratch, check=False).returncode != 0:
        return None
    return scratch / "usr/include" if succeeds("dpkg", "-x", next(scratch.glob("*.deb")), scratch) else None


def provide(name: str, package: str, unpack: Callable[[Path], Path | None]) -> None:
    kept = CACHE / package.replace("==", "-")
    if not kept.exists():
        say(f"unpacking the headers of {package}")
        CACHE.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=CACHE) as scratch:
            if not (headers := unpack(Path(scratch))):
                say(f"could not get {package}; the tests that need it are skipped")
                return
            headers.rename(kept)
    link = FOLDER / name / "torch/include"
    link.parent.mkdir(parents=True, exist_ok=True)
    # So that Python finds a package there, as it does in a user's environment.
    (link.parent / "__init__.py").write_text("raise SystemExit('only the headers are here')\n")
    link.unlink(missing_ok=True)
    link.symlink_to(kept)


def install_torch_headers() -> None:
    provide("current", CURRENT, unpack_current)
    provide("old", "libtorch-dev", unpack_old)
