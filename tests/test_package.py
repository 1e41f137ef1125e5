"""The wheel, away from the checkout and without the training libraries."""

import json
import subprocess
import sys
import zipfile
from pathlib import Path

import soundfile

ROOT = Path(__file__).parents[1]
WITHOUT_EXTRAS = """
import sys

class Missing:
    def find_spec(self, name, *_):
        if name in ("torch", "onnx", "stanza", "msgspec", "websockets", "wyoming"):
            raise ModuleNotFoundError(name=name)

sys.meta_path.insert(0, Missing())
from slu_stream.commands import __file__, main

assert __file__.startswith(sys.argv.pop(1))
main()
"""


def test_the_wheel_listens_and_tags_without_torch(tmp_path, asr_model, speech):
    subprocess.run(
        [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path], cwd=ROOT, check=True
    )
    [wheel] = tmp_path.glob("*.whl")
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(site := tmp_path / "site")
    soundfile.write(tmp_path / "call.wav", speech(0.3, "flights from boston to denver", 1.0), 16000)

    def installed(*arguments, **options):
        command = [sys.executable, "-c", WITHOUT_EXTRAS, site, *arguments]
        return subprocess.run(command, cwd=site, capture_output=True, text=True, **options)

    heard = installed("listen", tmp_path / "call.wav", "--asr-model", asr_model)
    assert [concept["value"] for concept in json.loads(heard.stdout)["concepts"]] == ["boston", "denver"]
    typed = installed("tag", "-", "-m", "assistant-fr", input="quel temps fait-il demain\n")
    assert json.loads(typed.stdout)["intent"]["name"] == "weather_query"
    assert "Attention" in installed("explain", "fares to denver", "-m", "flights-attention").stdout
    for arguments, extra in (
        (["train", ROOT / "examples/hotel-en.yaml", "-o", "x"], "train"),
        (["serve"], "serve"),
        (["explain", "fares", "-m", "flights-recnn"], "syntax"),
    ):
        refused = installed(*arguments)
        [line] = refused.stderr.splitlines()
        assert refused.returncode == 1 and f"[{extra}]" in line
