import json
import shutil

import numpy as np

from slu_stream.bundle import locate


def findings(done):
    return {line["check"]: line for line in map(json.loads, done.stdout.splitlines())}


def test_a_sound_install_passes_and_its_level_is_measured(microphone, run, speech):
    with microphone.playing(0.1 * np.sin(np.arange(60 * 16000) / 5)):
        done = run("doctor", env=microphone.env)
    found = findings(done)
    assert {finding["status"] for finding in found.values()} == {"ok"}
    assert "-23 dB" in found["input level"]["detail"]
    assert "toloc.city_name = denver" in found["speech test"]["detail"]
    assert done.returncode == 0


def test_what_is_absent_is_named_and_what_needs_it_is_skipped(unplugged_microphone, run, tmp_path):
    env = {**unplugged_microphone.env, "PATH": "", "SLU_STREAM_CACHE": str(tmp_path)}
    done = run("doctor", "--device", "no such device", env=env)
    found = {check: finding["status"] for check, finding in findings(done).items()}
    assert (found["microphone"], found["input level"]) == ("failed", "skipped")
    assert (found["text test"], found["noise test"], found["speech test"]) == ("ok", "ok", "skipped")
    assert (done.returncode, done.stderr) == (1, "slu-stream: failed: microphone\n")


def test_a_damaged_bundle_fails_by_name_and_no_fault_ends_the_checks(unplugged_microphone, run, tmp_path):
    bundle = shutil.copytree(locate("flights"), tmp_path / "mine")
    (bundle / "manifest.json").write_text("{")
    (unplugged_microphone.folder / "alsa.conf").write_text("")  # Debian's PortAudio aborts on this
    done = run("doctor", "-m", bundle, env=unplugged_microphone.env)
    found = findings(done)
    assert found["bundles"]["status"] == "failed" and "mine" in found["bundles"]["detail"]
    assert found["text test"]["status"] == "skipped"
    assert done.returncode == 1
