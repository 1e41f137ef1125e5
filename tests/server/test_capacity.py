import asyncio
import json
import socket
import time
from contextlib import ExitStack
from threading import Event

import pytest
from websockets.datastructures import Headers
from websockets.http11 import Request
from wyoming.audio import AudioChunk
from wyoming.event import read_event, write_event
from wyoming.ping import Ping

from slu_stream.asr.engine import Decoder
from slu_stream.pacing import give_way
from slu_stream.server import capacity as capacities
from slu_stream.server import websocket, wyoming
from slu_stream.server.access import origin_allowed
from slu_stream.server.bundle_service import BundleService
from slu_stream.server.capacity import Capacity, Workers
from slu_stream.server.settings import CONNECTIONS_PER_CALL, Settings
from slu_stream.slots import Context
from tests.server.conftest import Ports
from tests.server.test_websocket import ask, ending, refusal

SILENCE = bytes(3200)


def test_live_audio_goes_before_audio_that_is_ahead():
    capacity, order, gate = Capacity(Settings(threads=1)), [], Event()

    async def compete():
        with capacity.admit() as uploading, capacity.admit() as live:
            await uploading.feed(len, bytes(2 * 8000 * 60), 8000)
            capacity.workers.submit(0, gate.wait)
            jobs = asyncio.gather(
                uploading.feed(order.append, b"upload", 8000), live.feed(order.append, b"live", 8000)
            )
            await asyncio.sleep(0)
            gate.set()
            await jobs

    asyncio.run(compete())
    capacity.workers.close()
    assert order == [b"live", b"upload"]


def test_a_long_job_lets_a_later_one_go_first(monkeypatch):
    monkeypatch.setattr(capacities, "_QUANTUM", -1)
    workers, order, gate = Workers(1), [], Event()
    long = workers.submit(0, lambda: (gate.wait(), give_way(), order.append("long")))
    workers.submit(1, lambda: order.append("live"))
    gate.set()
    assert long.result(60) and order == ["live", "long"]
    workers.close()


def test_a_new_job_does_not_wait_for_a_long_jobs_step(monkeypatch):
    monkeypatch.setattr(capacities, "_QUANTUM", -1)
    monkeypatch.setattr(capacities, "_SETBACK", 1e9)
    monkeypatch.setattr(capacities, "_MOST_SETBACK", 1e9)
    workers, in_step, gate = Workers(1), Event(), Event()
    long = workers.submit(0, lambda: (give_way(), in_step.set(), gate.wait(60))[-1])
    assert in_step.wait(60)
    workers.submit(time.monotonic(), gate.set)
    assert long.result(90)
    workers.close()


@pytest.fixture
def hosted(flights, monkeypatch):
    """Both servers on loopback, in this process, where no connection has a time of grace."""
    monkeypatch.setattr(capacities, "QUIET_SECONDS", 0)

    def run(scenario, **settings):
        capacity = Capacity(Settings(port=0, wyoming_port=0, sample_rate=16000, threads=1, **settings))

        async def host():
            async with (
                await websocket.start(flights, capacity) as first,
                await wyoming.start(BundleService(flights, capacity.settings), capacity) as second,
            ):
                server = Ports(*(next(iter(each.sockets)).getsockname()[1] for each in (first, second)))
                await asyncio.to_thread(scenario, server, capacity)
                while capacity.shares:
                    await asyncio.sleep(0.01)

        asyncio.run(host())
        capacity.workers.close()

    return run


def test_a_paused_caller_keeps_its_place_and_a_silent_connection_has_none(hosted):
    def scenario(server, _):
        with server.connect() as paused, server.connect() as late:
            with socket.create_connection(("127.0.0.1", server.wyoming_port), 60) as other:
                stream = other.makefile("rwb")
                write_event(Ping().event(), stream)
                assert read_event(stream).type == "pong" and server.health()[1]["calls"] == 0
                assert "partial" in ask(paused, SILENCE)
                write_event(AudioChunk(16000, 2, 1, SILENCE).event(), stream)
                assert read_event(stream).data["code"] == "full"
                stream.close()
            late.send(SILENCE)
            assert ending(late) == ([{"error": "the server is full", "text": ""}], 1013)
            assert refusal(server) == 503 and "partial" in ask(paused, SILENCE)
            assert server.health() == (503, {"status": "full", "calls": 1, "max_calls": 1})

    hosted(scenario, max_calls=1)


def test_silent_connections_have_a_limit(hosted):
    def scenario(server, _):
        with ExitStack() as stack:
            for _ in range(CONNECTIONS_PER_CALL):
                ask(stack.enter_context(server.connect()), '{"reset": 1}')
            assert refusal(server) == 503

    hosted(scenario, max_calls=1)


def test_busy_threads_make_the_server_full_only_while_it_has_calls(hosted):
    def scenario(server, capacity):
        capacity.workers.load(spent=1e100)
        assert server.health() == (200, {"status": "ok", "calls": 0, "max_calls": 9})
        with server.connect() as client:
            ask(client, SILENCE)
            assert server.health() == (503, {"status": "full", "calls": 1, "max_calls": 9})

    hosted(scenario, max_calls=9)


def test_a_call_is_answered_while_anothers_turn_is_decoded_again(hosted, flights, speech, monkeypatch):
    """The second decoding goes on until the other call has had its frame, on one thread."""
    rare, usual = (speech(0.3, f"show me flights from boston to {to}", 2.0) for to in ("zanzibar", "denver"))
    events = [flights.listen(context=Context(None)).feed(each) for each in (rare, usual)]
    expected = [[event.to_dict() for event in each if event.type == "final"] for each in events]
    decoding, answered, transcribe = Event(), Event(), Decoder.transcribe

    def held(*arguments):
        words = transcribe(*arguments)
        decoding.set()
        while not answered.wait(0.001):
            give_way()
        return words

    def scenario(server, _):
        with server.connect() as slow, server.connect() as quick:
            slow.send(rare.tobytes())
            assert decoding.wait(60)
            try:
                second = ask(quick, usual.tobytes())
            finally:
                answered.set()
            replies = json.loads(slow.recv(60)), second
        assert [[{**frame, "source": None} for frame in reply["frames"]] for reply in replies] == expected

    monkeypatch.setattr(capacities, "_QUANTUM", -1)
    monkeypatch.setattr(Decoder, "transcribe", held)
    hosted(scenario, context=Context(None))


def test_a_page_cannot_pass_as_the_server_by_its_own_name():
    request = Request("/", Headers({"Host": "page.example:2700", "Origin": "http://page.example:2700"}))
    assert not origin_allowed(request, Settings())
    assert origin_allowed(request, Settings(token="secret"))
