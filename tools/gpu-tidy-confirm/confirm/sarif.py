"""Reads gpu-tidy's findings, and writes the verdicts back."""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from urllib.parse import unquote, urlsplit

from . import Place, Problem

Json = dict[str, Any]


@dataclass
class Finding:
    check: str
    message: str
    place: Place
    # Its own lines and those of its notes, but for the calls that lead there.
    places: list[Place]
    result: Json


def places_of(location: Json) -> list[Place]:
    if not (physical := location.get("physicalLocation")):
        return []
    uri = urlsplit(physical["artifactLocation"]["uri"])
    # A whole path is that of the machine which linted, and need not be the compiler's.
    path = unquote(uri.path.rsplit("/", 1)[-1] if uri.scheme else uri.path)
    first = physical["region"]["startLine"]
    return [Place(path, line) for line in range(first, min(physical["region"].get("endLine", first), first + 20) + 1)]


def read_finding(result: Json) -> Finding:
    places = places_of(result["locations"][0])
    for flow in result.get("codeFlows", []):
        for step in flow["threadFlows"][0]["locations"]:
            text = step["location"]["message"]["text"]
            if not text.endswith("is called here") and not text.startswith("expanded from"):
                places += places_of(step["location"])
    return Finding(result["ruleId"], result["message"]["text"], places[0], places, result)


def read(path: Path) -> tuple[Json, list[Finding]]:
    try:
        log = json.loads(path.read_bytes())
        results = [result for run in log["runs"] for result in run["results"]]
        if not log["runs"]:
            raise ValueError("it has no run")
        return log, [read_finding(result) for result in results if result["ruleId"].startswith("gpu-")]
    except OSError as error:
        raise Problem(f"cannot read '{path}': {error.strerror}") from None
    except (ValueError, LookupError, TypeError, AttributeError) as error:
        cause = f"it lacks {error}" if isinstance(error, KeyError) else error
        raise Problem(f"'{path}' is not the SARIF of 'gpu-tidy --format=sarif': {cause}") from None


def write(path: Path, log: Json, evidence: list[tuple[Finding, list[str]]], unexplained: list[str]) -> None:
    for finding, seen in evidence:
        verdict = {"confirmation": "confirmed" if seen else "not observed", "evidence": seen}
        finding.result.setdefault("properties", {}).update(verdict)
    run = log["runs"][0]
    run["properties"] = run.pop("properties", {}) | {"unexplainedErrors": unexplained}
    try:
        path.write_text(json.dumps(log, indent=2) + "\n")
    except OSError as error:
        raise Problem(f"cannot write '{path}': {error.strerror}") from None
