"""A bundle's Vosk engines, shared by all its listeners, which reach Vosk through nothing else."""

import threading
from collections.abc import Mapping
from pathlib import Path

from slu_stream.asr.engine import Engine
from slu_stream.asr.ngrams import Ngrams
from slu_stream.asr.overlay import takes_graph
from slu_stream.asr.store import find_model
from slu_stream.bundle import NGRAMS, Bundle
from slu_stream.slots import Context, Slot


class Recognisers:
    def __init__(
        self, bundle: Bundle, slots: Mapping[str, Slot], asr_model: Path | None, graph: bool | None
    ) -> None:
        self._language = bundle.manifest.language
        self._folder = find_model(self._language, asr_model)
        self._lock = threading.Lock()
        self._general: Engine | None = None
        self.ngrams = Ngrams(**bundle.json(NGRAMS))
        wanted = bundle.manifest.graph if graph is None else graph
        self.has_domain_graph = wanted and takes_graph(self._folder)
        self.fit(slots)

    def fit(self, slots: Mapping[str, Slot]) -> None:
        """Load the graph for these slots' values."""
        if self.has_domain_graph:
            self._engine = Engine.for_domain(self._folder, self.ngrams, slots, self._language)
        else:
            self._engine = self.general()

    def engine_for(self, context: Context) -> Engine:
        """The engine that should hear a turn in this context. A listener asks between turns."""
        return self._engine

    def general(self) -> Engine:
        """The engine with Vosk's own graph, loaded on first use."""
        with self._lock:
            self._general = self._general or Engine.stock(self._folder)
            return self._general
