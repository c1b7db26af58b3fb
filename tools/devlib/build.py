"""Builds the project into build/."""

import os
from collections.abc import Sequence
from pathlib import Path

from .install import FORTRAN_PACKAGES, install_build_tools, missing
from .project import BUILD, ROOT, StepFailed, succeeds


def lacks_fortran(folder: Path = BUILD) -> bool:
    """Whether flang is installed, but the build folder is set up without it."""
    return not missing(FORTRAN_PACKAGES) and not (folder / "share/gpu-tidy/flang").exists()


def build(*targets: str, folder: Path = BUILD, options: Sequence[str] = ()) -> None:
    install_build_tools()
    # These let checkouts in different folders share the cache, precompiled headers too.
    os.environ["CCACHE_BASEDIR"] = str(ROOT)
    os.environ["CCACHE_NOHASHDIR"] = "1"
    os.environ["CCACHE_SLOPPINESS"] = "pch_defines,time_macros,include_file_mtime,include_file_ctime"
    # A folder that plain CMake has set up keeps its generator and compiler.
    if not (folder / "CMakeCache.txt").exists() and not succeeds(
        "cmake",
        f"-S{ROOT}",
        f"-B{folder}",
        "-GNinja",
        *options,
        "-DCMAKE_CXX_COMPILER=clang++-22",
        "-DCMAKE_CXX_COMPILER_LAUNCHER=ccache",
        "-DCMAKE_EXE_LINKER_FLAGS=-fuse-ld=lld",
        "-DCMAKE_MODULE_LINKER_FLAGS=-fuse-ld=lld",
    ):
        (folder / "CMakeCache.txt").unlink(missing_ok=True)
        raise StepFailed("CMake could not configure the build")
    # CMake does not notice by itself that a package has been installed since.
    if lacks_fortran(folder) and not succeeds("cmake", folder):
        raise StepFailed("CMake could not configure the build")
    jobs = str(os.cpu_count() or 1)
    if not succeeds("cmake", "--build", folder, "-j", jobs, "--target", "all", *targets):
        raise StepFailed("the build failed")
