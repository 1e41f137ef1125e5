"""What a string of digits or letters must look like: its slot's `length`, `pattern`, `min` and `max`."""

import math
import string
from dataclasses import dataclass
from functools import lru_cache
from random import Random

from slu_stream.errors import SluError
from slu_stream.slots import Slot
from slu_stream.values.patterns import SYMBOLS, Pattern

ALPHABETS = {"digits": string.digits, "letters": string.ascii_uppercase, "code": SYMBOLS}
"""The types whose values are said a symbol at a time."""

_ATTEMPTS = 2000
_pattern = lru_cache(maxsize=256)(Pattern)


@dataclass(frozen=True, slots=True)
class Shape:
    alphabet: str
    lengths: tuple[int, ...] = ()
    pattern: Pattern | None = None
    low: float = 0
    high: float = math.inf

    @classmethod
    def of(cls, slot: Slot) -> "Shape | None":
        """None for a slot that declares none."""
        low, high = (slot.min, slot.max) if slot.type == "digits" else (None, None)
        if slot.type not in ALPHABETS or not (slot.length or slot.pattern or low or high is not None):
            return None
        pattern = _pattern(slot.pattern) if slot.pattern else None
        return cls(ALPHABETS[slot.type], slot.length, pattern, low or 0, math.inf if high is None else high)

    def fits(self, value: str) -> bool:
        value = value.removeprefix("+")
        return (
            (not self.lengths or len(value) in self.lengths)
            and (not self.pattern or self.pattern.fits(value))
            and (not value.isdigit() or self.low <= int(value) <= self.high)
        )

    def may_grow(self, value: str) -> bool:
        """Whether a longer value may begin so."""
        value = value.removeprefix("+")
        return (
            (not self.lengths or len(value) < max(self.lengths))
            and (not self.pattern or self.pattern.may_grow(value))
            and (not value.isdigit() or int(value) * 10 <= self.high)
        )

    def sample(self, rng: Random) -> str:
        for _ in range(_ATTEMPTS):
            if self.pattern:
                value = self.pattern.sample(self.alphabet, rng)
            elif self.low > 0 or self.high < math.inf:
                low = max(math.ceil(self.low), 0)
                number = rng.randint(low, max(low, int(min(self.high, 10**6 + low * 100))))
                value = str(number).zfill(rng.choice(self.lengths or (0,)))
            else:
                value = "".join(rng.choices(self.alphabet, k=rng.choice(self.lengths)))
            if value and set(value) <= set(self.alphabet) and self.fits(value):
                return value
        raise SluError("no value of the type fits its length, pattern, min and max together")
