"""`slu-stream train`: a domain file or a corpus becomes a bundle."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer

from slu_stream.commands import options
from slu_stream.commands.messages import say
from slu_stream.commands.progress import bar
from slu_stream.commands.view import terminal
from slu_stream.corpus import Corpus
from slu_stream.errors import SluError, needs_extra
from slu_stream.formats import read_corpus, read_hypotheses
from slu_stream.taggers.loading import ARCHITECTURES


@contextmanager
def progress_bar() -> Iterator[Callable[[str, float], None]]:
    """A bar in a terminal, and elsewhere a line whenever the label changes."""
    with bar(terminal(stderr=True)) as progress:
        task = progress.add_task("", total=1)

        def report(label: str, done: float) -> None:
            if progress.disable and label != progress.tasks[0].description:
                say(label)
            progress.update(task, description=label, completed=done)

        yield report


def _read(source: Path, format: str | None, language: str | None, slots: Path | None, seed: int) -> Corpus:
    from slu_stream.domain import is_domain, read_domain, read_slots

    if format is None and is_domain(source):
        corpus = read_domain(source, seed, language=language)
    else:
        corpus = read_corpus(source, format)
    if slots is None:
        return corpus
    names = sorted({span.name for example in corpus.train for span in example.spans})
    return replace(corpus, slots={**corpus.slots, **read_slots(slots, names)})


def parse_settings(pairs: list[str]) -> dict[str, str]:
    if malformed := [pair for pair in pairs if "=" not in pair]:
        raise SluError(f"--set {malformed[0]}: write it as name=value")
    return dict(pair.split("=", 1) for pair in pairs)


def _report_unsayable(corpus: Corpus, lang: str, asr_model: Path | None) -> None:
    from slu_stream.asr.store import local_model

    if (model := local_model(lang, asr_model)) is None:
        say("no Vosk model is here yet, so the words were not checked; `doctor --download` fetches one")
        return
    from slu_stream.asr.aliases import Aliases
    from slu_stream.asr.spelling import Spelling
    from slu_stream.languages import tokenise

    words = {token for example in corpus.train for token in tokenise(example.text, lang)}
    aliases = Aliases(model)
    if notice := Spelling(aliases.general.ids, lang, aliases).notice(sorted(words), corpus.slots):
        say(notice)


def command(
    source: Annotated[Path, typer.Argument(help="A domain file, Rasa's or hassil's files, or a corpus.")],
    output: Annotated[Path, typer.Option("--output", "-o", help="The bundle's folder.")],
    arch: Annotated[
        str | None,
        typer.Option(
            help=f"One of {', '.join(ARCHITECTURES)}.",
            show_default="encoder for a domain file, or else compact",
        ),
    ] = None,
    seed: int = 0,
    language: Annotated[str | None, typer.Option(help="en or fr, where the source does not say.")] = None,
    format: Annotated[str | None, typer.Option(help="The corpus's format, to settle doubt.")] = None,
    slots: Annotated[Path | None, typer.Option(help="A table of the corpus's slot types.")] = None,
    asr_train: Annotated[list[Path] | None, typer.Option(help="ASR transcripts of the train split.")] = None,
    asr_dev: Annotated[list[Path] | None, typer.Option(help="ASR transcripts of the dev split.")] = None,
    setting: Annotated[list[str] | None, typer.Option("--set", help="A setting, such as epochs=10.")] = None,
    parser: Annotated[
        str | None,
        typer.Option(
            envvar="SLU_STREAM_PARSER",
            help="For networks that use syntax: stanza, stanza:PACKAGE, built-in, a folder of small models, "
            "or .conllu or .mrg files.",
        ),
    ] = None,
    graph: options.Graph = None,
    asr_model: options.AsrModel = None,
) -> None:
    """Train a bundle from a domain file or a corpus."""
    with needs_extra("train"):
        corpus = _read(source, format, language, slots, seed)
        import onnx  # noqa: F401  the export needs it: fail now, not after training

        from slu_stream.training.held_out import Estimate
        from slu_stream.training.preparation import TrainingJob
        from slu_stream.training.trainer import train

    lang = language or corpus.language or "en"
    heard_train, heard_dev = (
        [h for path in paths or () for h in read_hypotheses(path)] for paths in (asr_train, asr_dev)
    )
    job = TrainingJob(
        corpus,
        lang,
        arch,
        seed,
        parse_settings(setting or []),
        heard_train,
        heard_dev,
        (),
        parser,
        graph is not False,
    )
    _report_unsayable(corpus, lang, asr_model)
    with progress_bar() as progress:
        score = train(job, output, progress)
    if isinstance(score, Estimate) and score.weak:
        say(f"these intents need more examples: {', '.join(score.weak)}")
    say(f"wrote {output} ({score})")
