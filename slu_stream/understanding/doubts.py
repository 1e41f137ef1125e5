"""What is wrong with a meaning's values, and with the request as a whole."""

from collections.abc import Iterator

from slu_stream.bundle import Manifest
from slu_stream.frames import Doubt
from slu_stream.understanding.analysis import Analysis, Meaning
from slu_stream.understanding.negation import negated_verb

_FAULTS = {
    "invalid_value": "names a value that cannot exist, or that the slot does not allow",
    "unknown_value": "is no value of the slot",
    "ambiguous_value": "has several readings, and nothing favours one",
}


def doubt_values(meaning: Meaning) -> None:
    for fill in (*meaning.fills, *meaning.joined):
        if fill.fault and not fill.reason:
            meaning.doubt(fill.fault, fill, f'"{fill.text}" {_FAULTS[fill.fault]}')


def request_doubts(analysis: Analysis, manifest: Manifest) -> Iterator[Doubt]:
    meaning, utterance = analysis.meanings[0], analysis.utterance
    prediction, intent = meaning.prediction, meaning.prediction.intent or ""
    if (required := manifest.required.get(intent)) and analysis.context.expect is None:
        filled = {fill.name for fill in meaning.concepts}
        because = f"every template of {intent} has this slot"
        yield from (Doubt("missing", slot, because) for slot in required if slot not in filled)
    # "I don't want Monday, Tuesday" refuses one value; "don't cancel" refuses the request itself.
    if not prediction.literal and (
        verb := negated_verb(utterance.tokens, prediction.mentions, utterance.lang)
    ):
        is_replaced = meaning.withdrawn and meaning.concepts
        if not is_replaced and verb not in manifest.refusals.get(intent, ()):
            yield Doubt(
                "negated_request", None, f'"{verb}" is negated, as in no training sentence of {intent}'
            )
