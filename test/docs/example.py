"""usage: example.py PAGE N. Prints block of code number N, from 1, of a page under docs/."""

import re
import sys
from pathlib import Path

page = Path(__file__).parents[2] / "docs" / sys.argv[1]
print(re.findall(r"^```\w*\n(.*?)^```$", page.read_text(), re.DOTALL | re.MULTILINE)[int(sys.argv[2]) - 1], end="")
