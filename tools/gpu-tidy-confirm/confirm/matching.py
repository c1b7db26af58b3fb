"""Decides which run-time errors a finding explains."""

from . import Place
from .sanitizer import Error, Kind
from .sarif import Finding

SIZES = {"gpu-sizeof-mismatch", "gpu-size-units", "gpu-out-of-bounds", "gpu-index-overflow"}
EITHER = {"gpu-launch-config", "gpu-pointer-level", "gpu-symbol-misuse", "gpu-use-after-free", "gpu-async-lifetime"}
EITHER |= {"gpu-unallocated-use"}
HEAP = {"gpu-device-allocation", "gpu-device-heap-exhaustion", "gpu-device-vla"}
ADDRESSES = {"gpu-host-memory-on-device", "gpu-shallow-copy", "gpu-acc-mapping", "gpu-misaligned-access"}
CAUSES = {
    Kind.ACCESS: SIZES | EITHER | HEAP | ADDRESSES,
    Kind.CALL: SIZES | EITHER | {"gpu-copy-direction", "gpu-mismatched-free", "gpu-device-heap-exhaustion"},
    Kind.LEAK: {"gpu-leak", "gpu-mismatched-free", "gpu-pointer-level"},
    Kind.RACE: {"gpu-missing-barrier", "gpu-shared-write"},
    Kind.BARRIER: {"gpu-divergent-barrier"},
    Kind.UNINITIALIZED: {"gpu-uninitialized-memory"},
    Kind.OTHER: set(),
}
TOOLS = {Kind.RACE: "racecheck", Kind.BARRIER: "synccheck", Kind.UNINITIALIZED: "initcheck"}


def tools_for(findings: list[Finding]) -> list[str]:
    """The tools of compute-sanitizer that can show these findings."""
    checks = {finding.check for finding in findings}
    return ["memcheck", *(tool for kind, tool in TOOLS.items() if checks & CAUSES[kind])]


def meets(frames: list[Place], finding: Finding) -> Place | None:
    return next(
        (frame for frame in frames for own in finding.places if frame.line == own.line and frame.is_in(own.path)), None
    )


def evidence(finding: Finding, error: Error) -> str | None:
    """What ties the two together, if anything does."""
    if finding.check not in CAUSES[error.kind]:
        return None
    # A launch alone ties nothing where the faulting line is known and is another.
    if place := meets(error.device or error.host, finding):
        return describe(error, place)
    if finding.check in SIZES and (place := meets(error.allocation, finding)):
        return f"{describe(error)}, near the block allocated at {place}"
    return None


def describe(error: Error, place: Place | None = None) -> str:
    place = place or next(iter(error.device + error.host[::-1]), None)
    return (
        error.title.rstrip(".")
        + (f" at {place}" if place else "")
        + (f" ({error.count} times)" if error.count > 1 else "")
    )
