from dataclasses import replace
from html.parser import HTMLParser
from math import comb

import pytest

from slu_stream.errors import SluError
from slu_stream.frames import Hypothesis
from slu_stream.scoring import calibration, mistakes, score
from slu_stream.scoring.evaluation import Evaluation
from slu_stream.scoring.joining import by_reference, join_frames, relax
from slu_stream.scoring.report import render
from slu_stream.scoring.statistics import intervals, paired_test
from tests.scoring.builders import example, frame


def right_on(turns, count=400, confidence=lambda n: None):
    references = [example("[a](x)", id=str(n)) for n in range(count)]
    return score(
        references,
        [frame("[a](x)" if n in turns else "a", None, str(n), confidence(n)) for n in range(count)],
    )


def test_the_interval_of_a_proportion_is_the_textbook_one():
    margin = 1.96 * (0.75 * 0.25 / 400) ** 0.5
    found = intervals(right_on(range(300)))
    assert found["frame_accuracy"] == pytest.approx((0.75 - margin, 0.75 + margin), abs=0.006)
    assert "intent_accuracy" not in found
    assert found == intervals(right_on(range(300)))


def test_the_paired_test_of_a_proportion_is_mcnemars():
    found = paired_test(right_on(range(312)), right_on([*range(300), *range(396, 400)]))["frame_accuracy"]
    exact = 2 * sum(comb(16, k) for k in range(5)) / 2**16  # 12 turns against 4
    assert (found.difference, found.p_value) == pytest.approx((0.02, exact), abs=0.008)
    assert found.interval == pytest.approx((0.0005, 0.0395), abs=0.004)


def test_a_system_does_not_differ_from_itself():
    assert paired_test(right_on(range(300)), right_on(range(300)))["cer"] == (0, (0, 0), 1)


def test_calibration_and_coverage():
    result = right_on([0, 1, 2, 4], count=8, confidence=lambda n: 1.0 if n < 4 else 0.25)
    assert calibration.reliability(result) == [(4, 0.25, 0.25), (4, 1.0, 0.75)]
    assert calibration.calibration_error(result) == 0.125
    assert calibration.coverage_curve(result) == [(1.0, 0.5, 0.25), (0.25, 1.0, 0.5)]


SAID = [example("from [boston](from) to [denver](to) please on [friday](day)", "fly")]
HEARD = [frame("for [boston](to) to [denver](to) please on friday", "fly")]


def test_tables_of_concepts_and_confusions():
    result = score(SAID, [frame("from [boston](to) to [denver](to) please on [friday](day)", "fare")])
    assert mistakes.concept_table(result) == [("from", 1, 0, 0), ("to", 1, 2, 1), ("day", 1, 1, 1)]
    assert mistakes.concept_confusions(result) == [("from", "to", 1)]
    assert mistakes.intent_confusions(result) == [("fly", "fare", 1)]


def test_a_mistake_next_to_a_misheard_word_is_the_recognisers():
    [(_, made)] = mistakes.mistakes(score(SAID, HEARD))
    assert made == [
        ("substitution", "from: boston", "to: boston", "recogniser"),
        ("deletion", "day: friday", None, "tagger"),
    ]


def test_a_mistake_that_is_also_made_on_the_right_words_is_the_taggers():
    manual = score(SAID, [frame("from [boston](to) to [denver](to) please on [friday](day)", "fly")])
    [(_, made)] = mistakes.mistakes(score(SAID, HEARD), manual)
    assert [mistake.cause for mistake in made] == ["tagger", "recogniser"]


def test_turns_from_listen_are_joined_by_their_recording():
    turns = [
        replace(frame(markup, "fly", id), source=source, at=1.0)
        for source, id, markup in [("2", "1", "to [boston](to)"), ("2", "2", "on [friday](day)")]
    ]
    groups = by_reference(turns, {"1", "2"})
    assert list(groups) == ["2"]
    joined = join_frames("2", groups["2"])
    assert [(c.name, c.span) for c in joined.concepts] == [("to", (1, 2)), ("day", (3, 4))]
    with pytest.raises(SluError, match="more than one"):
        by_reference(turns * 2, {"1", "2"})


def test_a_file_that_is_named_like_an_id_is_still_joined_by_id():
    parts = [Hypothesis((), id, "1") for id in ("1", "2", "call#1", "call#2")]
    assert {id: len(g) for id, g in by_reference(parts, {"1", "2", "call"}).items()} == {
        "1": 1,
        "2": 1,
        "call": 2,
    }


def test_relaxing_drops_specifiers():
    known = {"nombre-chambre": "nombre", "nombre-chambre-reservation": "nombre-chambre"}
    found = frame(
        "[a](nombre-chambre) [b](nombre-chambre-reservation) [c](nombre-chambre-relatif) [d](autre)"
    )
    assert [c.name for c in relax(found, known).concepts] == [
        "nombre",
        "nombre-chambre",
        "nombre-chambre",
        "autre",
    ]


def test_the_report_holds_users_text_only_as_text():
    hostile = "<script>alert`1`</script><img/src=x>"
    references = [replace(example(f"to [{hostile}]({hostile[:8]})", hostile), id=hostile)]
    result = score(references, [frame("[two](<b>)", "<i>", hostile, 0.9)])
    tags, texts = set(), []
    parser = HTMLParser()
    parser.handle_starttag, parser.handle_data = lambda tag, _: tags.add(tag), texts.append
    parser.feed(render(Evaluation(result, hostile, hostile, rival=result, rival_name=hostile)))
    assert "svg" in tags and tags.isdisjoint({"script", "img", "b", "i", "link"})
    assert {hostile, "Calibration", "Coverage against error", "By concept"} <= set(texts)
