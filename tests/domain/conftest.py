from textwrap import dedent

import pytest


@pytest.fixture
def write(tmp_path):
    def write(text):
        path = tmp_path / "domain.yaml"
        path.write_text(dedent(text).lstrip("\n"), encoding="utf-8")
        return path

    return write
