"""What a listener asks of whatever understands its words: a bundle's `Understanding`, or a home."""

from collections.abc import Mapping, Sequence
from typing import Protocol

from slu_stream.bundle import Manifest
from slu_stream.frames import Frame, Hypothesis
from slu_stream.slots import Context, Slot
from slu_stream.values import Listing


class Understander(Protocol):
    language: str
    threshold: float
    manifest: Manifest

    @property
    def slots(self) -> Mapping[str, Slot]: ...

    def check(self, context: Context) -> None: ...

    def frames(
        self, hypotheses: Sequence[Hypothesis], context: Context, brief: bool = False
    ) -> list[Frame]: ...

    def choose(self, frames: Sequence[Frame], weights: Sequence[float]) -> Frame: ...

    def listings(self, name: str, context: Context) -> list[Listing]: ...
