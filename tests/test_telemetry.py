"""Nothing is recorded about a user, and no library is left free to report on one."""

import os
import subprocess
import sys
from pathlib import Path

import pytest
import soundfile

ROOT = Path(__file__).parents[1]


@pytest.fixture
def home(tmp_path):
    (tmp_path / "home").mkdir()
    return tmp_path / "home"


@pytest.fixture
def new_user(home):
    """Nothing is inherited: neither this process's own settings, nor a sign of CI that a library may heed."""
    return {"HOME": str(home), "PATH": os.environ["PATH"], "PYTHONPATH": str(ROOT)}


def python(code, env):
    done = subprocess.run([sys.executable, "-c", code], env=env, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout


@pytest.mark.skipif(sys.platform != "linux", reason="the cache is elsewhere")
def test_commands_and_their_workers_leave_only_our_cache(run, new_user, home, asr_model, speech, tmp_path):
    for name in ("a.wav", "b.wav"):
        soundfile.write(tmp_path / name, speech("flights to denver"), 16000)
    assert "denver" in run("tag", "-", input="flights to denver", env=new_user).stdout
    assert "denver" in run("listen", tmp_path, "--jobs", 2, "--asr-model", asr_model, env=new_user).stdout
    assert {path.name for path in [*home.glob("*"), *home.glob("*/*")]} == {".cache", "slu-stream"}


@pytest.mark.parametrize("package", ["slu_stream.training", "recipes", "benchmarks"])
def test_libraries_that_load_later_record_nothing(new_user, home, package):
    code = f"import {package}, onnxruntime, huggingface_hub.utils as hub; print(hub.build_hf_headers())"
    assert "torch" not in python(code, {**new_user, "ORT_DISABLE_TELEMETRY": "0"})
    assert list(home.iterdir()) == []


def test_libraries_that_the_host_loaded_first_are_told_too(new_user):
    """ONNX Runtime is a stand-in here, since the real one would report this very test."""
    code = """
import sys, types
from huggingface_hub.utils import build_hf_headers
sys.modules["onnxruntime"] = types.SimpleNamespace(disable_telemetry_events=lambda: print("disabled"))
import slu_stream
print(build_hf_headers())
"""
    told, headers = python(code, new_user).splitlines()
    assert told == "disabled" and "hf_hub" in headers and "torch" not in headers
