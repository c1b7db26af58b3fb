import shlex
import sys
from pathlib import Path

import lit.formats

root = Path(__file__).resolve().parents[1]
build = Path(lit_config.params.get("build", root / "build"))
nvcc = lit_config.params.get("nvcc", "")

config.name = "gpu-tidy"
config.test_format = lit.formats.ShTest(execute_external=True)
config.suffixes = [".c", ".cpp", ".cu", ".test"]
config.excludes = ["Inputs", "unit", "fuzz"]
config.test_source_root = str(root / "test")
config.test_exec_root = str(build / "test")
config.environment["PATH"] = f"{build}/bin:/usr/lib/llvm-22/bin:{config.environment['PATH']}"

config.environment["XDG_CACHE_HOME"] = str(build / "test/cache")

# The project's own lint rules must not reach the tests' scratch files.
(build / "test").mkdir(exist_ok=True)
(build / "test/.clang-tidy").write_text("Checks: '-*'\n")

# Stock clang-tidy cannot load a plugin that is built with sanitizers.
if "GPU_TIDY_SANITIZE:BOOL=ON" in (build / "CMakeCache.txt").read_text():
    config.available_features.add("asan")

if nvcc:
    toolkit = Path(nvcc).resolve().parents[1]
    headers = next(toolkit.glob("targets/*/include"), toolkit / "include")
    config.environment["CUDA_PATH"] = str(toolkit)
    config.available_features.add("cuda")
    if (headers / "cublas_v2.h").exists():
        config.available_features.add("cublas")
    config.substitutions += [("%nvcc", shlex.quote(nvcc)), ("%cuda", shlex.quote(str(headers)))]

config.substitutions += [
    # `%check=NAME` runs one check, and `%expect` fails on a warning that no line expects.
    ("%check=", "gpu-tidy --quiet --exit-zero --checks=-*,"),
    ("%expect", "FileCheck --allow-empty --implicit-check-not=warning: --implicit-check-not=error:"),
    # `%exits N COMMAND` demands that exit status.
    ("%exits", """sh -c 'wanted=$0; "$@"; test $? = $wanted'"""),
    ("%plugin", shlex.quote(str(build / "lib/GpuTidy.so"))),
    ("%headers", shlex.quote(str(build / "share/gpu-tidy/include"))),
    ("%root", shlex.quote(str(root))),
    ("%python", shlex.quote(sys.executable)),
]
