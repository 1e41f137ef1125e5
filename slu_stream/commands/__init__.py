"""The `slu-stream` command. Each subcommand is the function `command` of the module with its name."""

import logging
import os
import signal
import sys
from importlib import import_module
from typing import NoReturn

from slu_stream.commands.messages import say
from slu_stream.errors import SluError

COMMANDS = ("mic", "listen", "tag", "test", "explain", "eval", "train", "serve", "home-assistant", "doctor")


class _Notices(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        say(record.getMessage())


def _run(names: tuple[str, ...]) -> None:
    import typer  # here, where Ctrl-C is already answered

    app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)
    app.callback(help="Turn speech into frames: an intent and typed values.")(lambda: None)
    for name in names:
        app.command(name)(import_module(f"{__name__}.{name.replace('-', '_')}").command)
    app(prog_name="slu-stream")


def _fail(message: str) -> NoReturn:
    say(message)
    sys.exit(1)


def _interrupt(number: int, _frame: object) -> NoReturn:
    sys.excepthook = lambda *_: os._exit(128 + number)  # a library that is loading may raise its own error
    raise KeyboardInterrupt


def main() -> None:
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, _interrupt)
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # idle BLAS threads only slow the start
    log = logging.getLogger("slu_stream")
    log.addHandler(_Notices())
    log.setLevel(logging.INFO)
    log.propagate = False
    # Importing only the command that was asked for keeps `tag` quick to start.
    chosen = tuple(name for name in sys.argv[1:2] if name in COMMANDS)
    try:
        _run(chosen or COMMANDS)
    except SluError as error:
        _fail(str(error))
    except OSError as error:
        _fail(f"{error.filename}: {error.strerror}" if error.filename else str(error))
