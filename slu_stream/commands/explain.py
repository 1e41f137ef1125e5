"""`slu-stream explain`: why this frame, and why this status."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Annotated

import typer
from rich.console import Console
from rich.text import Text

from slu_stream.commands.eval_view import show_table
from slu_stream.commands.listening import Listening, with_listening_options
from slu_stream.commands.messages import printable
from slu_stream.commands.progress import downloads
from slu_stream.commands.view import show_frames, terminal
from slu_stream.commands.workings_view import show_workings
from slu_stream.errors import InputError
from slu_stream.frames import Doubt, Frame, Hypothesis
from slu_stream.model import Model
from slu_stream.scoring.tables import Table
from slu_stream.understanding.explanation import Explanation

_RIVALS = 5


@with_listening_options
def command(
    listening: Listening,
    said: Annotated[list[str], typer.Argument(metavar="TEXT", help="A sentence, or a recording's path.")],
) -> None:
    """Show why a sentence or a recording gets its frame and its status."""
    from slu_stream.audio.files import SUFFIXES

    model, text, console = listening.load(), " ".join(said), terminal()
    context = listening.context(live=True)
    if Path(text).suffix.lower() not in SUFFIXES:
        _show(console, model.explain(Hypothesis.from_text(text), context))
        return
    for frame in _turns(model, Path(text), listening):
        # The listener's frame also has what the recogniser's rivals and lost audio did to it.
        explanation = model.explain(Hypothesis(frame.words), context)._replace(frame=frame)
        _show(console, explanation)


def _turns(model: Model, path: Path, listening: Listening) -> Iterator[Frame]:
    from slu_stream.audio.files import open_audio
    from slu_stream.batch import steps

    with open_audio(path) as audio:
        with downloads():
            model.prepare()
        context, pauses = listening.context(live=True), listening.pauses()
        listener = model.listen(
            audio.rate, context=context, pauses=pauses, partials=False, alternatives=_RIVALS
        )
        for step in steps(listener, audio.chunks):
            yield from step.settled
            if step.why_no_frame:
                raise InputError(path, None, step.why_no_frame)


def _show(console: Console, explanation: Explanation) -> None:
    frame = explanation.frame
    show_frames([frame], console)
    words = [(word.word, f"{word.confidence:.2f}") for word in frame.words if word.confidence is not None]
    rivals = [(Hypothesis(heard.words).text, f"{heard.share:.2f}") for heard in frame.n_best[:_RIVALS]]
    _show_tables(
        console,
        Table("Words heard", ("", "Confidence"), words),
        Table("The recogniser's hypotheses", ("", "Share"), rivals),
    )
    if not explanation.requests:
        _show_reasons(console, explanation, frame.all_doubts)
    for number, (each, request) in enumerate(zip(explanation.requests, frame.requests, strict=False), 1):
        console.print(Text(printable(f"Request {number}: {each.frame.text}"), "bold"), end="\n\n")
        _show_reasons(console, each, request.doubts)


def _show_tables(console: Console, *tables: Table) -> None:
    for table in tables:
        if table.rows:
            show_table(console, table)


def _show_reasons(console: Console, explanation: Explanation, doubts: Sequence[Doubt]) -> None:
    intents = [
        (
            i.name,
            i.said_back or "",
            f"{i.probability:.3f}",
            "" if i.likeness is None else f"{i.likeness:+.1f}",
        )
        for i in explanation.intents
    ]
    neighbours = [
        (
            str(n.origin or ""),
            n.intent or "(refuse)",
            n.text,
            "exact" if n.cosine is None else f"{n.cosine:.2f}",
        )
        for n in explanation.neighbours
    ]
    _show_tables(
        console,
        Table("Intents", ("", "Said back as", "Probability", "Likeness"), intents, labels=2),
        Table("Nearest training sentences", ("Line", "Intent", "Sentence", "Cosine"), neighbours, labels=3),
    )
    show_workings(console, explanation.workings)
    unexplained = " ".join(explanation.frame.words[place].word for place in explanation.unexplained)
    console.print(Text.assemble(("Unexplained words: ", "bold"), printable(unexplained) or "none"))
    console.print(Text.assemble(("Doubts:", "bold"), "" if doubts else " none"))
    for doubt in doubts:
        console.print(Text(printable(f"  {doubt}: {doubt.because}")), soft_wrap=True)
    console.print()
