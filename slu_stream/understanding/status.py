"""The last step: the verdict, and the frame that carries it."""

from dataclasses import replace

from slu_stream.bundle import Manifest
from slu_stream.frames import Concept, Doubt, Frame, Intent
from slu_stream.understanding.analysis import Analysis, Fill
from slu_stream.understanding.comparison import FAR, causes


def stricter(threshold: float) -> float:
    """The threshold for odds three times as good: 0.75 for 0.5."""
    return 3 * threshold / (1 + 2 * threshold)


def judge(analysis: Analysis, threshold: float) -> None:
    if analysis.context.expect and analysis.meanings and not analysis.meanings[0].fills:
        threshold = stricter(threshold)  # after a question, most talk that is no answer is no request either
    if analysis.confidence is None:
        analysis.doubts = [Doubt("no_words", None, "nothing was said")]
    elif analysis.meanings[0].cancelled:
        analysis.doubts = [Doubt("cancelled", None, "the speaker took the request back")]
    elif any(doubt.kind == "refused" for doubt in analysis.doubts):
        pass
    elif analysis.confidence >= threshold:
        analysis.status = "unsure" if analysis.doubts else "ok"
    elif (belongs := analysis.meanings[0].prediction.in_domain) < 0.5:
        because = f"the chance that the sentence is this domain's is {belongs:.2f}"
        analysis.doubts.append(Doubt("out_of_domain", None, because))
    elif (comparison := analysis.meanings[0].comparison) and comparison.fit.nearness < FAR:
        because = f"its cosine with the intent's nearest sentence is only {comparison.fit.nearness:.2f}"
        analysis.doubts.append(Doubt("out_of_domain", None, because))
    else:
        if comparison:
            analysis.doubts += [d for d in causes(analysis.utterance, comparison) if d not in analysis.doubts]
        because = f"the confidence, {analysis.confidence:.2f}, is below the threshold of {threshold}"
        analysis.doubts.append(Doubt("low_confidence", None, because))
        analysis.status = "unsure"


def frame_of(analysis: Analysis, manifest: Manifest) -> Frame:
    hypothesis, words = analysis.hypothesis, analysis.hypothesis.words
    head = (hypothesis.id, hypothesis.source, analysis.status, analysis.confidence, hypothesis.text)
    if not analysis.meanings:
        return Frame("final", *head, None, None, None, (), words, doubts=tuple(analysis.doubts))
    meaning = analysis.meanings[0]
    prediction, intent, fixed = meaning.prediction, None, list[Concept]()
    if prediction.intent is not None:
        chance = round(prediction.intent_probability * prediction.in_domain, 4)
        intent = Intent(prediction.intent, manifest.domains.get(prediction.intent), chance)
    if intent and (stated := analysis.stated):
        intent = replace(intent, name=stated.intent, response=stated.response, reply=stated.reply)
        fixed = [Concept(name, "", value, (0, 0), confidence=chance) for name, value in stated.fixed.items()]
    shows_now = analysis.context.now != "clock" or any(f.dated for f in (*meaning.fills, *meaning.joined))
    return Frame(
        "final",
        *head,
        words[0].start,
        words[-1].end,
        intent,
        tuple(fixed + [_concept(fill, analysis) for fill in meaning.fills if not fill.reason]),
        words,
        tuple([_concept(fill, analysis) for fill in meaning.fills if fill.reason]),
        tuple([_concept(fill, analysis) for fill in meaning.joined]),
        tuple(analysis.doubts),
        meaning.cancelled,
        analysis.utterance.now if shows_now else None,
        items=tuple(meaning.items),
    )


def _concept(fill: Fill, analysis: Analysis) -> Concept:
    words, (first, last) = analysis.hypothesis.words, fill.span
    return Concept(
        fill.name,
        fill.text,
        fill.value,
        fill.span,
        words[first].start,
        words[last - 1].end,
        min(map(analysis.concept_confidences.__getitem__, fill.mentions)),
        fill.readings,
        fill.replaces,
        fill.reason,
        item=fill.item,
    )
