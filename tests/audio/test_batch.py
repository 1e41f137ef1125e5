import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
import soundfile

import slu_stream
from slu_stream.audio.recordings import Recording
from slu_stream.batch import Result, frames_of_file, hear_all, steps
from slu_stream.errors import InputError
from slu_stream.streaming.endpoint import Pauses


@pytest.fixture(scope="module")
def model(asr_model):
    return slu_stream.load(asr_model=asr_model)


def test_an_amended_final_is_never_settled(model, speech, tmp_path):
    samples = speech(0.3, "show me flights from boston to denver", 1.2, "on friday", 0.5)
    soundfile.write(tmp_path / "call.wav", samples, 16000)
    pauses = Pauses(long=0.6, amend=2.0)
    taken = list(steps(model.listen(pauses=pauses), samples[: len(samples) // 160 * 160].reshape(-1, 160)))
    first, *_, last = [event for step in taken for event in step.events if event.type == "final"]
    assert "friday" not in first.text
    assert [frame for step in taken for frame in step.settled] == [last]
    [frame] = frames_of_file(model, tmp_path / "call.wav", pauses=pauses)
    assert (frame.source, frame.text) == ("call", "show me flights from boston to denver on friday")


def test_a_fault_comes_after_the_turn_that_it_cut(model, to_denver):
    def chunks():
        yield to_denver
        raise InputError("call.wav", None, "cut short")

    frames = []
    with pytest.raises(InputError):
        frames.extend(frame for step in steps(model.listen(), chunks()) for frame in step.settled)
    assert [(frame.text, frame.audio_lost) for frame in frames] == [
        ("show me flights from boston to denver", True)
    ]


def test_a_long_recording_holds_up_no_other_and_order_is_kept():
    recordings = [Recording(Path(str(number)), str(number)) for number in range(20)]
    others_done, finished = threading.Event(), []

    class SlowAtFirst:
        def hear(self, recording):
            assert recording is not recordings[0] or others_done.wait(60)
            return Result(recording, [])

    def on_done(result):
        finished.append(result.recording)
        if len(finished) == 19:
            others_done.set()

    with ThreadPoolExecutor(2) as executor:
        results = list(hear_all(SlowAtFirst(), recordings, executor, at_once=3, on_done=on_done))
    assert [result.recording for result in results] == recordings
    assert finished[-1] is recordings[0]
