import os
import re
import socket
import subprocess
from contextlib import contextmanager
from queue import Queue
from threading import Thread

import pytest
from wyoming.audio import AudioChunk
from wyoming.event import Event, read_event, write_event

collect_ignore = ["demo.py", "live.py"]  # these need a real Home Assistant


class Service:
    """A real `slu-stream home-assistant`, on a free loopback port."""

    def __init__(self, process):
        self.process, self.log, self._lines = process, "", Queue()
        Thread(
            target=lambda: [*map(self._lines.put, process.stdout), self._lines.put("")], daemon=True
        ).start()
        self.port = int(re.search(r":(\d+),", self.wait_for("serving"))[1])

    def wait_for(self, words):
        while words not in (line := self._lines.get(timeout=120)):
            assert line, self.log
            self.log += line
        self.log += line
        return line

    def exchange(self, events, pcm=b""):
        """The events that one connection gets. `pcm` goes after `audio-start`."""
        with (
            socket.create_connection(("127.0.0.1", self.port), 120) as client,
            client.makefile("rwb") as file,
        ):
            for event in events:
                write_event(Event.from_dict(event), file)
                for at in range(0, len(pcm) if event["type"] == "audio-start" else 0, 3200):
                    write_event(AudioChunk(16000, 2, 1, pcm[at : at + 3200]).event(), file)
            client.shutdown(socket.SHUT_WR)
            return [event.to_dict() for event in iter(lambda: read_event(file), None)]


@pytest.fixture(scope="session")
def serving(command, asr_model):
    @contextmanager
    def serving(*options, inside=(), **variables):
        arguments = [*command, "home-assistant", "--wyoming-port=0", "--asr-model", asr_model, *options]
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
        with subprocess.Popen([*inside, *arguments], env=os.environ | variables, **pipes) as process:
            try:
                yield Service(process)
            finally:
                process.kill()

    return serving
