"""Every `python` and `console` block in the manual runs (training briefly), and the links lead somewhere."""

import os
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md")), *sorted(ROOT.glob("models/*/README.md"))]
BLOCK = re.compile(r"^```(python|console)\n(.*?)^```", re.MULTILINE | re.DOTALL)
WITH_EXAMPLES = [page for page in PAGES if BLOCK.search(page.read_text("utf-8"))]


@pytest.mark.parametrize("page", WITH_EXAMPLES, ids=lambda page: page.name)
def test_examples_run(page, tmp_path, command, asr_model):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    options = {
        "cwd": tmp_path,
        "env": {**os.environ, "SLU_STREAM_ASR_MODEL": str(asr_model), "PYTHONPATH": str(ROOT)},
    }
    blocks = BLOCK.findall(page.read_text("utf-8"))
    lines = [
        line[2:]
        for kind, text in blocks
        if kind == "console"
        for line in text.splitlines()
        if line[:2] == "$ "
    ]
    lines = [f"{line} --set epochs=3" if line.startswith("slu-stream train") else line for line in lines]
    shell = "\n".join(["set -eo pipefail", f'slu-stream() {{ {shlex.join(command)} "$@"; }}', *lines])
    python = "\n".join(text for kind, text in blocks if kind == "python")
    for arguments in (["bash", "-c", shell], [sys.executable, "-c", python]):
        done = subprocess.run(arguments, capture_output=True, text=True, timeout=300, **options)
        assert done.returncode == 0, done.stderr


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_links_lead_somewhere(page):
    prose = re.sub(r"```.*?```|`.*?`", "", page.read_text("utf-8"), flags=re.DOTALL)
    targets = re.findall(r"\]\((?!https?:|#)([^)#]+)", prose)
    assert [target for target in targets if not (page.parent / target).exists()] == []
