import json
import pickle
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from random import Random

import pytest

from slu_stream.domain import read_domain
from slu_stream.labels import Mention
from slu_stream.languages import speak, tokenise
from slu_stream.wordings import Wordings, listed_in

EXAMPLES = Path(__file__).parents[2] / "examples"

HOME = """
    intents:
      turn_on:
        templates:
          - "(turn|switch) on [the] {thing} [in the {area}]"
          - "(turn|switch) [the] {thing} on"
          - "activate [the] {thing}"
      dim:
        templates: ["dim [the] [{thing}] {level}", "set the {thing} to {level}"]
      unlock:
        strict: true
        templates: ["unlock the door"]
      timer:
        templates: ["{length}", "start a timer for {length}"]
        examples: ["count down [ages](length)"]
      play:
        templates: ["play {song}"]
      order:
        templates: ["make it {1..9:count}", "deliver [{day}]"]
      move:
        templates: ["move from {area:source} to {area:goal}", "sail to {port:goal}"]
    refuse:
      - "(did you|who) unlock[ed] the door"
      - "where is {port}"
    slots:
      thing: [fan, {value: tv, say: [television]}, lamp 2]
      area: [kitchen, living room]
      port: [Dover]
      level: {type: percent}
      length: {type: duration}
      day: {type: date}
      song: {values: [Hey Jude], open: true}
"""


@pytest.fixture
def home(write):
    return read_domain(write(HOME), size=50)


def exact(corpus, text, **options):
    tokens = tokenise(text, corpus.language)
    return corpus.wordings.exact(tokens, listed_in(corpus.slots, corpus.language), **options)


def intents(corpus, text, **options):
    return [match.intent for match in exact(corpus, text, **options)]


def spoken_spans(example, language, rng=None):
    tokens, owners = speak([word.word for word in example.words], language, rng)
    places = [[at for at, o in enumerate(owners) if span.start <= o < span.end] for span in example.spans]
    spans = zip(example.spans, places, strict=True)
    return tokens, tuple(Mention(span.name, place[0], place[-1] + 1, 1.0) for span, place in spans)


def check_samples(path):
    corpus = read_domain(path, seed=3, size=600)
    wordings = Wordings.from_dict(json.loads(json.dumps(corpus.wordings.to_dict())))
    assert wordings == corpus.wordings
    value_of = listed_in(corpus.slots, corpus.language)
    for example in [*corpus.train[:700], *corpus.refused]:
        tokens, mentions = spoken_spans(example, corpus.language)
        assert (example.intent, mentions, example.origin, False, ()) in wordings.exact(tokens, value_of), (
            tokens
        )
    for example in corpus.train[:700:7]:
        tokens, mentions = spoken_spans(example, corpus.language)
        restatements = wordings.nearest(example.intent, tokens, mentions)
        assert set(restatements[0].tokens) ^ set(tokens) <= {"a", "an"}
        for restatement in restatements:
            assert (restatement.missing, restatement.appended) == ((), ())
            assert example.intent in [match.intent for match in wordings.exact(restatement.tokens, value_of)]


@pytest.mark.parametrize("language", ["en", "fr"])
def test_every_sampled_sentence_matches_and_is_restated(language):
    check_samples(EXAMPLES / f"hotel-{language}.yaml")


@pytest.mark.parametrize("name", ["bank", "home", "takeaway"])
def test_the_same_in_first_tries(shared, name):
    check_samples(shared / "first-tries" / f"{name}.yaml")


def test_a_match_has_its_mentions_and_line(home):
    [match] = exact(home, "Turn on lamp 2 in the living room.")
    assert match.mentions == (Mention("thing", 2, 4, 1.0), Mention("area", 6, 8, 1.0))
    assert (match.intent, str(match.origin), match.unlisted) == ("turn_on", "domain.yaml:4", False)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("activate the television", ["turn_on"]),
        ("activate the radio", []),
        ("activate the fan now", []),
        ("dim twenty percent", ["dim"]),
        ("dim by twenty percent", []),
        ("dim about twenty percent", []),
        ("five minutes", ["timer"]),
        ("for five minutes", []),
        ("five minutes or so", []),
        ("start a timer for a quarter of an hour", ["timer"]),
        ("count down ages", ["timer"]),
        ("make it three", ["order"]),
        ("make it three pizzas", []),
        ("make it ten", []),
        ("deliver the third of may", ["order"]),
        ("deliver in three days", ["order"]),
        ("deliver by friday", []),
        ("deliver from friday", []),
        ("deliver friday morning", []),
        ("sail to dover", ["move"]),
        ("sail to kitchen", []),
        ("move from kitchen to dover", []),
        ("who unlocked the door", [None]),
        ("where is dover", [None]),
        ("", []),
    ],
)
def test_a_blank_takes_only_its_own_values_words(home, text, expected):
    assert intents(home, text) == expected


def test_open_slots_and_added_values(home):
    assert [match.unlisted for match in exact(home, "play hey jude")] == [False]
    assert [match.unlisted for match in exact(home, "play it cool")] == [True]
    added = {("goal", ("calais",)): "Calais"}
    assert home.wordings.exact(["sail", "to", "calais"], lambda *key: added.get(key))[0].intent == "move"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("hi could you please unlock uh the door thank you", ["unlock"]),
        ("today unlock the door", ["unlock"]),
        ("today deliver", []),
        ("unlock could you the door", []),
        ("unlock thanks the door", []),
        ("unlock the door could you", []),
        ("don't unlock the door", []),
        ("please", []),
    ],
)
def test_courtesies_are_skipped_only_when_asked_and_in_their_place(home, text, expected):
    assert intents(home, text, courtesies=True) == expected
    assert intents(home, text) == []


def test_the_surest_match_comes_first(home):
    found = exact(home, "play hey jude please", courtesies=True)
    assert [(match.unlisted, match.skipped) for match in found] == [(False, (3,)), (True, ())]


@pytest.mark.parametrize(
    ("language", "template", "said", "not_said"),
    [
        ("en", "two night[s]", ["two night", "2 nights"], ["two night s"]),
        ("en", "(un|re|)lock[ed] it", ["lock it", "unlocked it", "relock it"], ["un lock it"]),
        ("en", "go[ to][ the] {x}[ now]", ["go inn", "go to the inn now"], ["goto inn"]),
        ("en", "I('d| would) like <r>s, please!", ["I'd like cats please", "i would like dogs please"], []),
        ("en", "gate 811", ["gate 811", "gate eight eleven", "gate eight one one"], ["gate eight"]),
        ("en", "at (6|7) am on St. {x}", ["at 7am on saint inn", "at six am on St. inn"], []),
        (
            "en",
            "the {x}[s] or the {x}'s",
            ["the inns or the inn's", "the inn or the inn's"],
            ["the inn or the inn"],
        ),
        ("en", "(a;[b];c {x})", ["c inn a", "b c inn a", "a b c inn"], ["c a inn", "a a c inn", "a b"]),
        ("fr", "(l'|la ){x} à 8h", ["l'inn à huit heures", "la inn à 8h"], ["le inn à 8h"]),
        ("fr", "réservez[-moi] près de {x}", ["réservez-moi près d'inn", "réservez près de inn"], []),
        ("fr", "pour aujourd'hui", ["pour aujourd'hui"], ["pour"]),
    ],
)
def test_written_forms_are_matched_as_spoken(write, language, template, said, not_said):
    domain = {
        "intents": {"a": {"templates": [template]}},
        "rules": {"r": "(cat|dog)"},
        "slots": {"x": ["inn"]},
    }
    corpus = read_domain(write(json.dumps(domain)), size=5, language=language)
    assert [text for text in said + not_said if intents(corpus, text)] == said


def random_template(rng, depth=3):
    if not depth or rng.random() < 0.25:
        return rng.choice(["a", "be ", " o", " on ", " {x} ", " 101 ", ", "])
    parts = [random_template(rng, depth - 1) for _ in range(rng.randint(2, 3))]
    return rng.choice(
        ["".join(parts), " ".join(parts), f"[{parts[0]}]", *(f"({s.join(parts)})" for s in "|;")]
    )


def test_random_templates_match_their_samples(write):
    rng = Random(0)
    templates = {f"i{n}": {"templates": [f"go{n * 'o'} {random_template(rng)}"]} for n in range(60)}
    corpus = read_domain(write(json.dumps({"intents": templates, "slots": {"x": ["u", "u v"]}})), size=600)
    value_of = listed_in(corpus.slots, "en")
    for example in corpus.train:
        tokens, mentions = spoken_spans(example, "en", rng)
        found = [match[:2] for match in corpus.wordings.exact(tokens, value_of)]
        assert (example.intent, mentions) in found, (example.origin.text, tokens)


def test_vast_templates_and_inputs_end(write):
    templates = {
        "orders": f"({';'.join(f'[a|x{n}]' for n in range(40))})",
        "blanks": "{any} " * 100,
        "letters": "(a|b)" * 60,
        "nested": "<r0>",
    }
    domain = {
        "intents": {name: {"templates": [template]} for name, template in templates.items()},
        "rules": {f"r{n}": f"(<r{n + 1}> a|<r{n + 1}> b)" for n in range(16)} | {"r16": "c"},
        "slots": {"any": {"values": ["z"], "open": True}},
    }
    corpus = read_domain(write(json.dumps(domain)), size=4)
    assert intents(corpus, "a a a x7") == ["orders"]
    assert intents(corpus, "uh " * 2000, courtesies=True) == []
    mentions = [Mention("any", at, at + 1, 1.0) for at in range(200)]
    for name in templates:
        assert corpus.wordings.nearest(name, ["z"] * 2000, mentions)


def restated(corpus, intent, text, **options):
    """`text` marks a mention as slot=words, with `_` between its words."""
    tokens, mentions = [], []
    for word in text.split():
        slot, _, said = word.rpartition("=")
        if slot:
            mentions.append(Mention(slot, len(tokens), len(tokens) + len(said.split("_")), 1.0))
        tokens += said.split("_")
    found = corpus.wordings.nearest(intent, tokens, mentions, **options)
    return [(" ".join(each.tokens), *each.missing, *(f"+{slot}" for slot in each.appended)) for each in found]


def test_restatements_are_near_and_differ_in_content_words(home):
    assert restated(home, "turn_on", "could you switch the thing=fan on tomorrow") == [
        ("switch the fan on",),
        ("turn the fan on",),
        ("activate the fan",),
    ]


@pytest.mark.parametrize(
    ("intent", "text", "expected"),
    [
        ("move", "go goal=kitchen out of source=living_room", ("move from living room to kitchen",)),
        ("move", "move from source=kitchen", ("move from kitchen", "goal")),
        ("timer", "start a timer", ("start a timer", "length")),
        ("turn_on", "turn on", ("turn on", "thing")),
        ("unlock", "unlock area=kitchen", ("unlock the door in the kitchen", "+area")),
        ("play", "play song=a then song=b", ("play a b", "+song")),
    ],
)
def test_each_mention_is_said_once(home, intent, text, expected):
    assert restated(home, intent, text, count=1) == [expected]


def test_restating_without_some_lines(home):
    held_out = {example.origin for example in home.train if example.origin.line in (4, 5)}
    assert restated(home, "turn_on", "turn on the thing=fan area=kitchen", count=1, exclude=held_out) == [
        ("activate the fan in the kitchen", "+area")
    ]
    assert restated(home, "unlock", "unlock", exclude={example.origin for example in home.train}) == []


def test_skeletons_words_strict_and_refused(home):
    spelled = [[getattr(item, "slot", item) for item in items] for items in home.wordings.spelled("move")]
    assert spelled == [["move", "from", "source", "to", "goal"], ["sail", "to", "goal"]]
    assert len(home.wordings.spelled("turn_on", limit=5)) == 5
    assert home.wordings.words("move") == {"move", "from", "to", "sail"}
    assert home.wordings.strict == {"unlock"}
    assert {"who unlocked the door", "where is Dover"} < {example.text for example in home.refused}
    assert {example.intent for example in home.refused} == {None}
    assert "port" not in home.slots
    assert pickle.loads(pickle.dumps(home)) == home


def test_threads_share_wordings(write):
    corpus = read_domain(EXAMPLES / "hotel-en.yaml", size=200)
    fresh, value_of = Wordings.from_dict(corpus.wordings.to_dict()), listed_in(corpus.slots, "en")
    sentences = [tokenise(example.text, "en") for example in corpus.train]
    with ThreadPoolExecutor(4) as pool:
        found = list(pool.map(lambda tokens: fresh.exact(tokens, value_of), sentences))
    assert found == [corpus.wordings.exact(tokens, value_of) for tokens in sentences]


def test_shared_sentences_are_named_with_both_lines(write, caplog):
    path = write("""
        intents:
          stop: {templates: ["(stop|halt) [the] {thing}"]}
          cancel: {examples: ["Stop the timer!", "cancel it"]}
          play: {templates: ["{song}"]}
        refuse: [cancel it]
        slots: {thing: [timer, fan], song: {values: [Help], open: true}}
    """)
    read_domain(path, size=20)
    assert caplog.messages == [
        "domain.yaml:3: 'Stop the timer!' is under intent 'cancel', and also under intent 'stop' "
        "at domain.yaml:2; keep it under one of them",
        "domain.yaml:3: 'cancel it' is under intent 'cancel', and also under 'refuse' "
        "at domain.yaml:5; keep it under one of them",
    ]
