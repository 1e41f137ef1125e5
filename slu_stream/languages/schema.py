"""What a language's folder must supply. Words and phrases are in spoken form, the commonest first."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

Phrase = tuple[str, ...]
Words = Mapping[str, str]
"""A gloss, to the phrases that mean it with `|` between them. The empty gloss marks carrier words."""


class SpokenForm(NamedTuple):
    """How the written language is said."""

    rules: Sequence[tuple[re.Pattern[str], Callable[..., list[str]]]]  # a match's groups, to each reading
    contextual: frozenset[str]  # tokens that depend on their neighbours
    in_context: Callable[[str, str, str], list[str]]  # (before, token, after), to what the first two become
    syntactic_words: Callable[[str], list[str]]  # a token, to the words that a written treebank has for it
    stem: Callable[[str], str]  # what a word shares with its plural


class ValueWords(NamedTuple):
    """What the value rules need to know."""

    numbers: Words  # read in every topic
    carriers: str  # skipped in every topic
    topics: Mapping[str, Words]  # these override both
    forms: Mapping[str, Mapping[str, int]]  # for each type, ways to say it and how common each is
    names: Mapping[str, str]  # words that the forms draw on, with `|` between them
    not_counted: frozenset[str]  # look like plural nouns after a number, but change it
    hundred_or_cent: frozenset[str]  # after a number, may be either
    between: tuple[str, str]  # the words before each end of a range
    until: frozenset[str]  # other words that stand between its two ends
    leading_bounds: (
        Words  # "after", "before", "start", "until", "since", "within", and "from" if it may be "of"
    )
    trailing_bounds: Words  # "start" and "until", as in "or later"
    lasting: frozenset[str]  # stand between a start and a length
    day_articles: frozenset[str]  # before a number, make it a day and not an hour
    articles: frozenset[str]  # may come before a listed value
    sounds: tuple[tuple[str, str], ...]  # patterns of spelling, and the sound of each
    written_number: str  # a pattern whose groups are the whole part and the decimals
    ordinal_endings: str
    month_first: frozenset[str]  # regions where 3/9 is the ninth of March
    either_order: frozenset[str]  # and those where it may be
    next_skips: bool  # "next Friday" is usually the one of next week, even when one comes sooner
    adjectives_follow: bool  # "vendredi prochain"
    twenties: bool  # sixty and eighty take the teens: "soixante-douze"


class Cues(NamedTuple):
    """The words with which people correct, refuse and give up."""

    repair: tuple[Phrase, ...]  # between a value and the one that replaces it
    negation: tuple[Phrase, ...]  # before a value that is not wanted
    cancel: tuple[Phrase, ...]
    fillers: tuple[Phrase, ...]
    rejection: tuple[Phrase, ...]  # after a value that is not wanted
    afterthought: tuple[Phrase, ...]  # after a value that replaces an earlier one
    no: frozenset[str]  # cues that may be a repair, a negation or an answer
    excluding: frozenset[str]  # first words of the negations that govern a noun, and a whole list of them
    negation_passes: frozenset[str]  # may stand between a negation and its value
    negatable: frozenset[str]  # after a negation, these take it for themselves: "don't forget"
    negatable_before: frozenset[str]  # and these, just before one: "why not"
    comparisons: frozenset[str]  # "no later than"
    prepositions: frozenset[str]
    determiners: frozenset[str]
    modifiers: frozenset[str]  # "no more sugar"
    having: frozenset[str]  # bring in what a thing comes with
    either: frozenset[str]  # carry a negation on to the next value
    both: frozenset[str]
    additions: frozenset[str]  # the next value joins the earlier ones
    politeness: frozenset[str]
    answering: frozenset[str]  # may surround a bare answer
    asking: frozenset[str]  # are no answer, even for an open slot
    directions: frozenset[str]  # may point an answer at another slot than the one asked for
    refusal: str  # a pattern for a negated verb, which is its last group
    only_in_company: frozenset[str]  # numbers and letters only next to others
    demonstratives: frozenset[str]  # end a cancel cue, but may start a noun phrase: "forget that meeting"
    any_of: frozenset[str]  # after one of these or of `all_of`, a word of `but` makes an exception
    all_of: frozenset[str]  # a request about all but one must not be taken for one about all
    but: frozenset[str]
    contrasting: frozenset[str]  # every match of `contrast` has one of these
    contrast: str  # a pattern for words that are no negation, but may rule out the value after them
    infinitive: str  # a pattern for a verb that a negation passes through, in the words up to the value
    before_period: tuple[Phrase, ...]  # show that a period of the day says when: "in the" morning
    shifts: frozenset[str]  # beside a date, these make it another: "last" Friday


class Phrases(NamedTuple):
    """Everyday wording that belongs to no domain."""

    openers: tuple[Phrase, ...]
    closers: tuple[Phrase, ...]
    asks_for: tuple[Phrase, ...]  # interchangeable before a thing
    asks_to: tuple[Phrase, ...]  # interchangeable before a verb
    asks_about: tuple[Phrase, ...]  # before a thing that is talked about, not asked for
    joiners: tuple[Phrase, ...]  # interchangeable before something wanted as well
    lead_ins: tuple[Phrase, ...]  # before an answer
    articles: frozenset[str]
    dangling: frozenset[str]  # words that promise more
    noise_words: frozenset[str]  # what a recogniser makes of a noise


class OrderWords(NamedTuple):
    """The words that hold a list of things and their details together, whatever the things are."""

    links: frozenset[str]  # bring in one more thing or value
    one: frozenset[str]  # articles that bring in one new thing
    some: frozenset[str]  # and those that do not say how much
    the: frozenset[str]  # and those that may point back
    of: frozenset[str]  # follows a measure: "two boxes of"
    about: frozenset[str]  # before the thing that a detail is for: "on" the first
    stand_ins: frozenset[str]  # for a noun: "a small one"
    last: frozenset[str]
    it: frozenset[str]  # pronouns for one thing
    those: frozenset[str]  # and for several
    every: frozenset[str]  # a detail is for more than one thing
    subjects: frozenset[str]  # start a clause
    reasons: frozenset[str]  # start a remark that may change nothing: "for" my son
    adding: frozenset[str]
    wanting: frozenset[str]
    small: frozenset[str]  # other words that change nothing here
    remarks: tuple[Phrase, ...]  # made of harmless words, but they ask or tell, and request nothing
    omitting: tuple[Phrase, ...]  # negations, besides those of `Cues`
    changing: tuple[Phrase, ...]  # before a thing that is to be otherwise
    degrees: tuple[tuple[Phrase, ...], ...]  # each the ways to ask for one amount: more, and less
    endings: tuple[Phrase, ...]  # say that the list is over
    before_item: tuple[Phrase, ...]  # the last four are what training puts around items and details
    before_detail: tuple[Phrase, ...]  # {} is the name of its slot
    before_refusal: tuple[Phrase, ...]
    after_detail: tuple[Phrase, ...]

    @property
    def glue(self) -> frozenset[str]:
        """All the single words."""
        return frozenset().union(*(words for words in self if isinstance(words, frozenset)))


class Links(NamedTuple):
    """The words with which people string requests together. A pattern is matched against spoken tokens."""

    joining: tuple[Phrase, ...]  # stand between two requests
    beside: tuple[Phrase, ...]  # may stand beside those, or before the first request, and add nothing
    too: tuple[Phrase, ...]  # within a later request, these add nothing
    pairing: tuple[Phrase, ...]  # and these within the first: "both" this and that
    likewise: tuple[Phrase, ...]  # open a request that is the one before, with a part changed
    determiners: frozenset[str]  # beyond those of `Cues`
    particles: frozenset[str]  # finish a verb, before or after its object
    inside: str  # the preposition that brings in a place which was said without one
    thing: str  # a pattern for the words that stand for a thing named earlier
    setting: str  # and for those that stand for its place or its day
    preamble: str  # for what only leads up to a request: "be a dear" and
    condition: str  # for the start of a clause that says when
    dependent: str  # for the start of any other clause that cannot stand alone
    consequence: str  # for a word that makes what came before it a reason
    governing: str  # for words that also bear on the verbs that follow: "did you" lock it and leave
    fresh: str  # for the start of a clause on which they do not bear


class VoskModel(NamedTuple):
    """The official small model."""

    name: str  # of the archive, and of the one folder in it
    sha256: str


@dataclass(frozen=True, eq=False)
class Language:
    code: str
    spoken: SpokenForm
    values: ValueWords
    cues: Cues
    phrases: Phrases
    orders: OrderWords
    links: Links
    categories: Mapping[str, str]  # a word, to a class such as "weekday"; trained bundles depend on these
    vosk: VoskModel
    confusable: Mapping[int, int | None]  # for `str.translate`: letters easily mistaken by ear share a symbol


def numbered(gloss: str, names: str, first: int = 0, step: int = 1) -> dict[str, str]:
    """Glosses for a series of words with commas between them.

    >>> numbered("M{}", "january|jan, february", 1)
    {'M1': 'january|jan', 'M2': 'february'}
    """
    return {gloss.format(first + step * index): name for index, name in enumerate(names.split(", "))}


def fractions(numbers: Words, one: str, of: str) -> dict[str, str]:
    """Glosses for "a fifth" and "fifths", from the ordinals, perhaps with words that lead on to a unit.

    >>> fractions({"5": "five", "5 th": "fifth"}, "a", "of")
    {'_ 1 /5': 'a fifth|a fifth of', '/5': 'fifths|fifths of'}
    """
    found, tails = {}, ["", *(f" {words}" for words in of.split("|"))]
    for gloss, names in numbers.items():
        if gloss.endswith(" th") and (number := int(gloss.split()[0])) > 2:
            name = names.partition("|")[0]
            found[f"_ 1 /{number}"] = "|".join(f"{a} {name}{tail}" for a in one.split("|") for tail in tails)
            found[f"/{number}"] = "|".join(f"{name}s{tail}" for tail in tails)
    return found


def usual(names: str) -> str:
    """The first way to say each word of such a series."""
    return "|".join(name.partition("|")[0] for name in names.split(", "))


def word_set(words: str) -> frozenset[str]:
    return frozenset(words.split())


def phrase_list(text: str) -> tuple[Phrase, ...]:
    return tuple(tuple(phrase.split()) for phrase in text.split(","))


def by_word(classes: Mapping[str, str]) -> dict[str, str]:
    return {word: name for name, words in classes.items() for word in words.split()}
