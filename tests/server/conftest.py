import json
import os
import re
import subprocess
from contextlib import contextmanager
from functools import partial
from http.client import HTTPConnection

import pytest
from websockets.sync.client import connect

import slu_stream


class Ports:
    def __init__(self, port, wyoming_port):
        self.port, self.wyoming_port = port, wyoming_port

    def connect(self, path="", **options):
        return connect(f"ws://127.0.0.1:{self.port}{path}", proxy=None, open_timeout=60, **options)

    def health(self):
        connection = HTTPConnection("127.0.0.1", self.port, timeout=60)
        connection.request("GET", "/health")
        with connection.getresponse() as response:
            return response.status, json.load(response)


class Server(Ports):
    """A real `slu-stream serve`, on free loopback ports."""

    def __init__(self, process):
        self.process = process
        self.log = ""
        while "serving" not in self.log:
            line = process.stdout.readline()
            assert line, self.log
            self.log += line
        super().__init__(*map(int, re.findall(r"//127\.0\.0\.1:(\d+)", self.log)))

    def output(self):
        """All that it wrote, once it has ended well."""
        assert self.process.wait(60) == 0
        return self.log + self.process.stdout.read()


@contextmanager
def _serving(command, asr_model, *options):
    arguments = [*command, "serve", "--port=0", "--wyoming-port=0", "--asr-model", asr_model, *options]
    environment = {key: value for key, value in os.environ.items() if key != "SLU_STREAM_TOKEN"}
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
    with subprocess.Popen(arguments, env=environment, **pipes) as process:
        try:
            yield Server(process)
        finally:
            process.kill()


@pytest.fixture(scope="session")
def serving(command, asr_model):
    return partial(_serving, command, asr_model)


@pytest.fixture(scope="session")
def server(serving):
    with serving("--allow-origin", "https://app.example") as server:
        yield server


@pytest.fixture(scope="session")
def flights(asr_model):
    return slu_stream.load("flights", asr_model=asr_model)


@pytest.fixture(scope="session")
def one_turn(speech):
    return speech(0.3, "show me flights from boston to denver").tobytes()


@pytest.fixture(scope="session")
def two_turns(speech):
    first, second = "show me flights from boston to denver", "show me flights from dallas to atlanta"
    return speech(0.3, first, 3.0, second, 2.0).tobytes()
