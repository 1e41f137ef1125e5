"""A bundle's recognisers, loaded on first use and shared by all its listeners."""

import threading
from collections.abc import Mapping
from functools import cached_property
from pathlib import Path

from slu_stream.asr.engine import Engine
from slu_stream.asr.ngrams import Ngrams
from slu_stream.asr.overlay import takes_graph
from slu_stream.asr.store import find_model
from slu_stream.bundle import NGRAMS, Bundle
from slu_stream.slots import Slot


class Recognition:
    def __init__(
        self, bundle: Bundle, slots: Mapping[str, Slot], asr_model: Path | None, graph: bool | None
    ) -> None:
        self._language = bundle.manifest.language
        self._folder = find_model(self._language, asr_model)
        self._lock = threading.Lock()
        self._stock: Engine | None = None
        self.ngrams = Ngrams(**bundle.json(NGRAMS))
        self.narrow = (bundle.manifest.graph if graph is None else graph) and takes_graph(self._folder)
        self.fit(slots)

    def fit(self, slots: Mapping[str, Slot]) -> None:
        """Load the graph for these slots' values. Listeners take it up between turns."""
        self.engine = (
            Engine.for_domain(self._folder, self.ngrams, slots, self._language)
            if self.narrow
            else self.stock()
        )

    def stock(self) -> Engine:
        with self._lock:
            self._stock = self._stock or Engine.stock(self._folder)
            return self._stock

    @cached_property
    def own_words(self) -> frozenset[str]:
        """The words of the domain's sentences, outside slots."""
        return frozenset(self.ngrams.followers[()])
