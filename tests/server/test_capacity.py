import asyncio
from threading import Event

from websockets.datastructures import Headers
from websockets.http11 import Request

from slu_stream.server.access import origin_allowed
from slu_stream.server.capacity import QUIET_SECONDS, Capacity
from slu_stream.server.settings import Settings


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


def test_quiet_connections_leave_room_for_calls_up_to_a_limit():
    capacity, statuses = Capacity(Settings(max_calls=1)), []
    with capacity.admit() as a, capacity.admit() as b, capacity.admit() as c:
        statuses.append(capacity.status())
        a.last_message = b.last_message = c.last_message = c.last_message - QUIET_SECONDS
        statuses.append(capacity.status())
        with capacity.admit() as d:
            d.last_message -= QUIET_SECONDS
            statuses.append(capacity.status())
    assert statuses == ["full", "ok", "full"]


def test_busy_threads_make_the_server_full():
    capacity = Capacity(Settings(threads=1))
    assert capacity.status() == "ok"
    capacity.workers.load(spent=600)
    assert capacity.status() == "full"


def test_a_page_cannot_pass_as_the_server_by_its_own_name():
    request = Request("/", Headers({"Host": "page.example:2700", "Origin": "http://page.example:2700"}))
    assert not origin_allowed(request, Settings())
    assert origin_allowed(request, Settings(token="secret"))
