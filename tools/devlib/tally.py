"""Counts test results."""

from dataclasses import dataclass, field


@dataclass
class Tally:
    passed: int = 0
    failed: list[str] = field(default_factory=list)
    skipped: list[str] = field(default_factory=list)

    def add(self, name: str, passed: bool | None) -> None:
        """Counts one result; None stands for skipped."""
        if passed is None:
            self.skipped.append(name)
        elif passed:
            self.passed += 1
        else:
            self.failed.append(name)

    def __str__(self) -> str:
        return "\n".join(
            [
                *(f"skipped: {name}" for name in self.skipped),
                *(f"FAILED: {name}" for name in self.failed),
                f"{self.passed} passed, {len(self.failed)} failed, {len(self.skipped)} skipped",
            ]
        )
