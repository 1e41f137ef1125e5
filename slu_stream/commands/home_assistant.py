"""`slu-stream home-assistant`."""

import os
from pathlib import Path
from typing import Annotated

import typer

from slu_stream.commands import options, progress
from slu_stream.commands.serve import Host, MaxCalls, Threads
from slu_stream.errors import InputError, SluError, needs_extra
from slu_stream.languages import LANGUAGES
from slu_stream.server.settings import Settings, cores

_USUAL = Settings()

Url = Annotated[
    str | None,
    typer.Option(
        help="Home Assistant's address, such as http://homeassistant.local:8123. Set HASS_TOKEN too."
    ),
]
Entities = Annotated[Path | None, typer.Option(metavar="FILE", help="Read the home from this file instead.")]
WyomingPort = Annotated[
    int, typer.Option(min=0, max=65535, help="Speak Wyoming here. 0 takes any free port.")
]
Language = Annotated[
    str | None,
    typer.Option(help=f"Of speech: {' or '.join(LANGUAGES)}.", show_default="Home Assistant's, or else en"),
]
Sentences = Annotated[
    Path | None,
    typer.Option(metavar="DIR", help="Home Assistant's custom_sentences folder, or one hassil file."),
]
Area = Annotated[str | None, typer.Option(help="Where a request comes from if its satellite has no area.")]


def command(
    url: Url = None,
    entities: Entities = None,
    wyoming_port: WyomingPort = 10300,
    host: Host = _USUAL.host,
    language: Language = None,
    sentences: Sentences = None,
    area: Area = None,
    asr_model: options.AsrModel = None,
    threads: Threads = None,
    max_calls: MaxCalls = None,
) -> None:
    """Be Home Assistant's speech-to-text and conversation agent."""
    token = os.environ.pop("HASS_TOKEN", "").strip()  # no child process inherits it
    with needs_extra("home"):
        from slu_stream.domain import read_sentences
        from slu_stream.home import discovery, link
        from slu_stream.home.home_file import read_home
        from slu_stream.home.installation import Installation
        from slu_stream.home.service import HomeService
        from slu_stream.server import running
        from slu_stream.server.service import base_language

    if (url is None) == (entities is None):
        raise SluError("give either --url, with a token in HASS_TOKEN, or --entities FILE")
    if url is not None and not token:
        raise SluError("--url needs a long-lived access token in HASS_TOKEN")
    if language and base_language(language) not in LANGUAGES:
        raise SluError(f"--language: {language[:20]!r} is not {' or '.join(LANGUAGES)}")
    settings = Settings(host, None, wyoming_port, threads=threads or cores(), max_calls=max_calls)
    running.check(settings)
    custom = {lang: [own] for lang in LANGUAGES if sentences and (own := read_sentences(sentences, lang))}
    if sentences and not custom:
        raise InputError(sentences, None, f"there are no sentence files here in {' or '.join(LANGUAGES)}")
    changes = iter([Installation(read_home(entities))]) if entities else link.follow(url or "", token)
    first = next(changes)
    areas = {name.casefold(): each.name for each in first.home.areas for name in (*each.aliases, each.name)}
    if area and area.casefold() not in areas:
        raise SluError(f"--area: the home has no area {area[:40]!r}")
    spoken = base_language(language or first.language)
    with progress.preparing():
        service = HomeService(
            first,
            spoken if spoken in LANGUAGES else "en",
            custom=custom,
            area=area and areas[area.casefold()],
            asr_model=asr_model,
        )
    service.follow(changes)
    running.serve_wyoming(service, settings, discovery.announced)
