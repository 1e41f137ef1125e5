"""What is wrong with a meaning's values, and with the request as a whole."""

from collections.abc import Iterator
from functools import lru_cache

from slu_stream.bundle import Manifest
from slu_stream.frames import Doubt
from slu_stream.languages import has_unheard, language
from slu_stream.understanding.analysis import Analysis, Fill, Meaning, Utterance
from slu_stream.understanding.hours import clock_times
from slu_stream.understanding.negation import negated_verb
from slu_stream.values import SAID_AT, parse

UNHEARD = Doubt("unheard_word", None, "the recogniser marked a word that it could not make out")
_ALIKE = 0.75  # the share of an intent's slots that another has, to be like it where there are no domains
_PLAINLY_SAME = 3.0  # log odds, as for "I don't want it on" and "turn it off"
_ABBREVIATED = 4  # letters; "sun" and "sat" are other words too
_FAULTS = {
    "invalid_value": "names a value that cannot exist, or that the slot does not allow",
    "incomplete_value": "is only the beginning of a value",
    "unknown_value": "is no value of the slot",
    "ambiguous_value": "has several readings, and nothing favours one",
}


def doubt_values(meaning: Meaning) -> None:
    """These also lower the confidence, as signs that the words or their tags are wrong."""
    for fill in (*meaning.fills, *meaning.joined):
        if fill.fault and not fill.reason:
            meaning.doubt(fill.fault, fill, f'"{fill.text}" {_FAULTS[fill.fault]}')


def request_doubts(analysis: Analysis, manifest: Manifest) -> Iterator[Doubt]:
    """Why an application cannot act on the first meaning, even if it is just what was said."""
    meaning, utterance = analysis.meanings[0], analysis.utterance
    prediction, concepts, intent = meaning.prediction, meaning.concepts, meaning.prediction.intent or ""
    if has_unheard(analysis.hypothesis.text):
        yield UNHEARD
    for fill in concepts:
        if fill.readings and clock_times(fill.value):
            yield Doubt("ambiguous_value", fill.name, f'"{fill.text}" may be in either half of the day')
        elif fill.value is None and not fill.fault and not (fill.dated and utterance.now is None):
            yield Doubt("unknown_value", fill.name, f'"{fill.text}" {_FAULTS["unknown_value"]}')
    if (allowed := analysis.context.intents) is not None and intent and intent not in allowed:
        yield Doubt("unexpected_intent", None, f"the context does not allow {intent} in this turn")
    if (required := manifest.required.get(intent)) and (analysis.context.expect is None or not meaning.fills):
        filled = {fill.name for fill in concepts}
        because = f"every template of {intent} has this slot"
        yield from (Doubt("missing", slot, because) for slot in required if slot not in filled)
    if prediction.literal:
        return
    cues, last = language(utterance.lang).cues, utterance.tokens[-1]
    if (last in cues.having or last in cues.both) and not (
        meaning.fills and meaning.fills[-1].end == len(utterance.tokens)
    ):
        yield Doubt("unfinished", None, f'the turn ends in "{last}"')
    if not meaning.fills and language(utterance.lang).phrases.noise_words.issuperset(utterance.tokens):
        yield Doubt("no_words", None, "these words are what a recogniser makes of a noise")
    if (used := manifest.uses.get(intent)) is not None:
        for fill in concepts:
            if fill.name not in used and not _may_be_unseen(fill, intent, manifest):
                yield Doubt("foreign", fill.name, f"no training sentence of {intent} has this slot")
    # "I don't want Monday, Tuesday" refuses one value; "don't cancel" refuses the request itself.
    verb = negated_verb(utterance.tokens, prediction.mentions, utterance.lang)
    if meaning.comparison and meaning.comparison.fit.likeness > _PLAINLY_SAME:
        return
    if verb and not (meaning.withdrawn and concepts) and verb not in manifest.refusals.get(intent, ()):
        yield Doubt("negated_request", None, f'"{verb}" is negated, as in no training sentence of {intent}')


def stray_days(utterance: Utterance, meaning: Meaning) -> Iterator[Doubt]:
    """For bundles that compare no wordings: another day than today is named, and no concept holds it."""
    for at, token in enumerate(utterance.tokens):
        if _is_other_day(token, utterance.lang) and not any(f.start <= at < f.end for f in meaning.fills):
            yield Doubt("unexplained_words", None, f'"{token}" is in no concept')


@lru_cache(maxsize=1 << 14)
def _is_other_day(token: str, lang: str) -> bool:
    day = parse("date", token, lang, SAID_AT) if len(token) > _ABBREVIATED else None
    if day in (None, SAID_AT.date().isoformat()):
        return False
    return parse("ordinal", token, lang) is None and parse("number", token, lang) is None


def _may_be_unseen(fill: Fill, intent: str, manifest: Manifest) -> bool:
    """Templates show all of an intent's slots. A corpus is a sample, so intents like it speak for it too."""
    if intent in manifest.required:
        return False
    own, domain = manifest.uses[intent].keys(), manifest.domains.get(intent)
    return any(
        manifest.domains.get(other) == domain if domain else len(own & used.keys()) > _ALIKE * len(own)
        for other, used in manifest.uses.items()
        if fill.name in used
    )
