"""The model-written sentences in recipes/sentences, and the lessons that the encoder is given from them.

A group is one request. Its first line has plain wordings, with slot values in brackets, under `do`, `ask`
or `tell`. Each further line has sentences of one kind: see KINDS. A line `set` starts groups that are
different requests about one thing. wrappings.tsv has words that may stand around any request.
"""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from random import Random
from typing import NamedTuple

from slu_stream.languages import language, tokenise

SENTENCES = Path(__file__).parent / "sentences"
_OWN_ACTS = {"do": "request", "ask": "question", "tell": "statement"}
_PLAIN = tuple(_OWN_ACTS.values())
KINDS = {  # the acts that a sentence of each kind may be; none means the group's own
    "same": (),  # the same request in other words
    "fixed": (),  # starts as another request, and is corrected to this one
    "other": _PLAIN,  # another request in nearly the same words
    "detail": (*_PLAIN, "deferred"),  # with a word that changes the request
    "away": _PLAIN,  # starts as this request, and is corrected to another
    "question": ("question",),
    "statement": ("statement",),
    "later": ("deferred",),
    "back": ("retracted",),
    "not": ("negated",),
    "two": ("several",),
}
_RIGHT = ("plain", "same", "fixed")


class Said(NamedTuple):
    text: str  # in spoken form
    kind: str
    acts: tuple[str, ...]
    tags: Sequence[int] = ()  # of each token, where its slots are known


@dataclass(eq=False)
class Group:
    topic: str
    act: str
    values: list[str]
    lines: dict[str, list[str]] = field(default_factory=dict)  # by kind, and `plain` for the first line
    siblings: list["Group"] = field(default_factory=list)  # the other requests of its set

    @property
    def is_whole(self) -> bool:
        return "plain" in self.lines and "same" in self.lines

    @property
    def others(self) -> list[str]:
        near = [text for other in self.siblings for text in other.lines["plain"] + other.lines["same"]]
        return self.lines.get("other", []) + near

    def said(self, text: str, kind: str) -> Said:
        own = (self.act,) if self.act != "statement" or kind == "plain" else ("statement", "request")
        return Said(text, kind, KINDS.get(kind) or own)


def read_groups(lang: str, without: Collection[str] = ()) -> list[Group]:
    """A language's groups, less any sentence whose spoken form is in `without`."""
    groups: list[Group] = []
    for path in sorted((SENTENCES / lang).glob("*.txt")):
        sets: list[list[Group]] = []
        for line in filter(str.strip, path.read_text("utf-8").splitlines()):
            kind, _, rest = line.partition(": ")
            if kind == "set":
                sets.append([])
                continue
            if kind in _OWN_ACTS:
                values = dict.fromkeys(spoken(value, lang) for value in re.findall(r"\[(.+?)\]", rest))
                groups.append(Group(f"{lang}/{path.stem}", _OWN_ACTS[kind], list(values)))
                kind = "plain"
                if sets:
                    sets[-1].append(groups[-1])
            elif kind not in KINDS:
                raise ValueError(f"{path}: unknown kind of line {kind!r}")
            texts = [spoken(re.sub(r"[][]", "", text), lang) for text in rest.split("|")]
            if texts := [text for text in texts if text and text not in without]:
                groups[-1].lines.setdefault(kind, []).extend(texts)
        for siblings in sets:
            for group in siblings:
                group.siblings = [other for other in siblings if other is not group and other.is_whole]
    return [group for group in groups if group.is_whole]


def spoken(text: str, lang: str) -> str:
    return " ".join(tokenise(text, lang))


def wrappings(groups: Sequence[Group], lang: str) -> dict[str, list[tuple[str, str]]]:
    """For each kind, the words before and after a plain wording that make a sentence of that kind."""
    found: defaultdict[str, set[tuple[str, str]]] = defaultdict(set)
    for line in (SENTENCES / lang / "wrappings.tsv").read_text("utf-8").splitlines():
        kind, _, words = line.partition("\t")
        before, _, after = words.partition("...")
        found[kind].add((spoken(before, lang), spoken(after, lang)))
    for group in groups:
        wordings = sorted(group.lines["plain"], key=len, reverse=True)
        for kind, texts in group.lines.items():
            for text in texts if kind not in _RIGHT else ():
                for wording in wordings + group.lines["same"]:
                    before, inside, after = f" {text} ".partition(f" {wording} ")
                    if inside:
                        if (before or after) and not any(value in before + after for value in group.values):
                            found[kind].add((before.strip(), after.strip()))
                        break
    return {kind: sorted(pairs) for kind, pairs in found.items()}


class Lesson(NamedTuple):
    """Sentences, and pairs of them by index: (sentence, reference, whether they make the same request)."""

    group: Group
    sentences: list[Said]
    pairs: list[tuple[int, int, bool]]
    right: list[int]  # the sentences that make the group's own request


class Lessons:
    def __init__(self, groups: Sequence[Group], lang: str) -> None:
        self._phrases, self._cues = language(lang).phrases, language(lang).cues
        self._wrappings = wrappings(groups, lang)
        self.asides = self._wrappings["same"]
        self._values = sorted({value for group in groups for value in group.values})
        self._topics: defaultdict[str, list[Group]] = defaultdict(list)
        for group in groups:
            self._topics[group.topic].append(group)
        self._groups = groups

    def neighbours(self, rng: Random, count: int) -> list[Group]:
        """Groups of one set, or else of one topic."""
        first = rng.choice(self._groups)
        near = first.siblings or [group for group in self._topics[first.topic] if group is not first]
        return [first, *rng.sample(near, min(count - 1, len(near)))]

    def lesson(self, group: Group, rng: Random) -> Lesson:
        lines = group.lines

        def some(kinds: Sequence[str], count: int) -> list[Said]:
            pool = [group.said(text, kind) for kind in kinds for text in lines.get(kind, ())]
            return rng.sample(pool, min(count, len(pool)))

        references, rivals = some(["plain"], 2), some(["other"], 2) + some(["detail"], 2)
        heard = some(["same"], 4) + some(["fixed", "away"], 1) + some(["question", "statement"], 1)
        heard += some(["later", "back", "not", "two", "question", "statement"], 1)
        heard += rng.sample(made := list(self._made_up(group, rng)), min(4, len(made)))
        heard = [self.loosened(said, rng) for said in heard]
        sentences = references + rivals + heard
        right = [at for at, said in enumerate(sentences) if said.kind in _RIGHT]
        wrong = [at for at in range(len(sentences)) if at not in right]
        pairs = [(at, to, at in right) for at in right + wrong for to in range(len(references)) if at != to]
        # Any wording may be a domain's example, and a rival may be what the domain does.
        natural = len(references) + len(rivals)
        pairs += [(at, natural, at in right) for at in rng.choices(right + wrong, k=6) if at != natural]
        for rival in range(len(references), natural):
            pairs += [(at, rival, False) for at in rng.sample(right, 1)]
        for kept in rng.sample(wrong, min(2, len(wrong))):
            if sentences[kept].kind in ("other", "detail", "later", "question", "statement", "not"):
                pairs.append((len(sentences), kept, True))
                sentences.append(self.loosened(sentences[kept], rng, 3))
        if group.values:
            changed, is_same = self._restated(references[0].text, rng.choice(group.values), rng)
            if changed and changed != references[0].text:
                holding = [at for at in right if all(v in sentences[at].text for v in group.values)]
                pairs += [(at, len(sentences), is_same) for at in rng.sample(holding, min(2, len(holding)))]
                sentences.append(Said(changed, "restated", _PLAIN))
            if rng.random() < 0.3:
                old, new = f" {rng.choice(group.values)} ", f" {rng.choice(self._values)} "
                sentences = [s._replace(text=f" {s.text} ".replace(old, new).strip()) for s in sentences]
        return Lesson(group, sentences, pairs, right)

    def _restated(self, text: str, value: str, rng: Random) -> tuple[str, bool]:
        """A wording whose value was missed, or had no blank and was put at the end."""
        before, found, after = f" {text} ".partition(f" {value} ")
        if not found:
            return "", False
        words, introduced = before.split(), []
        while words and words[-1] in self._cues.prepositions | self._cues.determiners and rng.random() < 0.8:
            introduced.insert(0, words.pop())
        moved = bool(after.strip()) and rng.random() < 0.35
        return " ".join([*words, *after.split(), *([*introduced, value] if moved else [])]), moved

    def _made_up(self, group: Group, rng: Random) -> Iterator[Said]:
        """The group's wordings inside other groups' sentences, and corrected to and from its rivals."""
        lines = group.lines

        def wording() -> str:
            return rng.choice(lines[rng.choice(("plain", "same"))])

        yield self.wrapped(group.said(rng.choice(lines["plain"]), "same"), "same", rng)
        yield self.wrapped(group.said(wording(), "same"), "same", rng)
        for kind in rng.sample(["later", "back", "back", "two", "detail"], 2):
            yield self.wrapped(group.said(wording(), "same"), kind, rng)
        if group.act == "request":
            if "polite" in self._wrappings:
                before, after = rng.choice(self._wrappings["polite"])
                yield group.said(f"{before} {rng.choice(lines['plain'])} {after}".strip(), "same")
            kind = rng.choice(("question", "statement", "not", "later"))
            before, after = rng.choice(self._wrappings[kind])
            yield group.said(f"{before} {rng.choice(lines['plain'])} {after}".strip(), kind)
        if others := group.others:
            kind = rng.choice(("fixed", "away"))
            first, last = [rng.choice(others), wording()][:: 1 if kind == "fixed" else -1]
            start = first.split()[: rng.choice((2, 3, 99, 99))]
            yield group.said(" ".join([*start, *self._repair(rng), last]), kind)
        if group.values:
            value, slip = f" {rng.choice(group.values)} ", rng.choice(self._values)
            corrected = f" {wording()} ".replace(value, " ".join(["", slip, *self._repair(rng)]) + value, 1)
            yield group.said(corrected.strip(), "fixed")
            # A value that the tagger took for a listed one, or passed over.
            other = rng.choice([f" {slip.split()[0]}{value}", f" {slip} "])
            if value in (text := f" {wording()} ") and other != value:
                yield group.said(text.replace(value, other, 1).strip(), "detail")
        if rng.random() < 0.3:
            second = rng.choice(rng.choice(self._topics[group.topic]).lines["plain"])
            if second not in lines["plain"]:
                yield group.said(f"{wording()} {rng.choice(sorted(self._cues.both))} {second}", "two")

    def _repair(self, rng: Random) -> Sequence[str]:
        return self._cues.repair[min(int(rng.expovariate(0.25)), len(self._cues.repair) - 1)]

    def wrapped(self, said: Said, kind: str, rng: Random) -> Said:
        """A sentence with words of some kind around it."""
        before, after = rng.choice(self._wrappings[kind])
        while kind != "same" and before and (after or kind != "later"):
            before, after = rng.choice(self._wrappings[kind])
        if kind == "back" and rng.random() < 0.25:
            after = " ".join([*rng.choice([(), self._repair(rng)]), *rng.choice(self._cues.cancel)])
        text = f"{before} {said.text} {after}".strip()
        return said._replace(text=text) if kind == "same" else Said(text, kind, KINDS[kind])

    def loosened(self, said: Said, rng: Random, strength: float = 1) -> Said:
        """With what changes nothing: courtesies, fillers, a restart, an article or a plural misheard."""
        words = (self.wrapped(said, "same", rng) if rng.random() < 0.06 * strength else said).text.split()
        articles = [at for at, word in enumerate(words) if word in self._phrases.articles]
        if articles and len(words) > 2 and rng.random() < 0.12 * strength:
            at = rng.choice(articles)
            words[at : at + 1] = rng.choice(([], [], [self._common_article(rng)]))
        if rng.random() < 0.05 * strength and len(word := words[at := rng.randrange(len(words))]) > 4:
            words[at] = word[:-1] if word.endswith("s") else word + "s"
        if rng.random() < 0.04 * strength:
            words[:0] = words[: rng.randint(1, 3)]
        if rng.random() < 0.08 * strength:
            at = rng.randint(0, len(words))
            words[at:at] = rng.choice(self._cues.fillers)
        if rng.random() < 0.12 * strength:
            words[:0] = rng.choice(self._phrases.openers)
        if rng.random() < 0.12 * strength:
            words += rng.choice(self._phrases.closers)
        return said._replace(text=" ".join(words))

    def _common_article(self, rng: Random) -> str:
        return rng.choice(sorted(self._phrases.articles, key=lambda article: (len(article), article))[:5])
