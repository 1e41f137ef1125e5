"""`slu-stream serve`."""

from typing import Annotated

import typer

from slu_stream.audio.blocks import MAX_RATE, MIN_RATE
from slu_stream.commands import progress
from slu_stream.commands.listening import Listening, with_listening_options
from slu_stream.errors import needs_extra
from slu_stream.server.settings import CALLS_PER_CORE, Settings, cores

_USUAL = Settings()

Port = Annotated[
    int | None,
    typer.Option(
        min=0,
        max=65535,
        help="Speak vosk-server's WebSocket protocol here. 0 takes any free port.",
        show_default=f"{_USUAL.port}, unless only Wyoming is asked for",
    ),
]
WyomingPort = Annotated[int | None, typer.Option(min=0, max=65535, help="Speak Wyoming here.")]
Host = Annotated[str, typer.Option(help="The address to listen on.")]
Token = Annotated[
    str | None,
    typer.Option(envvar="SLU_STREAM_TOKEN", help="The secret of WebSocket clients. A public host needs one."),
]
Origins = Annotated[
    list[str] | None,
    typer.Option("--allow-origin", help="A site whose pages may connect, such as https://example.com."),
]
SampleRate = Annotated[
    float, typer.Option(min=MIN_RATE, max=MAX_RATE, help="The rate of WebSocket clients that do not say.")
]
Threads = Annotated[int | None, typer.Option(min=1, help="Decoding threads.", show_default="one per core")]
MaxCalls = Annotated[
    int | None,
    typer.Option(min=1, help="Calls beyond this are refused.", show_default=f"{CALLS_PER_CORE} per thread"),
]
Idle = Annotated[float, typer.Option(min=0.1, help="Seconds before a silent or stuck client is cut off.")]
Grace = Annotated[float, typer.Option(min=0, help="Seconds that open turns get after SIGTERM.")]


@with_listening_options
def command(
    listening: Listening,
    port: Port = None,
    wyoming_port: WyomingPort = None,
    host: Host = _USUAL.host,
    token: Token = None,
    origins: Origins = None,
    sample_rate: SampleRate = _USUAL.sample_rate,
    threads: Threads = None,
    max_calls: MaxCalls = None,
    idle: Idle = _USUAL.idle,
    grace: Grace = _USUAL.grace,
) -> None:
    """Serve frames over WebSocket, as vosk-server does, and over Wyoming."""
    with needs_extra("serve"):
        from slu_stream.server import running

    settings = Settings(
        host=host,
        port=_USUAL.port if port is None and wyoming_port is None else port,
        wyoming_port=wyoming_port,
        token=token,
        origins=tuple(origins or ()),
        sample_rate=sample_rate,
        threads=threads or cores(),
        max_calls=max_calls,
        idle=idle,
        grace=grace,
        context=listening.context(live=True),
        pauses=listening.pauses(),
    )
    running.check(settings)
    model = listening.load()
    progress.prepare(model)
    running.serve(model, settings)
