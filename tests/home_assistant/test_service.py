"""The exchange that `live.py` recorded with a real Home Assistant, replayed over real sockets."""

import json
import logging
import os
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from pathlib import Path
from threading import Thread

import pytest
from websockets.exceptions import ConnectionClosed
from websockets.sync.server import serve

from slu_stream.errors import SluError
from slu_stream.home.installation import read_installation
from slu_stream.home.link import follow

RECORD = list(map(json.loads, Path(__file__).with_name("exchange.jsonl").read_text().splitlines()))
TOKEN = "eyJ.not-for-the-log"
SPEECH = RECORD[1]["connections"][0]["sent"]


class Api:
    """Home Assistant's WebSocket API, with its recorded answers."""

    def __init__(self):
        self.answers, self.token, self.clients, self.logins = RECORD[0]["api"], TOKEN, [], 0

    def __call__(self, client):
        with suppress(ConnectionClosed):
            client.send('{"type": "auth_required"}')
            given, self.logins = json.loads(client.recv())["access_token"], self.logins + 1
            client.send(
                json.dumps({"type": "auth_ok" if given == self.token else "auth_invalid", "message": given})
            )
            self.clients.append(client)
            for asked in map(json.loads, client):
                result = self.answers.get(asked["type"])
                client.send(
                    json.dumps({"id": asked["id"], "type": "result", "success": True, "result": result})
                )

    def change(self, answers):
        self.answers = answers
        self.clients[-1].send('{"id": 1, "type": "event", "event": {}}')


@contextmanager
def listening(handler, **options):
    with serve(handler, "127.0.0.1", 0, logger=logging.Logger("unheard", 99), **options) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.socket.getsockname()[1]}"


@pytest.fixture(scope="module")
def home(serving, tmp_path_factory):
    (folder := tmp_path_factory.mktemp("config") / "custom_sentences" / "en").mkdir(parents=True)
    (folder / "tea.yaml").write_text(
        'intents: {Brew: {data: [{sentences: ["brew {1..6:cups} cups [of tea]"]}]}}'
    )
    options = ["--sentences", folder.parent, "--area", "galley"]
    with listening(api := Api()) as url, serving("--url", url, *options, HASS_TOKEN=TOKEN) as service:
        yield api, service


def typed(service, text, language="en", **context):
    return service.exchange(
        [{"type": "transcript", "data": {"text": text, "language": language, "context": context}}]
    )


def gist(event):
    """Without what differs from run to run, or with the package's wording of replies."""
    data, text = event["data"], event["data"].get("text") or ""
    slots = {entity["name"]: entity["value"] for entity in data.get("entities", ())}
    words = text if event["type"] == "transcript" and text[:2] != "(?" else bool(text)
    return event["type"], data.get("name"), slots, words, data.get("continue_conversation")


def test_satellites_that_talk_at_once_each_get_their_own_answer(home, speech):
    _, service = home
    texts = ["turn on the bed light", "did you turn on the bed light"] * 2
    with ThreadPoolExecutor(4) as pool:
        sounds = [speech(0.3, text, 0.3).tobytes() for text in texts]
        transcripts = [
            events[0]["data"]["text"] for events in pool.map(service.exchange, [SPEECH] * 4, sounds)
        ]
    assert [typed(service, text)[0]["type"] for text in transcripts] == ["intent", "not-recognized"] * 2
    assert "light" not in transcripts[1]


def test_a_custom_sentence_is_heard_and_told_the_area(home, speech):
    _, service = home
    [transcript] = service.exchange(SPEECH, speech(0.3, "brew four cups of tea", 0.3).tobytes())
    assert transcript["data"]["text"] == "brew 4 cups of tea"
    [intent] = typed(service, "brew 4 cups of tea")
    assert gist(intent)[1:3] == ("Brew", {"cups": 4, "preferred_area_id": "kitchen"})


def test_speech_that_was_cut_off_is_not_acted_on(home, speech):
    _, service = home
    [transcript] = service.exchange(SPEECH[:-1], speech(0.3, "turn on the bed light", 2.0).tobytes())
    text = transcript["data"]["text"]
    assert "light" not in text and typed(service, text)[0]["type"] == "not-recognized"
    assert typed(service, "turn on the bed light")[0]["type"] == "intent"


def test_a_question_is_answered_only_in_its_own_conversation_and_once(home):
    _, service = home
    turns = [
        ("turn on the socket", "a"),
        ("the desk one", "b"),
        ("the desk one", "a"),
        ("the printer one", "a"),
    ]
    kinds = [typed(service, text, conversation_id=id)[0]["type"] for text, id in turns]
    assert kinds == ["handled", "not-recognized", "intent", "not-recognized"]


def test_the_recorded_exchange(home, speech):
    api, service = home
    tickets, done = {}, set()
    for step in RECORD[1:]:
        if "api" in step:
            api.change(step["api"])
            service.wait_for("listening for")
        elif step.get("said") not in done:
            done.add(step.get("said"))
            pcm = speech(0.3, step["said"], 0.3).tobytes() if "said" in step else b""
            for connection in step["connections"]:
                sent = json.dumps(connection["sent"])
                for recorded, ours in tickets.items():
                    sent = sent.replace(recorded, ours)
                received = service.exchange(json.loads(sent), pcm)
                assert list(map(gist, received)) == list(map(gist, connection["received"])), step.get("said")
                if received[0]["type"] == "transcript":
                    tickets = {connection["received"][0]["data"]["text"]: received[0]["data"]["text"]}
    assert typed(service, "turn on the Bed Light")[0]["type"] == "not-recognized"
    assert TOKEN not in service.log and "bed light" not in service.log.lower()


def test_it_reconnects_until_its_token_is_refused(caplog, monkeypatch):
    caplog.set_level(logging.DEBUG)
    with listening(api := Api()) as url, listening(elsewhere := Api()) as proxy:
        for name in ("ws_proxy", "http_proxy", "https_proxy"):
            monkeypatch.setenv(name, proxy)
        monkeypatch.setenv("no_proxy", "")
        changes = follow(f"{url}/api/", TOKEN)
        assert next(changes).triggers == ("let the party begin",)
        api.answers = {**api.answers, "conversation/sentences/list": None}
        api.clients[-1].close()
        assert next(changes).triggers == ()
        api.token = "another"
        api.clients[-1].close()
        assert list(changes) == [] and (api.logins, elsewhere.logins) == (3, 0)
    assert "refused the token" in caplog.text and TOKEN not in caplog.text


def test_a_redirect_is_not_followed():
    def redirect(connection, request):
        response = connection.respond(302, "")
        response.headers["Location"] = target.replace("http", "ws") + request.path
        return response

    with (
        listening(elsewhere := Api()) as target,
        listening(Api(), process_request=redirect) as url,
        pytest.raises(SluError, match="does not answer as Home Assistant"),
    ):
        next(follow(url, TOKEN))
    assert elsewhere.logins == 0


@pytest.mark.parametrize("greeting", ["<html>", "[]", '{"type": "hello"}'])
def test_another_server_is_not_given_the_token(greeting):
    received = []

    def other(client):
        client.send(greeting)
        with suppress(ConnectionClosed):
            received.extend(client)

    with listening(other) as url, pytest.raises(SluError, match="does not answer as Home Assistant"):
        next(follow(url, TOKEN))
    assert received == []


@pytest.mark.parametrize(
    "url", ["", "127.0.0.1:8123", "ftp://127.0.0.1", "http://", "http://me:secret@127.0.0.1:1"]
)
def test_a_bad_url_is_named_but_not_quoted(url):
    with pytest.raises(SluError, match=r"^--url: give Home Assistant's address alone"):
        next(follow(url, TOKEN))


def test_the_command_says_in_a_line_what_is_wrong(run):
    with listening(Api()) as url:
        refused = run("home-assistant", "--url", url, env=os.environ | {"HASS_TOKEN": "mistyped"})
    gone = run("home-assistant", "--url", url, env=os.environ | {"HASS_TOKEN": TOKEN})
    for done, cause in ((refused, "refused the token"), (gone, "cannot reach Home Assistant")):
        [line] = done.stderr.splitlines()
        assert done.returncode == 1 and cause in line and "mistyped" not in line


def test_an_older_home_assistant_answers_to_names_beside_aliases():
    states = [
        {"entity_id": "light.a", "attributes": {"friendly_name": "Lamp"}},
        {"entity_id": "fan.b_c", "attributes": {}},
    ]
    answers = {
        "homeassistant/expose_entity/list": {
            "exposed_entities": {s["entity_id"]: {"conversation": True} for s in states}
        },
        "get_states": [*states, {"entity_id": "assist_satellite.d"}],
        "config/entity_registry/get_entries": {
            "light.a": {"aliases": ["Glow"], "device_id": "1"},
            "fan.b_c": None,
            "assist_satellite.d": {"area_id": "den"},
        },
        "config/device_registry/list": [{"id": "1", "area_id": "den"}],
        "config/area_registry/list": [{"area_id": "den", "name": "Den"}],
    }
    found = read_installation(lambda command, **_: answers.get(command))
    assert [(e.name, e.aliases, e.area) for e in found.home.entities] == [
        ("b c", (), None),
        ("Lamp", ("Glow",), "Den"),
    ]
    assert found.places == {"1": "Den", "assist_satellite.d": "Den"}
