"""Runs compute-sanitizer, and reads its log."""

import re
import shutil
import subprocess
import sys
import tempfile
from dataclasses import dataclass, field
from enum import Enum, auto
from pathlib import Path

from . import Place, Problem

PREFIX = "========="
FRAME = re.compile(r"(at |Race |and \w+ access |Device Frame: ?|Host Frame: ?).* in (.+):(\d+)(?: \[.*)?$")
NEAREST = re.compile(r"is (?:([\d,]+) bytes (?:after|before)|inside) the nearest allocation at (0x\w+)")
LEAKED = re.compile(r"Leaked .* at (0x\w+)")
NOT_AN_ERROR = re.compile(r"COMPUTE-SANITIZER|\w+ SUMMARY|Target application returned an error|Warning(?!: Race)")
NO_GPU = re.compile(r"cudaErrorNoDevice|cudaErrorInsufficientDriver|CUDA_ERROR_NO_DEVICE")
# After a kernel has faulted, every call fails with one of these.
AFTERMATH = re.compile(r"LaunchFailure|LAUNCH_FAILED|IllegalAddress|ILLEGAL_ADDRESS")
# An access further than this from an allocation has nothing to do with it.
NEAR = 1 << 20


class Kind(Enum):
    ACCESS = auto()
    CALL = auto()
    LEAK = auto()
    RACE = auto()
    BARRIER = auto()
    UNINITIALIZED = auto()
    OTHER = auto()


@dataclass
class Error:
    kind: Kind
    title: str
    device: list[Place] = field(default_factory=list)
    host: list[Place] = field(default_factory=list)
    # The block that it leaks or misses, and the calls that allocated that.
    block: str = ""
    allocation: list[Place] = field(default_factory=list)
    count: int = 1


def run(sanitizer: str, tool: str, command: list[str]) -> str:
    if not shutil.which(sanitizer):
        raise Problem(f"cannot find '{sanitizer}', which is part of the CUDA toolkit; name it with --sanitizer")
    if not shutil.which(command[0]):
        raise Problem(f"cannot find the program '{command[0]}'")
    with tempfile.TemporaryDirectory() as folder:
        log = Path(folder, "log")
        # The leak check is what tells where a block was allocated.
        options = ["--leak-check=full" if tool == "memcheck" else f"--tool={tool}"]
        options += ["--print-limit=10000", "--strip-paths=no", f"--log-file={log}"]
        status = subprocess.run([sanitizer, *options, *command], stdout=sys.stderr, check=False).returncode
        if not log.exists():
            raise Problem(f"'{sanitizer}' wrote no log, and ended with status {status}")
        return log.read_text(errors="replace")


def read_error(title: str, details: list[str]) -> Error:
    starts = {"Invalid __": Kind.ACCESS, "Malloc/Free": Kind.ACCESS, "Use-": Kind.ACCESS}
    starts |= {"Program hit": Kind.CALL, "Leaked": Kind.LEAK, "Barrier error": Kind.BARRIER}
    starts |= {"Uninitialized": Kind.UNINITIALIZED, "Host API": Kind.UNINITIALIZED, "Race": Kind.RACE}
    # Racecheck has the first access in its title, and calls a race within a warp a warning.
    if race := re.match(r"(?:Error|Warning): (Race reported.*)", title):
        title, details = "Race reported", [race[1], *details]
    error = Error(next((kind for start, kind in starts.items() if title.startswith(start)), Kind.OTHER), title)
    if leaked := LEAKED.match(title):
        error.block, error.title = leaked[1], title.split(" at ")[0]
    for line in details:
        if frame := FRAME.match(line):
            (error.host if frame[1].startswith("Host") else error.device).append(Place(frame[2], int(frame[3])))
        elif (nearest := NEAREST.search(line)) and int((nearest[1] or "0").replace(",", "")) <= NEAR:
            error.block = nearest[2]
    return error


def read(log: str) -> list[Error]:
    """Returns each distinct error once, without those that only follow from another."""
    reports: list[list[str]] = []
    for line in log.splitlines():
        if line.startswith(PREFIX + "  ") and reports:
            reports[-1].append(line.removeprefix(PREFIX).strip())
        elif line.startswith(PREFIX) and line.removeprefix(PREFIX).strip():
            reports.append([line.removeprefix(PREFIX).strip()])
    if NO_GPU.search(log):
        raise Problem("the program found no GPU, or no driver for it")
    if "before first instrumented API call" in log:
        raise Problem("the program made no CUDA call: it ended first, or there is no GPU")
    if not re.search("(ERROR|RACECHECK) SUMMARY", log):
        raise Problem(f"compute-sanitizer did not finish: {reports[-1][0] if reports else 'its log is empty'}")

    errors = [read_error(title, details) for title, *details in reports if not NOT_AN_ERROR.match(title)]
    allocations = {error.block: error.host for error in errors if error.kind is Kind.LEAK}
    has_faulted = any(error.kind in (Kind.ACCESS, Kind.BARRIER) for error in errors)
    # A program that stops at an error leaves all its memory behind.
    has_stopped = "Target application returned an error" in log and any(e.kind is not Kind.LEAK for e in errors)
    distinct: dict[object, Error] = {}
    for error in errors:
        if (error.kind is Kind.LEAK and (has_stopped or has_faulted)) or (
            has_faulted and AFTERMATH.search(error.title)
        ):
            continue
        if distinct and re.search(r"call to cuda(Get|PeekAt)LastError", error.title):
            continue
        if error.kind is not Kind.OTHER and not (error.device or error.host):
            raise Problem(f"the program has no line information for '{error.title}'; build it with -g -lineinfo")
        error.allocation = allocations.get(error.block, [])
        first = distinct.setdefault((error.title, *error.device, *error.host), error)
        first.count += first is not error
    return list(distinct.values())
