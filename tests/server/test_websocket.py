import json
import signal
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import numpy as np
import pytest
import soxr
from hypothesis import given
from hypothesis import strategies as st
from websockets.exceptions import ConnectionClosed, InvalidStatus

from slu_stream.frames import Frame
from slu_stream.slots import Context

BOSTON = "show me flights from boston to denver"
DALLAS = "show me flights from dallas to atlanta"
EOF = '{"eof" : 1}'


def ask(client, message):
    client.send(message)
    return json.loads(client.recv(60))


def configure(client, **config):
    client.send(json.dumps({"config": {"sample_rate": 16000, **config}}))


def stream(client, pcm, size=3200):
    return [ask(client, pcm[start : start + size]) for start in range(0, len(pcm), size)]


def call(server, pcm, size=3200, **config):
    with server.connect() as client:
        configure(client, **config)
        replies = [*stream(client, pcm, size), ask(client, EOF)]
        assert (list(client), client.close_code) == ([], 1000)
    return replies


def text_of(replies):
    return " ".join(reply["text"] for reply in replies if reply.get("text"))


def frames_of(replies):
    return [frame for reply in replies for frame in reply.get("frames", ())]


def was_cut_off(reply):
    frame = reply["frame"]
    return (frame["text"], frame["status"], frame["doubts"]) == (BOSTON, "unsure", ["cut_off"])


def ending(client):
    """The messages before the server closes, and its code."""
    messages = []
    with pytest.raises(ConnectionClosed) as closed:
        while True:
            messages.append(json.loads(client.recv(60)))
    return messages, closed.value.rcvd.code


def refusal(server, path="", **options):
    with pytest.raises(InvalidStatus) as caught, server.connect(path, **options):
        pass
    return caught.value.response.status_code


def test_replies_keep_vosks_keys(server, two_turns):
    replies = call(server, two_turns)
    assert all(("partial" in reply) != ("text" in reply) and "frame" in reply for reply in replies)
    first, second = (reply for reply in replies if reply.get("text"))
    assert (first["text"], second["text"]) == (BOSTON, DALLAS)
    assert [word["word"] for word in first["result"]] == BOSTON.split()
    assert set(first["result"][0]) == {"word", "start", "end", "conf"}
    assert [concept["text"] for concept in second["frame"]["concepts"]] == ["dallas", "atlanta"]
    assert all(reply["frame"]["type"] == "partial" for reply in replies if reply.get("partial"))
    assert any("boston" in reply.get("partial", "") for reply in replies)
    assert [event["type"] for reply in replies for event in reply.get("events", ())] == ["speech_start"] * 2
    assert replies[-1] == {"text": "", "frame": None, "frames": []}


def test_calls_at_once_get_the_listeners_frames_whatever_their_chunks(server, flights, two_turns):
    listener = flights.listen(context=Context(None))
    events = listener.feed(two_turns) + listener.flush()
    finals = [event for event in events if isinstance(event, Frame) and event.type == "final"]
    expected = [replace(frame, source=None).to_dict() for frame in finals]
    with ThreadPoolExecutor(3) as pool:
        sizes = (641, 8000, len(two_turns))
        calls = list(pool.map(lambda size: call(server, two_turns, size, context={"now": None}), sizes))
    for replies in calls:
        assert text_of(replies) == f"{BOSTON} {DALLAS}"
        assert [{**frame, "source": None} for frame in frames_of(replies)] == expected
    assert len({frames_of(replies)[0]["source"] for replies in calls}) == 3


@pytest.mark.parametrize("size", [3200, 1 << 20])
def test_an_amended_turn_repeats_no_word(server, speech, size):
    pcm = speech(0.3, BOSTON, 0.9, "on monday morning", 2.0).tobytes()
    replies = call(server, pcm, size, max_alternatives=2)
    first, second = frames_of(replies)
    assert second["amends"] == first["id"]
    assert text_of(replies) == second["text"] == f"{BOSTON} on monday morning"
    assert text_of(reply["alternatives"][0] for reply in replies if "text" in reply) == second["text"]
    after = [reply.get("frames") for reply in replies].index([first]) if size == 3200 else 0
    assert not any("boston" in reply.get("partial", "") for reply in replies[after:])


def test_a_turn_with_several_requests(server, speech):
    said = f"{BOSTON} and what is the fare from dallas to atlanta"
    replies = call(server, speech(0.3, said, 1).tobytes())
    frame = frames_of(replies)[-1]
    assert (text_of(replies), frame["status"]) == (said, "several")
    assert [(each["id"], each["status"], each["intent"]["name"]) for each in frame["requests"]] == [
        (frame["id"], "ok", "atis_flight"),
        (frame["id"], "ok", "atis_airfare"),
    ]


def test_asterisks_way(server, one_turn):
    """It offers a subprotocol, sends no config, and speaks 8 kHz."""
    pcm = soxr.resample(np.frombuffer(one_turn, np.int16), 16000, 8000).tobytes() + bytes(32000)
    with server.connect(subprotocols=["ws"]) as client:
        assert text_of(stream(client, pcm)) == BOSTON


def test_reset_ends_the_turn_and_the_call_goes_on(server, one_turn):
    with server.connect() as client:
        configure(client, words=0, phrase_list=["[unk]", "", "denver"], model="passed over")
        assert ask(client, '{"reset" : 1}')["text"] == ""
        replies = [ask(client, message) for message in (one_turn, '{"reset" : 1}', b"", one_turn)]
        configure(client, phrase_list=[])
        replies.append(ask(client, EOF))
    assert text_of(replies) == f"{BOSTON} {BOSTON}"
    assert not any("result" in reply for reply in replies)


def test_alternatives(server, one_turn):
    *_, final = call(server, one_turn, max_alternatives=1000)
    best = final["alternatives"][0]
    assert best["text"] == final["text"] == BOSTON
    assert isinstance(best["confidence"], float) and len(best["result"]) == 7


def test_context(server, speech):
    pcm = speech(0.3, "denver").tobytes()
    with server.connect() as client:
        configure(client)
        for slot in ("fromloc.city_name", "toloc.city_name"):
            context = {"expect": slot, "now": "2027-01-08T09:00", "timezone": "Europe/Paris"}
            client.send(json.dumps({"context": context}))
            [frame] = frames_of([ask(client, pcm), ask(client, '{"reset": 1}')])
            assert [concept["name"] for concept in frame["concepts"]] == [slot]
            assert frame["now"] == "2027-01-08T09:00:00+01:00"


def test_a_context_limits_the_intents_and_has_a_prompts_graph(server, speech):
    with server.connect() as client:
        configure(client)
        for intents, status in ((["atis_airfare"], "ok"), ([], "unsure")):
            client.send(json.dumps({"context": {"expect": "depart_date.day_name", "intents": intents}}))
            [frame] = frames_of([ask(client, speech(0.3, "friday").tobytes()), ask(client, '{"reset": 1}')])
            assert (frame["status"], frame["concepts"][0]["value"]) == (status, "friday")


@pytest.mark.parametrize(
    ("message", "cause"),
    [
        ("hello", "must be JSON"),
        ("[1]", "Expected `object`"),
        ('{"stop": 1}', '{"eof": 1}'),
        ('{"config": {"sample_rate": 0}}', "sample_rate"),
        ('{"config": {"sample_rate": "nan"}}', "sample_rate"),
        ('{"config": {"max_alternatives": -1}}', "max_alternatives"),
        ('{"config": {"phrase_list": "[]"}}', "phrase_list"),
        (json.dumps({"config": {"phrase_list": ["a"] * 1001}}), "<= 1000"),
        (json.dumps({"context": {"values": {"a": ["a"] * 501, "b": ["b"] * 500}}}), "1000 values"),
        ('{"config": {"now": "2027-01-08"}}', "belongs in the context"),
        ('{"context": {"expected": "a"}}', "unknown field `expected`"),
        ('{"context": {"expect": "colour"}}', "colour"),
        ('{"context": {"now": "friday"}}', "now: 'friday' is not a date"),
        ('{"context": {"timezone": "Paris"}}', "'Paris' is not a time zone"),
    ],
    ids=lambda value: value[:40],
)
def test_a_bad_message_is_named(server, message, cause):
    with server.connect() as client:
        client.send(message)
        [reply], code = ending(client)
    assert cause in reply["error"] and code == 1008
    assert reply["text"] == ""  # Jigasi fails on a reply with neither `partial` nor `text`


@pytest.mark.parametrize(
    ("message", "code"),
    [("oops", 1008), (bytes((1 << 20) + 1), 1009), (bytes(5 << 20), 1009)],
    ids=["text", "over", "far over"],
)
def test_a_bad_message_cuts_the_turn_off(server, one_turn, message, code):
    with server.connect() as client:
        configure(client)
        ask(client, one_turn)
        client.send(message)
        (final, error), closed_with = ending(client)
    assert was_cut_off(final) and final["text"] == BOSTON
    assert "error" in error and closed_with == code


@pytest.mark.parametrize(("change", "is_cut"), [({"max_alternatives": 2}, True), ({"words": False}, False)])
def test_only_a_config_that_changes_the_listener_cuts_the_turn_off(server, one_turn, change, is_cut):
    with server.connect() as client:
        configure(client)
        ask(client, one_turn)
        configure(client, **change)
        final = ask(client, EOF)
    assert was_cut_off(final) if is_cut else final["frame"]["status"] == "ok"


def test_asterisks_call_on_hold_outlives_the_idle_limit(serving, one_turn):
    with serving("--idle", "1", "--sample-rate", "16000") as server:
        with server.connect(subprotocols=["ws"]) as client:
            ask(client, one_turn)
            before_hold = json.loads(client.recv(60))
            assert was_cut_off(before_hold) and before_hold["text"] == ""
            with server.connect() as other:
                assert ending(other)[1] == 1008
            after_hold = ask(client, one_turn + bytes(64000))
        assert (after_hold["text"], after_hold["frame"]["status"]) == (BOSTON, "ok")


def test_a_turn_that_outlasts_the_grace_is_cut_off(serving, one_turn):
    with serving("--grace", "0") as server, server.connect() as client:
        configure(client)
        ask(client, one_turn)
        server.process.send_signal(signal.SIGTERM)
        assert "stopping" in server.process.stdout.readline()
        ask(client, bytes(2))
        [final], code = ending(client)
    assert was_cut_off(final) and code == 1001


_JSON = st.recursive(
    st.none() | st.booleans() | st.integers(-9, 10**6) | st.floats(allow_nan=False) | st.text(max_size=5),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.text(max_size=3), inner, max_size=2),
    max_leaves=3,
)
_CONFIG = st.sampled_from(["sample_rate", "words", "phrase_list", "max_alternatives", "context"])
_CONTEXT = st.sampled_from(["now", "timezone", "expect", "values"])


@given(st.tuples(st.just("config"), _CONFIG) | st.tuples(st.just("context"), _CONTEXT), _JSON)
def test_any_setting_is_taken_or_refused(server, keys, value):
    with server.connect() as client:
        client.send(json.dumps({keys[0]: {keys[1]: value}}))
        try:
            client.send(bytes(321))
            client.send(EOF)
        except ConnectionClosed:
            pass
        assert ending(client)[1] in (1000, 1008)


def test_a_message_too_large_to_read(server):
    with server.connect() as client, pytest.raises(ConnectionClosed):
        ask(client, bytes(9 << 20))
    assert server.health()[0] == 200


def test_origins(server):
    for origin in ("https://other.example", "null", "http://127.0.0.1:1", "https://app.example.org"):
        assert refusal(server, origin=origin) == 403
    for origin in ("https://app.example", f"http://127.0.0.1:{server.port}"):
        with server.connect(origin=origin) as client:
            assert ask(client, EOF)["text"] == ""


def test_a_public_host_needs_a_token(run, monkeypatch):
    monkeypatch.setenv("SLU_STREAM_TOKEN", "")
    result = run("serve", "--host", "0.0.0.0", "--port", "0", "-m", "missing, so that nothing can listen")
    assert result.returncode == 1 and "needs a token" in result.stderr


def test_a_port_in_use(run, server, asr_model):
    result = run("serve", "--port", server.port, "--asr-model", asr_model)
    assert result.returncode == 1 and f"cannot listen on 127.0.0.1 port {server.port}" in result.stderr


def test_token_limits_and_idle_clients(serving, one_turn):
    with serving("--token", "s3+cret", "--max-calls", "1", "--idle", "3") as server:
        assert refusal(server) == refusal(server, "/?token=wr%C3%B6ng") == 401
        with server.connect(additional_headers={"Authorization": "Bearer s3+cret"}) as client:
            configure(client)
            ask(client, one_turn)
            assert server.health() == (503, {"status": "full", "calls": 1, "max_calls": 1})
            assert refusal(server, "/?token=s3+cret") == 503
            (final, error), code = ending(client)
        assert was_cut_off(final) and (error["error"], code) == ("idle for 3 seconds", 1008)
        for _ in range(2):  # each vanishes in mid-turn, and gives its place back
            next(True for _ in range(10_000) if server.health()[0] == 200)
            with server.connect("/?token=s3+cret") as client:
                ask(client, one_turn[:16000])
                client.socket.shutdown(2)


def test_sigterm_finishes_the_open_turns(serving, one_turn):
    with serving() as server, server.connect() as talking, server.connect() as stalled:
        half = len(one_turn) // 4 * 2
        for client, pcm in ((talking, one_turn[:half]), (stalled, one_turn)):
            configure(client)
            ask(client, pcm)
        server.process.send_signal(signal.SIGTERM)
        assert "stopping" in server.process.stdout.readline()
        assert server.health()[1]["status"] == "stopping"
        assert refusal(server) == 503
        finished = ask(talking, one_turn[half:] + bytes(96000))
        assert (finished["text"], finished["frame"]["status"]) == (BOSTON, "ok")
        assert ending(talking) == ([], 1001)
        [final], code = ending(stalled)
        assert was_cut_off(final) and code == 1001
        assert "boston" not in server.output()
