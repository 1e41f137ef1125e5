import asyncio
import signal
import socket

import numpy as np
import pytest
import soxr
from wyoming.asr import Transcribe, Transcript
from wyoming.audio import AudioChunk, AudioStart, AudioStop
from wyoming.client import AsyncTcpClient
from wyoming.event import Event, read_event, write_event
from wyoming.info import Describe, Info
from wyoming.intent import Intent, Recognize
from wyoming.ping import Ping

BOSTON = "show me flights from boston to denver"


def exchange(server, events, replies=1):
    async def talk():
        async with asyncio.timeout(60), AsyncTcpClient("127.0.0.1", server.wyoming_port) as client:
            for event in events:
                await client.write_event(event if isinstance(event, Event) else event.event())
            return [await client.read_event() for _ in range(replies)]

    return asyncio.run(talk())


def audio(pcm, rate=16000, width=2, channels=1):
    size = 1024 * width * channels
    chunks = [AudioChunk(rate, width, channels, pcm[i : i + size]) for i in range(0, len(pcm), size)]
    return [AudioStart(rate, width, channels), *chunks, AudioStop()]


def test_it_describes_both_services(server):
    described, pong = exchange(server, [Event("unheard-of"), Describe(), Ping("hi")], 2)
    info = Info.from_event(described)
    for [program] in (info.asr, info.intent):
        assert [(model.name, model.languages) for model in program.models] == [("flights", ["en"])]
    assert pong.data == {"text": "hi"}


def test_speech_to_text_then_intent(server, one_turn):
    request = Transcribe(language="en-US", context={"mine": 1, "now": "2027-01-08T09:00Z"})
    heard, understood = exchange(server, [request, *audio(one_turn), Recognize(BOSTON)], 2)
    transcript, intent = Transcript.from_event(heard), Intent.from_event(understood)
    assert (transcript.text, transcript.context["mine"]) == (BOSTON, 1)
    assert transcript.context["frame"]["now"] == "2027-01-08T09:00:00+00:00"
    assert intent.name == "atis_flight"
    assert [(entity.name, entity.value) for entity in intent.entities] == [
        ("fromloc.city_name", "boston"),
        ("toloc.city_name", "denver"),
    ]


def test_turns_are_joined_and_formats_converted(server, two_turns):
    samples = soxr.resample(np.frombuffer(two_turns, np.int16), 16000, 48000).astype("<i4") << 16
    stereo = audio(samples.repeat(2).tobytes(), 48000, 4, 2)
    spoken, empty = exchange(server, [*stereo, *audio(b"")], 2)
    assert spoken.data["text"] == f"{BOSTON} show me flights from dallas to atlanta"
    assert (empty.type, empty.data["text"]) == ("transcript", "")


@pytest.mark.parametrize(("width", "signs"), [(1, [1]), (3, [1]), (3, [1, 1]), (2, [1, -1])])
def test_any_width_and_an_inverted_channel(server, one_turn, width, signs):
    samples = np.outer(np.frombuffer(one_turn, np.int16), signs).astype("<i4") << 16
    top_bytes = samples.view(np.uint8).reshape(-1, 4)[:, -width:] ^ (128 if width == 1 else 0)
    [heard] = exchange(server, audio(top_bytes.tobytes(), 16000, width, len(signs)))
    assert heard.data["text"] == BOSTON


def assert_cut_off(transcript):
    frame = transcript.data["context"]["frame"]
    assert (transcript.data["text"], frame["status"]) == (BOSTON, "unsure")
    assert frame["doubts"] == ["cut_off"]


@pytest.mark.parametrize(
    "fault", [AudioChunk(16000, 2, 1, bytes(1 << 21)), AudioChunk(8000, 2, 1, b"aa")], ids=["size", "rate"]
)
def test_a_bad_event_cuts_the_utterance_off(server, one_turn, fault):
    transcript, error, end = exchange(server, [*audio(one_turn)[:-1], fault], 3)
    assert_cut_off(transcript)
    assert (error.type, end) == ("error", None)
    [reply] = exchange(server, [Recognize(BOSTON, transcript.data["context"])])
    assert reply.type == "not-recognized"


@pytest.mark.parametrize("ending", ["idle", "half-close", "sigterm"])
def test_an_utterance_without_its_end_is_cut_off_even_after_a_pause(serving, one_turn, ending):
    with (
        serving("--idle", "2" if ending == "idle" else "60") as server,
        socket.create_connection(("127.0.0.1", server.wyoming_port), 60) as client,
        client.makefile("rwb") as file,
    ):
        for event in [*audio(one_turn + bytes(64000))[:-1], Ping()]:
            write_event(event.event(), file)
        assert read_event(file).type == "pong"
        if ending == "half-close":
            client.shutdown(socket.SHUT_WR)
        elif ending == "sigterm":
            server.process.send_signal(signal.SIGTERM)
        assert_cut_off(read_event(file))
        last = read_event(file)
    assert last.data["code"] == "idle" if ending == "idle" else last is None


def test_what_is_not_ok_is_no_intent(server):
    doubted = {"frame": {"text": BOSTON, "status": "unsure"}}
    replies = exchange(server, [Recognize(""), Recognize("feed my cat"), Recognize(BOSTON, doubted)], 3)
    assert [reply.type for reply in replies] == ["not-recognized"] * 3
    assert all(reply.data["context"]["frame"]["status"] != "ok" for reply in replies)


@pytest.mark.parametrize(
    ("events", "cause"),
    [
        ([Transcribe(language="de")], "language is en"),
        ([Recognize("a", {"expect": "colour"})], "colour"),
        ([Event("recognize")], "field `text`"),
        ([Event("audio-chunk", {"rate": 16000})], "field `width`"),
        ([AudioChunk(0, 2, 1, b"aa")], "$.rate"),
        ([AudioChunk(16000, 2, 1, b"a")], "whole samples"),
        ([AudioChunk(16000, 2, 1, b"aa"), AudioChunk(8000, 2, 1, b"aa")], "rate changed"),
        ([AudioChunk(16000, 2, 1, bytes(1 << 21))], "bytes at most"),
    ],
)
def test_a_bad_request_is_named(server, events, cause):
    error, end = exchange(server, events, 2)
    assert error.type == "error" and cause in error.data["text"] and end is None


@pytest.mark.parametrize("line", [b"GET / HTTP/1.1", b"[]", b"{}", b'{"type": "a", "data_length": "x"}'])
def test_other_protocols_are_turned_away(server, line):
    with socket.create_connection(("127.0.0.1", server.wyoming_port), 60) as client:
        client.sendall(line + b"\n")
        assert read_event(client.makefile("rb")).data["text"] == "this is not a Wyoming event"


def test_a_full_server_refuses_and_sigterm_finishes_the_stream(serving, one_turn):
    events = audio(one_turn)
    with (
        serving("--max-calls", "1") as server,
        socket.create_connection(("127.0.0.1", server.wyoming_port), 60) as client,
        client.makefile("rwb") as file,
    ):
        for event in [*events[:10], Ping()]:
            write_event(event.event(), file)
        assert read_event(file).type == "pong"
        assert exchange(server, events)[0].data["code"] == "full"
        server.process.send_signal(signal.SIGTERM)
        assert "stopping" in server.process.stdout.readline()
        for event in events[10:]:
            write_event(event.event(), file)
        assert read_event(file).data["text"] == BOSTON
        assert read_event(file) is None
        assert "boston" not in server.output()


def test_a_transcript_is_answered_as_home_assistant_sends_it(server):
    asked = Transcript("flights from dallas to boston", {"conversation_id": "7"}, "en")
    intent, refusal = exchange(server, [asked, Transcript("feed my cat")], 2)
    assert (intent.data["name"], intent.data["context"]["conversation_id"]) == ("atis_flight", "7")
    assert refusal.type == "not-recognized"


def test_doubted_speech_is_not_acted_on_from_another_connection(server, speech):
    text = "show me flights from denver to dallas"
    whole = audio(speech(0.3, text).tobytes())
    cut_off = [*whole[:-1], AudioChunk(8000, 2, 1, b"aa")]

    def answers(*hearings):
        assert all(exchange(server, events)[0].data["text"] == text for events in hearings)
        return [exchange(server, [Transcript(text)])[0].type for _ in hearings]

    assert answers(cut_off, whole) == ["not-recognized"] * 2  # either may be the doubted one
    assert answers(whole) == ["intent"]


def test_several_requests_are_a_series_of_intents_or_none(server):
    text = f"{BOSTON} and what is the fare from dallas to atlanta"
    start, *intents, stop = exchange(server, [Transcript(text)], 4)
    assert (start.type, stop.type) == ("intents-start", "intents-stop")
    assert [(each.data["name"], each.data["entities"][0]["value"]) for each in intents] == [
        ("atis_flight", "boston"),
        ("atis_airfare", "dallas"),
    ]
    spoken = start.data["context"]["frame"]
    spoken["requests"][1]["status"] = "unsure"
    assert exchange(server, [Recognize(text, {"frame": spoken})])[0].type == "not-recognized"
