"""Several requests in a turn: the search with an exact matcher, then trained bundles, views and files."""

import csv
import io
import json
import re
from dataclasses import replace
from itertools import permutations
from random import Random

import numpy as np
import pytest
from rich.console import Console

import slu_stream
from slu_stream.asr.ngrams import Ngrams
from slu_stream.batch import steps
from slu_stream.bundle import NGRAMS, Bundle
from slu_stream.commands.view import render
from slu_stream.formats import read_frames
from slu_stream.formats.writers import Writer
from slu_stream.frames import Concept, Doubt, Frame, Hypothesis, Intent
from slu_stream.languages import speak
from slu_stream.scoring.cases import read_cases
from slu_stream.scoring.judging import outcome
from slu_stream.slots import Context, Slot
from slu_stream.streaming.amending import is_one_turn
from slu_stream.streaming.endpoint import chance_of_end
from slu_stream.understanding.choosing import best_supported
from slu_stream.understanding.comparison import Comparer
from slu_stream.understanding.several import Knowledge, split
from slu_stream.understanding.several.cuts import find_cuts
from slu_stream.understanding.several.pieces import Turn

THING, ROOM = "(?P<thing>fan|lamp|radio)", "(?P<room>office|hall|kitchen)"
PIECE = "(?P<room>cuisine|bureau|salon)"
GRAMMARS = {
    "en": [
        ("on", f"turn on the {THING}( in the {ROOM})?"),
        ("on", f"turn on the {ROOM} lights"),
        ("off", f"turn off the (lights|{THING})( in the {ROOM})?"),
        ("off", f"turn the {THING} off"),
        ("on", f"turn the {THING} on"),
        ("open", f"open the blinds( in the {ROOM})?"),
        ("open", f"in the {ROOM} open the blinds"),
        ("close", f"close the blinds( in the {ROOM})?"),
        ("lock", "lock the (?P<door>front door|back door)"),
        ("is_locked", "did you lock the (?P<door>front door|back door)"),
        ("order", "order (?P<dish>mac and cheese|mac|cheese|soup)"),
        ("add", "add (?P<goods>milk|eggs)"),
    ],
    "fr": [
        ("open", f"ouvre les stores( (dans l[ea]|du|de la) {PIECE})?"),
        ("close", f"ferme les stores( (dans l[ea]|du|de la) {PIECE})?"),
        ("on", f"allume (l'|l[ea]) (?P<thing>écran|lampe)( dans l[ea] {PIECE})?"),
    ],
}
# What a trained bundle also lets pass, a little less surely.
LOOSE = [
    ("off", f"turn (on )?the {THING}( on)? off"),
    ("off", f"turn off the {THING} on"),
    ("on", f"set the {THING}"),
    ("on", f"turn off the {THING} no turn them on"),
    ("colour", "set the (?P<colour>red)"),
]
GRAMMARS["en"] += [
    ("dim", f"set the {THING} to (?P<level>half)"),
    ("colour", f"set the {THING} to (?P<colour>red)"),
    ("off", f"stop the {THING}"),
    ("cancel", "stop the (?P<label>.+) timers?"),
]
USES = {"on": {"thing", "room"}, "off": {"thing", "room"}, "open": {"room"}, "close": {"room"}}
USES |= {"lock": {"door"}, "order": {"dish"}, "add": {"goods"}, "cancel": {"label"}}
USES |= {"dim": {"thing", "level"}, "colour": {"thing", "colour"}}


def matcher(lang, calls, loose=()):
    def understand(words):
        calls.append(words)
        tokens, owners = speak([word.word for word in words], lang)
        text = " ".join(tokens)
        frame = Frame(
            "final", "1", None, "no_match", 0.0, Hypothesis(words).text, None, None, None, (), words
        )
        for intent, pattern in (*GRAMMARS[lang], *loose):
            if found := re.fullmatch(pattern, text):
                concepts = [
                    Concept(name, value, value, (owners[first], owners[first + value.count(" ")] + 1))
                    for name, value in found.groupdict().items()
                    if value and (first := text.count(" ", 0, found.start(name))) >= 0
                ]
                chance = 0.85 if (intent, pattern) in loose or "timers" in text else 1.0
                return replace(
                    frame, status="ok", confidence=chance, intent=Intent(intent), concepts=(*concepts,)
                )
        return frame

    return understand


def exact(text, lang="en", calls=None, loose=(), **known):
    understand = matcher(lang, [] if calls is None else calls, loose)
    knowledge = Knowledge(lang, {"goods": Slot(multiple=True), "label": Slot(open=True)}, USES, **known)
    return split(understand(Hypothesis.from_text(text).words), understand, knowledge)


def acted_on(frame):
    return [
        " ".join([each.intent.name, *(str(concept.value) for concept in each.concepts)])
        for each in frame.requests or [frame]
        if each.status == "ok"
    ]


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        ("turn on the radio and lock the back door", "on radio; lock back door"),
        ("First turn on the radio. Then, lock the back door", "on radio; lock back door"),
        ("turn on the radio lock the back door close the blinds", "on radio; lock back door; close"),
        ("turn on the fan, the radio and the lamp", "on fan; on radio; on lamp"),
        ("turn on both the fan and the lamp in the hall", "on fan hall; on lamp hall"),
        ("turn the fan and the lamp off", "off fan; off lamp"),
        ("turn the fan off and the lamp on", "off fan; on lamp"),
        ("turn on the hall and kitchen lights", "on hall; on kitchen"),
        ("turn off the lights and the fan", "off; off fan"),
        ("lock the front door and the back one too", "lock front door; lock back door"),
        ("open the blinds in the office and close them in the hall", "open office; close hall"),
        ("open the blinds and the same in the kitchen", "open; open kitchen"),
        ("in the office open the blinds and turn on the fan", "open office; on fan office"),
        ("open the blinds in the hall and turn on the lamp there", "open hall; on lamp hall"),
        ("turn off the lights and close the blinds in the hall", "off hall; close hall"),
        ("open the blinds in the hall and close them instead", "open hall; close hall"),
        ("order mac and cheese and turn on the radio", "order mac and cheese; on radio"),
        ("turn on the radio and book me a taxi", "on radio"),
        ("turn on the radio and lock the back door never mind", "on radio"),
        ("lock the back door never mind the door and turn on the radio", "on radio"),
        ("fr: ouvre les stores puis allume l'écran", "open; on écran"),
        ("fr: allume la lampe et l'écran", "on lampe; on écran"),
        ("fr: ouvre les stores dans la cuisine et ferme-les dans le salon", "open cuisine; close salon"),
        ("fr: ferme les stores du salon et de la cuisine aussi", "close salon; close cuisine"),
        ("fr: ouvre les stores dans le salon et pareil dans le bureau", "open salon; open bureau"),
    ],
)
def test_requests_are_found_with_what_they_share(text, wanted):
    frame = exact(text.removeprefix("fr: "), "fr" if text.startswith("fr: ") else "en")
    assert (frame.status, "; ".join(acted_on(frame))) == ("several", wanted)
    for concept in (concept for request in frame.requests for concept in request.concepts):
        said = Hypothesis(frame.words[slice(*concept.span)]).text
        assert concept.value.split()[0] in said


@pytest.mark.parametrize(
    "text",
    [
        "add milk and eggs",
        "turn on the fan turn on the fan",
        "turn on the fan no turn on the lamp",
        "turn on the fan or turn on the lamp",
        "did you lock the front door and close the blinds",
        "when I leave, lock the front door and close the blinds",
        "lock the front door and close the blinds when I leave",
        "don't lock the front door and close the blinds",
        "lock the front door and close the blinds, forget it all",
        "lock the front door and close the blinds, never mind the door",
        "be a dear and close the blinds",
        "turn on the fan and the radio and then turn them off",
        "fr: quand je pars ouvre les stores et allume la lampe",
        "fr: ouvre les stores et allume la lampe si tu me vois",
        "fr: sois gentil et ouvre les stores",
    ],
)
def test_what_bears_on_both_halves_keeps_a_turn_whole(text):
    assert not exact(text.removeprefix("fr: "), "fr" if text.startswith("fr: ") else "en").requests


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        ("turn the fan on and the radio off", "on fan; off radio"),
        ("set the fan and the lamp to half", "dim fan half; dim lamp half"),
        ("set the lamp to half and red", "dim lamp half; colour lamp red"),
        ("stop the egg timer and the radio", "cancel egg; off radio"),
        ("stop the egg and the tea timers", "cancel egg; cancel tea"),
        ("turn off the fan and the radio on", ""),
        ("turn off the fan and the radio no turn them on", ""),
    ],
)
def test_a_shared_part_gives_no_meaning_that_only_just_passes(text, wanted):
    frame = exact(text, loose=LOOSE, is_listed=lambda slot, tokens: tokens in (["egg"], ["tea"]))
    assert "; ".join(acted_on(frame) if frame.requests else []) == wanted


def test_a_subject_that_comes_again_is_a_cut_whatever_the_seam():
    loose = [("open", "tu ouvres les stores"), ("on", "tu allumes la (?P<thing>lampe)")]
    frame = exact("tu ouvres les stores tu allumes la lampe", "fr", loose=loose, seam=lambda *pair: 1e-6)
    assert acted_on(frame) == ["open", "on lampe"]


def test_an_intent_with_items_is_one_request():
    assert len(exact("order soup and order cheese").requests) == 2
    assert not exact("order soup and order cheese", with_items={"order"}).requests


def test_any_string_of_requests_comes_apart():
    rng, said = (
        Random(0),
        ["turn on the radio", "lock the back door", "close the blinds in the hall", "order soup"],
    )
    for _ in range(40):
        chosen = rng.sample(said, rng.choice((2, 3, 4)))
        links = ["", *rng.choices([" and ", " then ", ", ", " ", " oh and also "], k=len(chosen) - 1)]
        frame = exact("".join(link + text for link, text in zip(links, chosen, strict=True)))
        assert acted_on(frame) == [acted_on(exact(text))[0] for text in chosen]
        assert [Hypothesis(frame.words[slice(*r.span)]).text for r in frame.requests] == [
            request.text for request in frame.requests
        ]


@pytest.mark.parametrize(
    "text", ["turn on the fan and the " * 13, "and the lamp " * 26, "turn on the radio and " * 300]
)
def test_the_work_on_a_long_turn_is_bounded(text):
    exact(text, calls=(calls := []))
    assert len(calls) < 130


@pytest.fixture(scope="module")
def assistant():
    return slu_stream.load("assistant-en")


@pytest.fixture(scope="module")
def two():
    return exact("turn on the fan and the lamp in the hall and book me a taxi")


def test_the_ready_made_bundles_split(assistant):
    frame = assistant.understand("turn off the kitchen lights and set an alarm for seven am")
    assert acted_on(frame) == ["iot_hue_lightoff kitchen", "alarm_set 07:00"]
    assert len(acted_on(assistant.understand("turn off the lights play some jazz"))) == 2
    assert not assistant.understand("add milk and eggs to my shopping list").requests
    french = slu_stream.load("assistant-fr").understand("éteins la lumière puis joue du jazz")
    assert [request.intent.name for request in french.requests] == ["iot_hue_lightoff", "play_music"]
    flights = slu_stream.load("flights")
    frame = flights.understand(
        "show flights from boston to denver and what is the fare from dallas to atlanta"
    )
    assert acted_on(frame) == ["atis_flight boston denver", "atis_airfare dallas atlanta"]
    assert not flights.understand("flights between boston and denver between five and six pm").requests


def test_a_repair_reaches_only_its_own_request(hotel):
    model = slu_stream.load(hotel)
    said = "cancel my booking for monday and book a suite for tuesday no wednesday"
    first, second = model.understand(said).requests
    assert (first.status, [c.text for c in first.concepts], first.withdrawn) == ("ok", ["monday"], ())
    assert ([c.text for c in second.concepts], [c.text for c in second.withdrawn]) == (
        ["suite", "wednesday"],
        ["tuesday"],
    )
    assert second.concepts[1].replaces == second.withdrawn[0].span == (10, 11)
    explained = model.explain(Hypothesis.from_text(said)).requests
    assert [each.intents[0].name for each in explained] == ["cancel_booking", "book_room"]


def test_where_examples_only_sample_the_intents_the_act_must_say_several(hotel, monkeypatch):
    comparer = Comparer(Bundle(hotel))
    one, two = "what date is my next stay".split(), "book a room and cancel my reservation".split()
    assert comparer.may_be_several(one)
    monkeypatch.setattr(comparer, "_is_sampled", True)
    assert comparer.may_be_several(two) and not comparer.may_be_several(one)


def test_linked_requests_that_the_act_misses_are_still_not_one(hotel, monkeypatch):
    monkeypatch.setattr(Comparer, "may_be_several", lambda self, tokens: False)
    frame = slu_stream.load(hotel).understand("book a double room and cancel my reservation")
    assert "several_requests" in frame.doubts and frame.status != "ok"


def test_it_brings_the_earlier_day_along(hotel):
    frame = slu_stream.load(hotel).understand("how much is a suite for friday and can I book it")
    assert {concept.text for concept in frame.requests[1].concepts} == {"suite", "friday"}


def test_the_turns_own_frame(two):
    assert (two.status, two.intent.name, two.confidence, two.doubts) == (
        "several",
        "on",
        0,
        ("several_requests",),
    )
    assert [concept.value for concept in two.concepts] == ["fan", "lamp", "hall"]
    assert [request.sentence for request in two.requests[:2]] == [
        "turn on the fan in the hall",
        "turn on the lamp in the hall",
    ]
    lost = replace(two.doubted(Doubt("cut_off")), id="7", at=1.5)
    assert (lost.status, acted_on(lost)) == ("several", [])
    assert {(request.id, request.at, request.doubts[-1]) for request in lost.requests} == {
        ("7", 1.5, "cut_off")
    }


def test_a_recognisers_doubt_in_one_request_leaves_the_other():
    heard = [exact(f"lock the back door and turn on the {thing}") for thing in ("fan", "lamp", "radio")]
    lock, turn_on = best_supported(heard, [0.4, 0.35, 0.25], 0.5).requests
    assert (lock.status, lock.confidence, turn_on.status, turn_on.confidence) == ("ok", 1, "unsure", 0.4)
    assert [rival.value for rival in turn_on.concepts[0].rivals] == ["lamp", "radio"]


def test_chatter_does_not_amend_several_requests():
    last = exact("lock the back door and turn on the fan")
    vague = replace(last.requests[1], status="unsure", doubts=(Doubt("low_confidence"),))
    whole = Frame.of_requests([last.requests[0], vague])
    assert not is_one_turn(last, exact("hmm nice"), whole, asked_again=False)


@pytest.mark.parametrize("link", ["and", "then", "and also", "and um", "after that"])
def test_a_trailing_link_promises_more(assistant, link):
    ngrams = Ngrams(**Bundle("flights").json(NGRAMS))
    assert chance_of_end(assistant.understand("flights to boston please"), None, ngrams, "en") > 0.1
    assert chance_of_end(assistant.understand(f"flights to boston please {link}"), None, ngrams, "en") == 0


def test_listening_waits_after_and(hotel, asr_model, speech):
    listener = slu_stream.load(hotel, asr_model=asr_model).listen()
    audio = speech(0.3, "cancel my booking and", 0.8, "what time is check out", 1.6, voice="rms")
    events = [event for step in steps(listener, [audio]) for event in step.events]
    [final] = [event for event in events if event.type == "final"]
    assert acted_on(final) == ["cancel_booking", "ask_hours"]
    assert final.requests[0].end < final.requests[1].start
    assert {each.type for event in events if event.type == "partial" for each in event.requests} == {
        "partial"
    }


def with_items(frame):
    concepts = [replace(concept, item=number) for number, concept in enumerate(frame.concepts, 1)]
    return replace(frame, concepts=tuple(concepts), items=("device", "place"))


def test_saved_frames_keep_requests_and_items(two, tmp_path):
    frame = Frame.of_requests([*map(with_items, two.requests[:2]), two.requests[2]])
    assert [(c.value, c.item) for c in frame.concepts] == [("fan", 1), ("lamp", 3), ("hall", 2)]
    (path := tmp_path / "frames.jsonl").write_bytes(Writer().encode([frame]))
    [read] = read_frames(path)
    assert read.to_dict() == frame.to_dict() | {"doubts": []}


def test_csv_has_a_row_for_each_request_and_reads_back_as_one_turn(two, run, tmp_path):
    writer = Writer("csv", ("room", "thing"))
    (path := tmp_path / "o.csv").write_bytes(
        writer.header() + writer.encode([two, with_items(two.requests[0])])
    )
    rows = list(csv.DictReader(io.StringIO(path.read_text())))
    assert [(row["status"], row["request"], row["thing"], row["room"]) for row in rows] == [
        ("several", "", "", ""),
        ("ok", "1", "fan", "hall"),
        ("ok", "2", "lamp", "hall"),
        ("no_match", "3", "", ""),
        ("ok", "", "#1 fan", "#2 hall"),
    ]
    assert [json.loads(line)["text"] for line in run("tag", path).stdout.splitlines()] == [
        two.text,
        "turn on the fan",
    ]


def test_columns_note_requests_and_items(two):
    written = Writer("conll").encode([two, with_items(two.requests[0])]).decode()
    assert "# request-2 = 5:10 ok on\n# request-3 = 11:15 no_match\n" in written
    assert "# item-1 = device 3:4\n# item-2 = place 9:10\n" in written


def test_the_view_has_a_block_for_each_request_and_item(two):
    console = Console(file=io.StringIO(), width=80)
    console.print(render(Frame.of_requests([with_items(two.requests[0]), two.requests[2]]), 80))
    assert [line.rstrip() for line in console.file.getvalue().splitlines()][2:] == [
        "  ✓ turn on the fan in the hall",
        "    on  ok 100%",
        "    #1 device",
        "      thing  fan",
        "    #2 place",
        "      room  hall",
        "  ✗ book me a taxi",
        "    no match 0%",
    ]


FAN, LAMP = ({"intent": "on", "slots": {"thing": thing, "room": "hall"}} for thing in ("fan", "lamp"))


def judged(case, frame, tmp_path):
    (path := tmp_path / "cases.jsonl").write_text(json.dumps({"text": "said", **case}))
    return outcome(read_cases(path)[0].requests, [frame], {})


@pytest.mark.parametrize(
    ("requests", "wanted"),
    [
        ([FAN, LAMP, {"intent": None}], "right"),
        ([LAMP, FAN], "wrong"),
        ([FAN, {"intent": None}], "wrong"),
        ([FAN, LAMP, {"intent": "lock"}], "refused"),
    ],
)
def test_cases_judge_each_request(two, tmp_path, requests, wanted):
    assert judged({"requests": requests}, two, tmp_path) == wanted


@pytest.mark.parametrize(
    ("case", "wanted"),
    [
        ({"items": [{"room": "hall"}, {"thing": "fan"}]}, "right"),
        ({"slots": {"room": "hall", "thing": "fan"}}, "right"),
        ({"items": [{"room": "hall", "thing": "fan"}]}, "wrong"),
        ({"items": [{"thing": "fan"}], "slots": {"room": "hall"}}, "wrong"),
    ],
)
def test_cases_judge_items_in_any_order(two, tmp_path, case, wanted):
    assert judged({"intent": "on", **case}, with_items(two.requests[0]), tmp_path) == wanted


def test_slots_that_the_domains_own_sentences_link_stay_in_one_request():
    text, linked = "turn on the fan and kitchen", {("{thing}", "and", "{room}")}
    concepts = (Concept("thing", "fan", "fan", (3, 4)), Concept("room", "kitchen", "kitchen", (5, 6)))
    whole = replace(matcher("en", [])(Hypothesis.from_text(text).words), concepts=concepts)
    for joins, wanted in ((lambda *said: said in linked, []), (lambda *_: False, [(4, 5)])):
        turn = Turn(whole, None, None, Knowledge("en", joins=joins), 0)
        assert [cut[:2] for cut in find_cuts(turn, linked_only=True)] == wanted


def test_a_corpus_s_network_finds_the_seam_and_no_half_of_a_pair_is_ok(assistant):
    singles = ["wake me up at noon", "what is the weather in paris", "play some jazz", "tell me a joke"]
    assert [assistant.understand(text).status for text in singles] == ["ok"] * 4
    for first, second in permutations(singles, 2):
        [analysis] = assistant._understanding.analyse([Hypothesis.from_text(f"{first} {second}")], Context())
        assert np.argmax(analysis.prediction.seams) == len(first.split())
        assert assistant.understand(f"{first} {second}").status != "ok"
