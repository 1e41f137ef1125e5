"""A simulated recogniser: errors and confidences learned from real transcripts, or made up from sound."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from functools import cache
from random import Random

from rapidfuzz import process
from rapidfuzz.distance import Indel, Levenshtein

from slu_stream.languages import language
from slu_stream.training.language import load_pack
from slu_stream.training.samples import Sample, follow

Heard = tuple[Sequence[str], Sequence[float | None]]  # tokens and their confidences

_LONGEST = 3  # tokens in one learned confusion
_VOCABULARY = 9000


class SimulatedRecogniser:
    def __init__(self, lang: str, train: Sequence[Sample], pairs: Iterable[tuple[Sample, Sample]]) -> None:
        """`pairs` are sentences as they were said and as a real recogniser heard them."""
        own = sorted({token for sample in train for token in sample.tokens})
        self._noise_words = sorted(language(lang).phrases.noise_words)
        self._confusable = language(lang).confusable
        self._vocabularies = [
            (words, list(map(self._sound, words))) for words in (load_pack(lang).words[:_VOCABULARY], own)
        ]
        self._alike = cache(self._sound_alikes)
        self._confusions: defaultdict[tuple[str, ...], list[Heard]] = defaultdict(list)
        self._chances: Counter[tuple[str, ...]] = Counter()
        self._right: list[float | None] = []
        self._wrong: list[float | None] = []
        for said, heard in pairs:
            self._learn(said.tokens, heard.tokens, heard.confidences or [None] * len(heard.tokens))

    def _learn(self, said: Sequence[str], heard: Sequence[str], confidences: Sequence[float | None]) -> None:
        sizes = range(1, _LONGEST + 1)
        self._chances.update(tuple(said[at : at + n]) for n in sizes for at in range(len(said) - n + 1))
        said_at = heard_at = 0
        for block in Levenshtein.editops(said, heard).as_matching_blocks():
            lost, wrong = tuple(said[said_at : block.a]), slice(heard_at, block.b)
            if 0 < len(lost) <= _LONGEST and block.b - heard_at <= len(lost) + 2:
                self._confusions[lost].append((heard[wrong], confidences[wrong]))
            self._wrong += confidences[wrong]
            self._right += confidences[block.b : block.b + block.size]
            said_at, heard_at = block.a + block.size, block.b + block.size

    def _sound(self, word: str) -> str:
        """A word's spelling followed by its rough sound, so that both count towards likeness."""
        return word + " " + word.replace("ph", "f").translate(self._confusable).replace("aa", "a")

    def _sound_alikes(self, piece: str, fitted: bool) -> list[str]:
        words, sounds = self._vocabularies[fitted]
        best = process.extract(self._sound(piece), sounds, scorer=Indel.normalized_similarity, limit=6)
        return [words[index] for _, _, index in best]

    def _confidence(self, right: bool, rng: Random) -> float | None:
        if learned := (self._right if right else self._wrong):
            return rng.choice(learned)
        if right:
            return 1.0 if rng.random() < 0.88 else 1 - 0.55 * rng.random() ** 1.5
        return 1.0 if rng.random() < 0.25 else rng.uniform(0.25, 0.95)

    def hear(self, sample: Sample, rng: Random) -> Sample:
        """`sample` as it might be heard, by Vosk's general graph or the domain's, in quiet or in noise."""
        fitted, harshness = rng.random() < 0.35, rng.choice((0.3, 1, 1, 2))
        tokens: list[str] = []
        confidences: list[float | None] = []
        owners: list[float] = []  # an inserted token lies between two said ones
        errors: list[bool] = []
        at = 0
        while at < len(sample.tokens):
            size, (heard, sureness) = self._step(sample.tokens[at : at + _LONGEST], fitted, harshness, rng)
            tokens += heard
            confidences += sureness
            owners += [at + index * size // len(heard) for index in range(len(heard))] if size else [at - 0.5]
            errors += [token not in sample.tokens[at : at + size] for token in heard]
            at += size
        if not tokens:
            return sample
        known = confidences if rng.random() < 0.75 else None
        spans = follow(sample.spans, owners)
        return Sample(tokens, spans, sample.intent, known, None, errors, sample.in_domain, sample.hinted)

    def _step(self, ahead: Sequence[str], fitted: bool, harshness: float, rng: Random) -> tuple[int, Heard]:
        """How many of the tokens `ahead` are used up, and what is heard in their place."""
        if self._confusions and not fitted:
            for size in range(len(ahead), 0, -1):
                known = self._confusions.get(phrase := tuple(ahead[:size]))
                if known and rng.random() < harshness * 0.7 * len(known) / (self._chances[phrase] + 2):
                    return size, rng.choice(known)
        if rng.random() >= harshness * (0.04 if self._confusions else 0.06):
            return 1, (ahead[:1], [self._confidence(True, rng)])
        kind = rng.random()
        if kind < 0.1:
            return 0, ([rng.choice(self._noise_words)], [self._confidence(False, rng)])
        if kind < (0.35 if len(ahead[0]) < 4 else 0.13):
            return 1, ((), ())
        size = 2 if kind > 0.85 and len(ahead) > 1 else 1
        sound = "".join(ahead[:size])
        count = min(rng.choice((1, 1, 2, size + 1)), max(len(sound) // 3, 1))
        pieces = [
            sound[index * len(sound) // count : (index + 1) * len(sound) // count] for index in range(count)
        ]
        heard = [rng.choice(self._alike(piece, fitted)) for piece in pieces]
        return size, (heard, [self._confidence(token in ahead[:size], rng) for token in heard])
