"""Every Python example in today's manual and in the release's runs, and its assertions hold."""

import re
from itertools import product
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]


@pytest.mark.parametrize(
    "manual, page",
    [
        *product(["docs", "tests/release/manual"], ["python.md", "python-adapters.md"]),
        ("docs", "models.md"),
        ("docs", "teaching.md"),
    ],
)
def test_the_examples_run(manual, page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    examples = re.findall(r"```python\n(.*?)```", (ROOT / manual / page).read_text(), re.S)
    assert examples
    names = {"__name__": "manual"}
    for example in examples:
        exec(example, names)
