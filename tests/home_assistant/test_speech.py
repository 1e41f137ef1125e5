"""The steps between a home's recogniser and its transcripts. There is no French Vosk model to test with."""

import pytest

from slu_stream.asr.ngrams import END, advance
from slu_stream.frames import Heard, Hypothesis, Word
from slu_stream.home.agent import Agent
from slu_stream.home.hearing import HomeUnderstander
from slu_stream.home.records import Area, Entity, Floor, Home
from slu_stream.home.sentences import Sentences
from slu_stream.home.transcripts import transcript
from slu_stream.languages import tokenise
from slu_stream.slots import Context
from slu_stream.streaming.rescoring import Rescorer

HOME = Home(
    (Floor("Étage"),),
    (Area("Den"), Area("Salle à manger", "Étage"), Area("Entrée")),
    (
        Entity("TV", "media_player", "Den", "tv"),
        Entity("Roborock S7", "vacuum"),
        Entity("Lamp 2", "light", "Den", aliases=("Zoë's light",)),
        Entity("Heater", "switch", "Den"),
        Entity("Heater", "switch", "Entrée"),
        Entity("Desk Socket", "switch", "Den"),
        Entity("Printer Socket", "switch", "Den"),
        Entity("Thermostat", "climate", "Den"),
        Entity("Œil-de-bœuf", "light", "Salle à manger"),
        Entity("Groceries", "todo"),
    ),
)


@pytest.mark.parametrize(
    ("lang", "written"),
    [
        ("en", "pause the TV"),
        ("en", "start Roborock"),
        ("en", "set Lamp 2 to 100 percent"),
        ("en", "turn off Zoë's light and start the Roborock S7"),
        ("en", "set Lamp 2 brightness to maximum"),
        ("en", "set the temperature to 20.5 degrees"),
        ("en", "turn the volume down by 15 percent"),
        ("en", "set a timer for 1 hour and 45 minutes"),
        ("en", "add two t v dinners to Groceries"),
        ("en", "turn on the Heater"),
        ("fr", "allume les lumières de la Salle à manger"),
        ("fr", "règle Œil-de-bœuf à 71 pour cent"),
        ("fr", "mets un minuteur de 21 minutes"),
        ("fr", "éteins les lumières de l'Étage"),
    ],
)
def test_a_transcript_is_written_as_the_home_spells_it(lang, written):
    agent, spoken = Agent(HOME, lang), " ".join(tokenise(written, lang)).replace("' ", "'")
    assert transcript(agent, agent.understand(spoken).frame) == written


@pytest.mark.parametrize(
    "text", ["turn on the socket in the den", "the heater was on", "turn on the toaster"]
)
def test_what_no_area_would_act_on_has_no_transcript(text):
    agent = Agent(HOME)
    assert transcript(agent, agent.understand(text).frame) is None


@pytest.mark.parametrize(
    ("first", "second", "share", "status"),
    [
        ("turn on the toaster", "turn on the heater", 0.75, "not ok"),
        ("turn on the heater", "turn off the heater", 0.6, "not ok"),
        ("pause the t v and turn on lamp two", "pause the t v and turn off lamp two", 0.6, "not ok"),
        ("turn on the socket", "turn on a socket", 0.5, "ok"),
        ("what is the temperature", "what does that temperature", 0.6, "ok"),
        ("pause the t v", "don't pause the t v", 0.6, "not ok"),
        ("pause the t v", "paws the t v", 0.6, "ok"),
    ],
)
def test_a_request_must_have_been_heard_clearly(first, second, share, status):
    entries = [
        Heard(Hypothesis.from_text(text).words, p) for text, p in ((first, share), (second, 1 - share))
    ]
    frame = Rescorer(HomeUnderstander(Agent(HOME), "en", None, {}), Context(None)).choose(entries)
    assert (frame.status == "ok") == (status == "ok")


@pytest.mark.parametrize(("confidence", "status"), [(1.0, "ok"), (0.6, "unsure")])
def test_a_word_that_is_passed_over_before_a_device_must_be_clear(confidence, status):
    words = [
        Word(word, confidence=confidence if word == "okay" else 1) for word in "kill the okay lamp".split()
    ]
    [frame] = HomeUnderstander(Agent(HOME), "en", None, {}).frames([Hypothesis(tuple(words))], Context(None))
    assert frame.status == status


def test_a_french_graph_expects_the_names_of_the_right_kind():
    ngrams = Sentences(Agent(HOME, "fr")).ngrams
    after = ngrams.history_of(["allume", "la"])
    assert ngrams.probability(after, "{name_light}") > 20 * ngrams.probability(after, "{name_todo}")
    assert ngrams.probability(advance(after, "{name_light}"), END) > 10 * ngrams.probability(after, END)
    assert " ".join(tokenise("Salle à manger", "fr")) in ngrams.phrases["area"]
    assert "{name_lock}" not in ngrams.unigram
