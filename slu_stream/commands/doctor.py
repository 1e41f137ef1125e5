"""`slu-stream doctor`: is everything here that listening needs, and does it work?"""

import sys
from typing import Annotated

import orjson
import typer
from rich.table import Table
from rich.text import Text

from slu_stream.commands import devices, options
from slu_stream.commands.doctor_checks import Finding, examine
from slu_stream.commands.messages import printable
from slu_stream.commands.process import only_our_messages
from slu_stream.commands.progress import downloads
from slu_stream.commands.view import terminal
from slu_stream.errors import SluError
from slu_stream.formats.output import open_output

_STYLES = {"ok": "green", "warning": "yellow", "skipped": "dim", "failed": "bold red"}


def command(
    model: options.Models = None,
    asr_model: options.AsrModel = None,
    device: devices.Device = None,
    download: Annotated[
        bool, typer.Option("--download", help="Fetch the speech model now, if it is not here yet.")
    ] = False,
    json: Annotated[bool, typer.Option("--json", help="Write JSON Lines even to a terminal.")] = False,
) -> None:
    """Check the install, the models and the microphone's level, and run a self-test."""
    failed = []
    with only_our_messages(), downloads(), open_output(None) as stdout:
        for finding in examine(model or [], asr_model, device, download):
            if sys.stdout.isatty() and not json:
                _show(finding)
            else:
                fields = finding._asdict() | {"detail": printable(finding.detail)}
                stdout.write(orjson.dumps(fields, option=orjson.OPT_APPEND_NEWLINE))
            if finding.status == "failed":
                failed.append(finding.check)
    if failed:
        raise SluError(f"failed: {', '.join(failed)}")


def _show(finding: Finding) -> None:
    row = Table.grid(padding=(0, 1))
    row.add_column(width=8, style=_STYLES[finding.status])
    row.add_column(width=13, style="bold")
    row.add_column(overflow="fold")
    row.add_row(finding.status, finding.check, Text(printable(finding.detail)))
    terminal().print(row)
