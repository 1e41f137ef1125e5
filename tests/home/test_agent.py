"""What is said in a home, and what Home Assistant is told to do."""

import json
import random
from functools import cache

import jinja2
import pytest
from hassil import Intents, TextSlotList, recognize_best
from hassil.sample import sample_sentence

from slu_stream.errors import SluError
from slu_stream.frames import Hypothesis, Word
from slu_stream.home.actions import ACTIONS, LIST_ACTIONS, TIMER_ACTIONS
from slu_stream.home.agent import Agent
from slu_stream.home.records import Area, Entity, Floor, Home
from slu_stream.languages import tokenise

HOMES = {
    "en": Home(
        (Floor("Upstairs"),),
        (Area("Kitchen"), Area("Den", aliases=("snug",)), Area("Garage"), Area("Room 101", "Upstairs")),
        (
            Entity("Kitchen Ceiling", "light", "Kitchen"),
            Entity("Counter Strip", "light", "Kitchen"),
            Entity("Reading Lamp", "light", "Den"),
            Entity("TV Backlight", "light", "Den"),
            Entity("Play Corner", "light", "Room 101", aliases=("toy light",)),
            Entity("Ceiling Fan", "fan", "Den"),
            Entity("Ceiling Fan", "fan", "Room 101"),
            Entity("Left Blind", "cover", "Den", "blind"),
            Entity("Right Blind", "cover", "Den", "blind"),
            Entity("Overhead Door", "cover", "Garage", "garage"),
            Entity("Velvet", "cover", "Room 101", "curtain"),
            Entity("Front Door Lock", "lock"),
            Entity("Side Door Lock", "lock"),
            Entity("Gate Relay", "switch"),
            Entity("TV", "media_player", "Den", "tv"),
            Entity("Sonos Era", "media_player", "Kitchen", "speaker"),
            Entity("Roborock S7", "vacuum", "Den"),
            Entity("Nest", "climate", "Den"),
            Entity("Groceries", "todo"),
            Entity("Movie Night", "scene"),
        ),
    ),
    "fr": Home(
        (),
        (Area("Salon"), Area("Cuisine"), Area("Garage")),
        (
            Entity("Lampadaire", "light", "Salon"),
            Entity("Lampe d'Émile", "light", "Salon"),
            Entity("Spots cuisine", "light", "Cuisine"),
            Entity("Néon", "light", "Garage"),
            Entity("Basculante", "cover", "Garage", "garage"),
            Entity("Volet sud", "cover", "Salon", "shutter"),
            Entity("Télé Sony", "media_player", "Salon", "tv"),
            Entity("Netatmo", "climate", "Salon"),
            Entity("Nestor", "vacuum"),
            Entity("Courses", "todo"),
        ),
    ),
}


@cache
def agent(lang="en"):
    return Agent(HOMES[lang], lang)


def done(outcome):
    """Each command as its intent and its slots' values, in the order of their names."""
    return "; ".join(
        " ".join(
            [
                c.intent[4:],
                *(str(v) for k, v in sorted(c.slots.items()) if k != "domain" or "name" not in c.slots),
            ]
        )
        for c in outcome.commands
    )


def said(line, lang="en"):
    text, _, area = line.partition(" @")
    return agent(lang).understand(text, area or None)


def table(text, lang="en"):
    return [(lang, *line.strip().split(" -> ")) for line in text.strip().splitlines()]


COMMANDS = table("""
    turn on the toy light -> TurnOn Play Corner
    lights off @Kitchen -> TurnOff Kitchen light
    turn off the snug lights -> TurnOff Den light
    turn on the lights in room one oh one -> TurnOn Room 101 light
    turn off the fans @Kitchen -> TurnOff Kitchen fan
    turn on the ceiling fan @Den -> TurnOn Den Ceiling Fan
    open the garage door @Kitchen -> TurnOn Garage garage cover
    open the curtain @Kitchen -> TurnOn curtain cover
    turn off the lights in 5 minutes @Den -> StartTimer turn off the lights 5
    start roborock -> VacuumStart Roborock S7
    send the robo rock home -> VacuumReturnToBase Roborock S7
    have the vacuum clean the kitchen -> VacuumCleanArea Kitchen Roborock S7
    kill the telly -> TurnOff TV
    turn on the tv light -> TurnOn TV Backlight
    put the lamp in the den at half -> LightSet 50 Reading Lamp
    make the strip blue and 20% -> LightSet 20 blue Counter Strip
    blinds down -> TurnOff Den blind cover
    heating to 21.5 -> ClimateSetTemperature Nest 21.5
    turn the sonos down by 10 -> SetVolumeRelative Sonos Era -10
    turn it up @Kitchen -> SetVolumeRelative Kitchen media_player up
    play some jazz on the sonos @Den -> MediaSearchAndPlay Sonos Era some jazz
    is the reading on -> GetState Reading Lamp on
    put light bulbs on the shopping list -> ListAddItem light bulbs Groceries
    give me an egg timer for an hour and a half -> StartTimer 1 30 egg
    start movie night -> TurnOn Movie Night
    lock the doors -> TurnOn Front Door Lock; TurnOn Side Door Lock
    could you unlock the side door please -> TurnOff Side Door Lock
    turn off the kitchen and den lights -> TurnOff Kitchen light; TurnOff Den light
    open the left blind and turn the tv off -> TurnOn Left Blind; TurnOff TV
    strip on reading lamp off -> TurnOn Counter Strip; TurnOff Reading Lamp
    switch on the strip and dim it to 30% -> TurnOn Counter Strip; LightSet 30 Counter Strip
    all lights off except the den -> TurnOff light Upstairs; TurnOff Kitchen light
    turn on the kitchen lights no the den -> TurnOn Den light
    set the strip to 50% I mean 60 -> LightSet 60 Counter Strip
    add butter no margarine to groceries -> ListAddItem margarine Groceries
    switch the strip off, I'm going to bed -> TurnOff Counter Strip
    get the strip going -> TurnOn Counter Strip
""") + table(
    """
    éteins la lampe d'Émile -> TurnOff Lampe d'Émile
    quelle heure est-il -> GetCurrentTime
    ferme le garage -> TurnOff Garage garage cover
    mets la télé plus fort @Salon -> SetVolumeRelative Télé Sony up
    mets le chauffage à vingt et un -> ClimateSetTemperature Netatmo 21
    mets du jazz @Salon -> MediaSearchAndPlay Salon jazz
    passe l'aspirateur -> VacuumStart Nestor
    coupe la télé et baisse le volet à moitié -> TurnOff Télé Sony; SetPosition Volet sud 50
    allume le lampadaire non les spots -> TurnOn Cuisine light
    lance un minuteur de 3 minutes pour les pâtes -> StartTimer 3 pâtes
    """,
    "fr",
)

IDLE = table("""
    the reading lamp is off again -> statement
    I'll turn off the reading lamp -> statement
    why did you start roborock -> question
    don't turn on the strip -> negated_request
    turn on the strip when I get home -> deferred
    open the left blind at seven -> deferred
    dinner is ready in ten minutes -> deferred
    turn on the strip never mind -> cancelled
    turn on the strip for ten minutes -> unknown_value
    turn the light on in the attic @Kitchen -> unknown_value
    turn off the strip and the sauna -> unknown_value
    dim the strip by 20% -> unknown_value
    set the strip to 150% -> unknown_value
    turn on the five thermostat -> unexplained_words
    set the temperature to 21 in the kitchen -> unknown_value
    turn on the porch light @Kitchen -> unexplained_words
    please show my list -> unknown_value
    turn on the [unk] lamp -> unheard_word
    what a lovely day -> out_of_domain
    unlock all the doors -> strict
    garage up -> strict
    crack the garage open -> strict
    unlock the front door no the side door -> strict
    get the gate relay going -> strict
""") + table(
    """
    j'allume la télé -> statement
    ferme le volet quand il pleut -> deferred
    allume la lumière du grenier @Salon -> unknown_value
    mets la table @Salon -> unexplained_words
    mais c'est pas vrai @Salon -> unexplained_words
    """,
    "fr",
)


@pytest.mark.parametrize(("lang", "line", "wanted"), COMMANDS)
def test_commands(lang, line, wanted):
    assert done(said(line, lang)) == wanted
    text, at, area = line.partition(" @")
    spoken = said(" ".join(tokenise(text, lang)) + at + area, lang)
    assert done(spoken).lower() == wanted.lower()


@pytest.mark.parametrize(("lang", "line", "doubt"), IDLE)
def test_nothing_is_done(lang, line, doubt):
    outcome = said(line, lang)
    assert not outcome.commands and not outcome.question and outcome.speech
    assert outcome.frame.status != "ok"
    if doubt in ("strict", "cancelled", "unheard_word", "negated_request"):  # the others may be the encoder's
        assert outcome.frame.doubts == (doubt,)


@pytest.mark.parametrize(
    ("turns", "wanted"),
    [
        (["raise the blind", "the left one"], "TurnOn Left Blind"),
        (["raise the blind", "the second"], "TurnOn Right Blind"),
        (["raise the blind", "both"], "TurnOn Left Blind; TurnOn Right Blind"),
        (["turn off the ceiling fan", "upstairs"], "TurnOff Room 101 Ceiling Fan"),
        (["turn off the lights", "in the kitchen"], "TurnOff Kitchen light"),
        (
            ["start roborock and raise the blind", "right blind"],
            "VacuumStart Roborock S7; TurnOn Right Blind",
        ),
        (["raise the blind", "turn off the tv"], "TurnOff TV"),
        (["raise the blind", "the tv"], ""),
        (["unlock the door", "both"], ""),
        (["unlock the door", "the side one"], "TurnOff Side Door Lock"),
    ],
)
def test_asking_which(turns, wanted):
    first = said(turns[0])
    assert not first.commands and first.speech.endswith("?")
    assert any(doubt.kind == "ambiguous" for f in first.frame.requests or [first.frame] for doubt in f.doubts)
    assert done(agent().understand(turns[1], None, first.question)) == wanted


def test_the_question_tells_the_devices_apart():
    assert said("raise the blind").speech == "Which one: Left Blind or Right Blind?"
    assert said("ceiling fan on").speech == "Which one: Ceiling Fan in Den or Ceiling Fan in Room 101?"
    assert said("éteins la lumière", "fr").speech == "Dans quelle pièce ?"


def test_frames_carry_the_slots_and_their_words():
    words = "set the strip to fifty percent and pause the t v".split()
    heard = Hypothesis(tuple(Word(word, at, at + 1) for at, word in enumerate(words)))
    frame = agent().understand(heard).frame
    assert frame.status == "several" and json.dumps(frame.to_dict())
    assert [(each.status, each.intent.name, each.span) for each in frame.requests] == [
        ("ok", "HassLightSet", (0, 6)),
        ("ok", "HassMediaPause", (7, 11)),
    ]
    assert [(c.name, c.value, c.text, c.start) for c in frame.requests[0].concepts] == [
        ("domain", "light", "", None),
        ("name", "Counter Strip", "strip", 2),
        ("brightness", 50, "fifty percent", 4),
    ]


def test_replies():
    def replies(line):
        return [command.reply for command in said(line).commands]

    assert replies("kill the strip and the reading lamp") == ["Turned off the light", ""]
    assert replies("make the strip red") == ["Color set"]
    assert replies("lock the side door") == ["Locking"]
    assert replies("timer one hour") == ["Timer set for 1 hour"]
    assert replies("add {{ secret }} to groceries") == ["Added secret"]
    [template] = replies("is the reading lamp on")
    state, query = {"state_with_unit": "off"}, {"matched": []}
    assert jinja2.Template(template).render(slots={}, state=state, query=query).strip() == "No, off"


def test_custom_sentences_come_first():
    custom = {
        "intents": {
            "Feed": {"data": [{"sentences": ["feed the {pet}", "lights off"], "slots": {"cups": 2}}]},
            "Glow": {"data": [{"sentences": ["glow"], "requires_context": {"area": {"slot": True}}}]},
        },
        "lists": {"pet": {"values": [{"in": "(cat|kitty)", "out": "cat"}]}},
        "responses": {"intents": {"Feed": {"default": "Fed the {{ slots.pet }}"}}},
    }
    own = Agent(HOMES["en"], "en", [custom])
    [fed] = own.understand("feed the kitty").commands
    assert (fed.intent, fed.slots, fed.reply) == ("Feed", {"pet": "cat", "cups": 2}, "Fed the kitty")
    assert own.understand("lights off", "Den").commands[0].intent == "Feed"
    assert [c.intent for c in own.understand("kill the tv and feed the cat").commands] == [
        "HassTurnOff",
        "Feed",
    ]
    assert own.understand("glow", "Den").commands[0].slots == {"area": "Den"}
    assert not own.understand("glow").commands
    assert not said("feed the cat").commands


@pytest.mark.parametrize("lang", HOMES)
def test_what_hassil_matches_keeps_its_meaning(lang):
    rng, home, ours = random.Random(0), HOMES[lang], agent(lang)
    intents = Intents.from_dict(ours.document)
    names = [(e.name, e.name, {"domain": e.domain}) for e in home.entities if e.name != "Ceiling Fan"]
    area, checked = home.areas[0].name, 0
    lists = {
        "name": TextSlotList.from_tuples(names, allow_template=False),
        "area": TextSlotList.from_strings([area]),
        "floor": TextSlotList.from_strings([]),
    }
    for name in ("HassTurnOn", "HassTurnOff", "HassMediaPause", "HassMediaNext", "HassVacuumStart"):
        for sentence in (each for block in intents.intents[name].data for each in block.sentences):
            few = {
                **intents.slot_lists,
                **lists,
                "name": TextSlotList.from_tuples([rng.choice(names)], False),
            }
            text = next(iter(sample_sentence(sentence, few, intents.expansion_rules)), "")
            context = {"area": area}
            found = recognize_best(text, intents, lists, intent_context=context, best_slot_name="name")
            if not found or "search_query" in found.entities:
                continue
            [command] = ours.understand(text, area).commands or pytest.fail(text)
            slots = {slot: entity.value for slot, entity in found.entities.items()}
            is_sent = name == "HassVacuumStart" and "area" in slots  # no vacuum stands there to be started
            wanted = "HassVacuumCleanArea" if is_sent and lang == "fr" else found.intent.name
            assert command.intent == wanted and slots.items() <= command.slots.items(), text
            checked += 1
    assert checked > 30


@pytest.mark.parametrize("lang", HOMES)
def test_any_words_give_a_sound_frame(lang):
    rng, ours = random.Random(1), agent(lang)
    lines = [line.partition(" @")[0].split() for own, line, _ in COMMANDS + IDLE if own == lang]
    words, question = [*sorted(ours.vocabulary.words), ",", "?", "50%", "7", "😀"], None
    for _ in range(250):
        text = rng.choice(lines) + rng.choice(lines) * rng.randrange(2)
        for _ in range(rng.randrange(4)):
            at = rng.randrange(len(text) + 1)
            text[at : at + rng.randrange(3)] = rng.choices(words, k=rng.randrange(2))
        outcome = ours.understand(" ".join(text), rng.choice([None, "Garage"]), question)
        requests, question = outcome.frame.requests or [outcome.frame], outcome.question
        assert bool(outcome.commands) == all(request.status == "ok" for request in requests), text
        assert all(0 <= c.span[0] <= c.span[1] <= len(text) for each in requests for c in each.concepts), text


@pytest.mark.parametrize("lang", HOMES)
def test_every_action_has_wordings(lang):
    assert {each.name for each in (*ACTIONS, *LIST_ACTIONS, *TIMER_ACTIONS)} == set(
        agent(lang).vocabulary.wordings
    )


def test_limits():
    assert said("").frame.doubts == ("no_words",)
    assert not said("turn on the strip and " * 5000 + "the tv").commands
    with pytest.raises(SluError, match="choose from en, fr"):
        Agent(Home(), "de")
