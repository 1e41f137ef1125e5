"""The baseline of benchmarks.serving: stock Vosk behind a WebSocket, on a thread pool."""

import argparse
import asyncio
import json
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import vosk
from websockets.asyncio.server import ServerConnection, serve
from websockets.exceptions import ConnectionClosed


def answer(recogniser: vosk.KaldiRecognizer, message: str | bytes) -> str:
    if isinstance(message, str):
        return recogniser.FinalResult()
    return recogniser.Result() if recogniser.AcceptWaveform(message) else recogniser.PartialResult()


async def run(model: vosk.Model, threads: int) -> None:
    asyncio.get_running_loop().set_default_executor(ThreadPoolExecutor(threads))

    async def handle(connection: ServerConnection) -> None:
        with suppress(ConnectionClosed):
            rate = json.loads(await connection.recv())["config"]["sample_rate"]
            recogniser = await asyncio.to_thread(vosk.KaldiRecognizer, model, rate)
            recogniser.SetWords(True)
            async for message in connection:
                await connection.send(await asyncio.to_thread(answer, recogniser, message))

    async with serve(handle, "127.0.0.1", 0, compression=None) as server:
        print(f"serving on ws://127.0.0.1:{server.sockets[0].getsockname()[1]}", file=sys.stderr, flush=True)
        await server.serve_forever()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--asr-model", required=True)
    parser.add_argument("--threads", type=int, required=True)
    arguments = parser.parse_args()
    vosk.SetLogLevel(-1)
    asyncio.run(run(vosk.Model(arguments.asr_model), arguments.threads))
