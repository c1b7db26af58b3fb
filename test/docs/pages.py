"""Checks that each check has a page, and that the page's wrong and right code are so."""

import re
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

EXAMPLE = re.compile(r"^## (Wrong|Right)\n.*?^```(c|cpp|cuda)\n(.*?)^```", re.MULTILINE | re.DOTALL)


def findings(language, code):
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "example." + {"cuda": "cu"}.get(language, language))
        file.write_text(code)
        run = subprocess.run(["gpu-tidy", file, "--"], capture_output=True, text=True)
    assert run.returncode < 2, run.stderr
    return re.findall(r"\[(gpu-[\w-]+)\]$", run.stdout, re.MULTILINE)


def check_page(name):
    page = Path(sys.argv[1], "docs/checks", name + ".md").read_text()
    assert f"(docs/checks/{name}.md)" in Path(sys.argv[1], "README.md").read_text(), name
    assert "## At run time" in page, name
    languages = page.split("## Languages")[1].split("##")[0]
    fortran_tests = list(Path(sys.argv[1], "test/checkers", name.removeprefix("gpu-")).glob("fortran.*"))
    assert "Fortran" in languages, name
    assert ("cannot apply to Fortran" in languages) != bool(fortran_tests), name
    found = {title: findings(language, code) for title, language, code in EXAMPLE.findall(page)}
    assert found == {"Wrong": [name], "Right": []}, (name, found)


names = re.findall(r"gpu-[\w-]+", subprocess.check_output(["gpu-tidy", "--list-checks"], text=True))
assert names
with ThreadPoolExecutor(2) as pool:
    list(pool.map(check_page, names))
