"""Ties compute-sanitizer's errors to gpu-tidy's findings."""

from dataclasses import dataclass
from pathlib import PurePosixPath


class Problem(Exception):
    """Why nothing can be confirmed."""


@dataclass(frozen=True)
class Place:
    path: str
    line: int

    def is_in(self, path: str) -> bool:
        """Two machines may know a file by different folders, so only the parts in both names count."""
        parts = (reversed([part for part in PurePosixPath(name).parts if part != "/"]) for name in (self.path, path))
        return all(mine == theirs for mine, theirs in zip(*parts, strict=False))

    def __str__(self) -> str:
        return f"{self.path}:{self.line}"
