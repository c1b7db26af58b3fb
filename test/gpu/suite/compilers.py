"""Builds the programs. One that another machine has built from the same source is kept."""

import functools
import hashlib
import json
import shutil
import subprocess
from pathlib import Path

from .cases import FOLDER

GCC_FLAGS = [
    *("-O1", "-g", "-w", "-fopenacc", "-foffload=nvptx-none", "-foffload-options=-Wa,--no-verify"),
    *("-fcf-protection=none", "-fno-stack-protector", "-no-pie"),
]


def output_of(*command):
    return subprocess.run(command, capture_output=True, text=True).stdout


@functools.cache
def compiler_for(language):
    """The command and a name for the table, or None."""
    if language == "cuda" and shutil.which("nvcc"):
        version = output_of("nvcc", "--version").split(", V")[1].split()[0]
        return ["nvcc", "-arch=sm_75", "-g", "-lineinfo", "-w"], f"nvcc {version}"
    nvhpc = {"openacc": ["nvc", "-acc=gpu", "-gpu=mem:separate,lineinfo"], "stdpar": ["nvc++"]}.get(language)
    if nvhpc and shutil.which(nvhpc[0]):
        return [*nvhpc, "-g"], " ".join(output_of(nvhpc[0], "--version").split()[:2])
    if language == "openacc" and shutil.which("gcc"):
        helper = Path(output_of("gcc", "-print-prog-name=accel/nvptx-none/mkoffload").strip())
        if helper.exists():
            return ["gcc", *GCC_FLAGS], f"GCC {output_of('gcc', '-dumpfullversion').strip()} with nvptx offload"
    return None


def bring_runtime(folder):
    """GCC's OpenACC runtime goes with the programs."""
    if (compiler := compiler_for("openacc")) and compiler[0][0] == "gcc":
        for name in ("libgomp.so.1", "libgomp-plugin-nvptx.so.1"):
            shutil.copy(output_of("gcc", f"-print-file-name={name}").strip(), folder / name)


def build(source, language, program, flags=""):
    """Returns the compiler's name and its complaint, or None if there is no compiler."""
    stamp = program.with_name(program.name + ".json")
    digest = hashlib.sha256(source.read_bytes() + (FOLDER / "common.h").read_bytes() + flags.encode()).hexdigest()
    if stamp.exists() and (built := json.loads(stamp.read_text()))["source"] == digest:
        return built
    if not (compiler := compiler_for(language)):
        return None
    run = subprocess.run([*compiler[0], *flags.split(), source, "-o", program, "-ldl"], capture_output=True, text=True)
    built = {"source": digest, "compiler": compiler[1], "complaint": run.stdout + run.stderr if run.returncode else ""}
    stamp.write_text(json.dumps(built))
    return built
