"""The words between two parts of a list, and what they do to the second."""

from collections.abc import Collection
from functools import cache

from slu_stream.languages import language
from slu_stream.languages.schema import Phrase
from slu_stream.understanding.analysis import Utterance
from slu_stream.understanding.items.catalogue import Catalogue
from slu_stream.understanding.outline import Cue, CueTable, cue_table, fillers, is_punctuated, scan_for
from slu_stream.values import parse
from slu_stream.values.gloss import sounds_like_a_digit


@cache
def _cues(lang: str) -> CueTable:
    cues, phrases, words = language(lang).cues, language(lang).phrases, language(lang).orders
    return cue_table(
        {
            "repair": cues.repair,
            "negation": cues.negation + words.omitting,
            "cancel": cues.cancel,
            "afterthought": cues.afterthought,
            "changing": words.changing,
            "closer": phrases.closers,
            "ending": words.endings,
        }
    )


@cache
def set_phrases(lang: str) -> CueTable:
    phrases, words = language(lang).phrases, language(lang).orders
    return cue_table(
        {
            "asking": phrases.asks_for + phrases.asks_to,
            "courtesy": phrases.openers + phrases.closers + words.endings,
            "remark": words.remarks,
        }
    )


class Gap:
    def __init__(
        self, utterance: Utterance, start: int, end: int, catalogue: Catalogue, is_literal: bool
    ) -> None:
        """In a sentence that the domain file spells out, no word is a cue."""
        self.start, self.end, self._tokens, self._catalogue = start, end, utterance.tokens, catalogue
        self.places = [at for at in range(start, end) if self._tokens[at] not in fillers(utterance.lang)]
        self.said = [self._tokens[at] for at in self.places]
        self.is_punctuated = any(is_punctuated(utterance, at) for at in range(start, end + 1))
        self.article: str | None = None  # "one", "some" or "the"
        self.opener, self.ordinal = end, 0  # where the article is; and 1 for "the first", -1 for "the last"
        self._find_article()
        self.cues = [] if is_literal else list(scan_for(_cues(utterance.lang), self._tokens, start, end))
        self.negation = self._negation(utterance)
        repairs = [cue for cue in self.cues if cue is not self.negation and self._repairs(cue)]
        self.repair = repairs[-1] if repairs else None
        self.changes = any((self._tokens[cue.start],) in catalogue.words.changing for cue in self.cues)
        # "And make it thin" may only add a detail.
        self.corrects = any(self._tokens[cue.start] not in catalogue.words.wanting for cue in repairs)

    def has(self, words: Collection[str], after: int = 0) -> bool:
        return any(self._tokens[at] in words for at in self.places if at >= after)

    def cue(self, kind: str) -> Cue | None:
        return next((cue for cue in self.cues if kind in cue.kinds), None)

    @property
    def is_linked(self) -> bool:
        return self.has(self._catalogue.words.links)

    @property
    def starts_clause(self) -> bool:
        words, cues = self._catalogue.words, self._catalogue.cues
        verbs = words.subjects | words.wanting | (words.adding - cues.having) | cues.but
        return bool(self.repair or self.negation) or self.has(verbs)

    @property
    def is_tight(self) -> bool:
        """Whether both sides may be in one noun phrase: "large [order of] fries", "two [of the] cokes"."""
        catalogue, said = self._catalogue, self.said
        if self.article == "the" and len(said) == 2 and said[0] in catalogue.words.of:
            return True
        return not self.cues and all(
            word in catalogue.words.of or word in catalogue.cues.modifiers or catalogue.is_content(word)
            for word in said
        )

    @property
    def is_about(self) -> bool:
        """Whether it says which thing some details are for: "on the"."""
        before = [self._tokens[at] for at in self.places if at < self.opener]
        words = self._catalogue.words
        while before and (before[-1] in words.every or before[-1] in words.of):
            before.pop()
        return self.article == "the" and bool(before) and before[-1] in words.about

    @property
    def is_about_all(self) -> bool:
        """Whether it starts by saying that the last details are for several things: "on both"."""
        words = self._catalogue.words
        return len(self.said) > 1 and self.said[0] in words.about and self.said[1] in words.every

    @property
    def hides_a_number(self) -> bool:
        """Whether it ends in a word that was likelier a number: "I'd like to [a]", unlike "I'll go for a"."""
        lang = self._catalogue.lang
        *before, last = ["", *(self._tokens[at] for at in self.places if at < self.opener)]
        asks = (tuple(before[-len(phrase) :]) == phrase for phrase in language(lang).phrases.asks_for)
        return sounds_like_a_digit(last, lang) and (not self.article or (self.article == "one" and any(asks)))

    def _find_article(self) -> None:
        catalogue, words = self._catalogue, self._catalogue.words
        ordinal = 0
        for at in reversed(self.places):
            token = self._tokens[at]
            if article := next((n for n in ("one", "some", "the") if token in getattr(words, n)), None):
                self.article, self.opener, self.ordinal = article, at, ordinal if article == "the" else 0
                return
            place = -1 if token in words.last else parse("ordinal", token, catalogue.lang)
            if place and parse("number", token, catalogue.lang) is None:
                ordinal = place
            elif token not in words.of and not catalogue.is_content(token):
                return

    def _repairs(self, cue: Cue) -> bool:
        """A word for changing is a repair before a pronoun: "make them large"."""
        if "changing" not in cue.kinds:
            return "repair" in cue.kinds
        words = self._catalogue.words
        return cue.end < self.end and self._tokens[cue.end] in words.it | words.those | words.every

    def _negation(self, utterance: Utterance) -> Cue | None:
        """The cue that negates what follows. "No" is a repair before a new phrase or a comma."""
        cues, words, tokens = self._catalogue.cues, self._catalogue.words, self._tokens
        found = [
            cue
            for cue in self.cues
            if "negation" in cue.kinds
            or ((tokens[cue.start],) in words.omitting and tokens[cue.start - 1] in cues.but)
        ]
        if not found or self.end == len(tokens):
            return None
        cue = found[-1]
        between = {tokens[at] for at in self.places if at >= cue.end}
        if any(is_punctuated(utterance, at) for at in range(cue.end, self.end + 1)):
            return None
        if tokens[cue.start] in cues.no and cue.end == cue.start + 1:
            return None if between or self.article else cue
        if "cancel" in cue.kinds and self.article != "the":
            return None
        is_doubled = any(tokens[other.start] not in cues.no for other in found[:-1])
        stops = words.links | cues.negatable | cues.but | words.subjects
        is_direct = all(word in self._catalogue.glue or self._catalogue.is_content(word) for word in between)
        is_free = cue.start == 0 or tokens[cue.start - 1] not in cues.negatable_before
        return cue if is_direct and is_free and not is_doubled and stops.isdisjoint(between) else None


def phrase_at(tokens: list[str], start: int, lang: str) -> Phrase:
    """The set phrase that starts here, if one does."""
    cue = next(scan_for(set_phrases(lang), tokens, start, min(start + 8, len(tokens))), None)
    return tuple(tokens[start : cue.end]) if cue and cue.start == start else ()
