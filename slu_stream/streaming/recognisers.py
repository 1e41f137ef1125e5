"""A bundle's Vosk engines, shared by all its listeners, which reach Vosk through nothing else."""

import logging
import threading
from collections.abc import Mapping
from pathlib import Path

from slu_stream.asr.aliases import Aliases
from slu_stream.asr.engine import Engine
from slu_stream.asr.lexicon import Lexicon
from slu_stream.asr.ngrams import Ngrams
from slu_stream.asr.overlay import takes_graph
from slu_stream.asr.spelling import Spelling
from slu_stream.asr.store import find_model
from slu_stream.bundle import Manifest
from slu_stream.slots import Slot
from slu_stream.streaming.prompts import Prompt


class Recognisers:
    def __init__(
        self,
        manifest: Manifest,
        ngrams: Ngrams,
        slots: Mapping[str, Slot],
        asr_model: Path | None,
        graph: bool | None,
    ) -> None:
        self._language = manifest.language
        self._folder = find_model(self._language, asr_model)
        self._lock = threading.Lock()
        self._general: Engine | None = None
        self._prompt_engine: Engine | None = None
        self._lexicon: Lexicon | None = None
        self._spelling: Spelling | None = None
        self._aliases, self._slots = Aliases(self._folder), manifest.slots
        self._prompts: dict[str, Prompt] = {}
        self.ngrams = ngrams
        wanted = manifest.graph if graph is None else graph
        self.has_domain_graph = wanted and takes_graph(self._folder)
        self.has_prompts = graph is not False and takes_graph(self._folder)
        self.fit(slots)

    def fit(self, slots: Mapping[str, Slot]) -> None:
        """Load the graph for these slots' values. Added ones that cannot be said are logged."""
        added = {
            name: Slot(values=slot.values[len(self._slots[name].values) :]) for name, slot in slots.items()
        }
        if any(slot.values for slot in added.values()) and (notice := self.spelling().notice((), added)):
            logging.getLogger("slu_stream").warning(notice)
        self._slots, self._prompts = slots, {}
        if self.has_domain_graph:
            kept = self._aliases if self._spelling else None  # or else its dictionary would stay in memory
            self.engine = Engine.for_domain(self._folder, self.ngrams, slots, self._language, kept)
            if any(slot.open and not slot.type for slot in slots.values()):
                self.general()  # now, since it may have to be compiled, and no turn can wait for that
        else:
            self.engine = self.general()

    def prompt_for(self, name: str | None) -> Prompt | None:
        """How to listen for a slot that is expected, if it has a type or is spelled."""
        if not (self.has_prompts and name and ((slot := self._slots[name]).type or slot.spelled)):
            return None
        if name not in self._prompts:
            self._prompts[name] = Prompt(
                name, slot, self._language, self.ngrams, self.prompt_engine(), self.lexicon
            )
        return self._prompts[name]

    def prompt_engine(self) -> Engine:
        """One serves every prompt and every caller's values. It is loaded on first use."""
        with self._lock:
            self._prompt_engine = self._prompt_engine or Engine.for_grammars(self._folder)
            return self._prompt_engine

    def lexicon(self) -> Lexicon:
        with self._lock:
            self._lexicon = self._lexicon or Lexicon(self._aliases.general)
            return self._lexicon

    def spelling(self) -> Spelling:
        with self._lock:
            self._spelling = self._spelling or Spelling(
                self._aliases.general.ids, self._language, self._aliases
            )
            return self._spelling

    def general(self) -> Engine:
        """The engine that can hear any word, loaded on first use."""
        with self._lock:
            self._general = self._general or (
                Engine.for_any_word(self._folder, self._language)
                if self.has_domain_graph
                else Engine.stock(self._folder)
            )
            return self._general
