"""The public face of a bundle."""

import os
import threading
from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import datetime
from pathlib import Path
from types import EllipsisType
from typing import TYPE_CHECKING

from slu_stream.asr.ngrams import Ngrams
from slu_stream.bundle import NGRAMS, Bundle
from slu_stream.frames import Frame, Hypothesis
from slu_stream.slots import Context, Slot
from slu_stream.streaming.endpoint import Pauses
from slu_stream.taggers.consensus import as_one
from slu_stream.understanding.explanation import Explanation, explain
from slu_stream.understanding.pipeline import Understanding

if TYPE_CHECKING:
    from slu_stream.streaming.listener import Listener
    from slu_stream.streaming.recognisers import Recognisers

Location = str | os.PathLike[str]

DEFAULT = "flights"
_NO_CONTEXT = Context()
_USUAL_PAUSES = Pauses()


class Model:
    """A loaded bundle. Any number of threads and listeners may share it."""

    def __init__(
        self,
        understanding: Understanding,
        folders: Sequence[Path],
        asr_model: Path | None,
        graph: bool | None,
    ) -> None:
        self._understanding, self._bundle = understanding, understanding.bundle
        self._asr_model, self._graph = asr_model, graph
        self._recognisers: Recognisers | None = None
        self._lock = threading.Lock()
        self.folders = tuple(folders)
        self.name = "+".join(folder.resolve().name for folder in self.folders)
        self.language = self._understanding.language
        self.intents = sorted(set(understanding.intents.values()))

    @property
    def slots(self) -> Mapping[str, Slot]:
        return self._understanding.slots

    def check(self, context: Context) -> None:
        """Raise SluError if `context` names a slot that the bundle lacks."""
        self._understanding.check(context)

    def understand(
        self,
        utterance: str | Hypothesis,
        context: Context | None = None,
        *,
        expect: str | None = None,
        now: datetime | EllipsisType | None = ...,
        values: Mapping[str, Sequence[str]] | None = None,
    ) -> Frame:
        """The frame of typed text or of a recogniser's words. The keywords override `context`."""
        context = context or _NO_CONTEXT
        if expect is not None or now is not ... or values is not None:
            moment = context.now if now is ... else now
            context = replace(
                context, expect=expect or context.expect, now=moment, values=values or context.values
            )
        hypothesis = Hypothesis.from_text(utterance) if isinstance(utterance, str) else utterance
        return self.understand_many([hypothesis], context)[0]

    def understand_many(
        self, hypotheses: Sequence[Hypothesis], context: Context | None = None
    ) -> list[Frame]:
        """A frame for each hypothesis. A few hundred at a time is several times quicker than one by one."""
        self.check(context := context or _NO_CONTEXT)
        return self._understanding.frames(hypotheses, context)

    def explain(self, hypothesis: Hypothesis, context: Context | None = None) -> Explanation:
        """The frame, with its rival intents, the nearest training sentences and the unexplained words."""
        self.check(context := context or _NO_CONTEXT)
        return explain(self._understanding, hypothesis, context)

    def add_values(self, values: Mapping[str, Sequence[str]]) -> None:
        """List more values for every caller, without training. Listeners hear them from their next turn."""
        with self._lock:
            self._understanding.add_values(values)
            if self._recognisers:
                self._recognisers.fit(self.slots)

    def prepare(self) -> None:
        """Find the Vosk model and load the graphs now, rather than at the first `listen`."""
        recognisers = self._prepared()
        if any(slot.is_dictated or slot.full for slot in self.slots.values()):  # these are always asked for
            for name in self.slots:
                self._understanding.listings(name, _NO_CONTEXT)[0].prepare()
                if prompt := recognisers.prompt_for(name):
                    prompt.prepare()

    def _prepared(self) -> "Recognisers":
        from slu_stream.streaming.recognisers import Recognisers  # text alone needs no Vosk

        with self._lock:
            if self._recognisers is None:
                manifest, ngrams = self._bundle.manifest, Ngrams(**self._bundle.json(NGRAMS))
                self._recognisers = Recognisers(manifest, ngrams, self.slots, self._asr_model, self._graph)
            return self._recognisers

    def listen(
        self,
        sample_rate: float = 16000,
        *,
        source: str | None = None,
        context: Context | None = None,
        expect: str | None = None,
        pauses: Pauses = _USUAL_PAUSES,
        partials: bool = True,
        alternatives: int = 0,
        phrases: Sequence[str] = (),
    ) -> "Listener":
        """A listener for one audio stream. `phrases` are favoured when the recogniser is in doubt."""
        from slu_stream.streaming.listener import Listener

        context = context or _NO_CONTEXT
        return Listener(
            self._understanding,
            self._prepared(),
            sample_rate,
            source=source,
            context=replace(context, expect=expect or context.expect),
            pauses=pauses,
            partials=partials,
            alternatives=alternatives,
            phrases=phrases,
        )


def load(
    model: Location | Sequence[Location] | None = DEFAULT,
    *,
    asr_model: Location | None = None,
    threshold: float | None = None,
    graph: bool | None = None,
) -> Model:
    """Load a ready-made bundle by name, a bundle's folder, or a list of either as a consensus.

    A frame needs the confidence `threshold` to be ok. `graph` chooses between the bundle's own
    recognition graph and Vosk's general one.
    """
    names = [model] if isinstance(model, str | os.PathLike) else list(model or [DEFAULT])
    bundles = [Bundle(name) for name in names]
    understanding = Understanding(*as_one(bundles), threshold)
    return Model(understanding, [b.folder for b in bundles], Path(asr_model) if asr_model else None, graph)
