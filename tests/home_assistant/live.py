"""Against a real Home Assistant, run by `.ci/home-assistant`. `test_service.py` replays its record."""

import json
import os
import socket
import socketserver
import subprocess
import sys
from contextlib import ExitStack, contextmanager
from itertools import count
from pathlib import Path
from threading import Thread

import pytest
import requests
from websockets.sync.client import connect
from wyoming.event import read_event, write_event

from slu_stream.home.installation import read_installation

HERE = Path(__file__).parent
# An entity, to the name and the area that its device is given.
DEVICES = {
    "light.bed_light": ("Bed Light", "bedroom"),
    "light.kitchen_lights": ("Worktop", "kitchen"),
    "light.ceiling_lights": ("TV Backlight", "bedroom"),
    "switch.ac": ("Desk Socket", "bedroom"),
    "switch.decorative_lights": ("Printer Socket", "bedroom"),
    "cover.garage_door": ("Garage Door", None),
}
OTHERS = ["sensor.outside_temperature", "fan.living_room_fan"]
KEPT = """entity_id attributes friendly_name device_class id area_id floor_id device_id parent_device_id name
name_by_user original_name next_name_part aliases exposed_entities conversation trigger_sentences language
state"""


class HomeAssistant:
    def __init__(self, folder):
        with socket.create_server(("127.0.0.1", 0)) as free:
            self.port = free.getsockname()[1]
        self.url, self._folder, self._running = f"http://127.0.0.1:{self.port}", folder, ExitStack()

    def start(self):
        arguments = [
            os.environ["HOME_ASSISTANT_PYTHON"],
            "-I",
            HERE / "demo.py",
            self._folder,
            str(self.port),
        ]
        process = self._running.enter_context(subprocess.Popen(arguments, stdout=subprocess.PIPE, text=True))
        self._running.callback(process.terminate)
        self.token, self.ordinary_token = process.stdout.readline().split()
        api = connect(f"ws://127.0.0.1:{self.port}/api/websocket", proxy=None, max_size=None)
        self._api, self._ids = self._running.enter_context(api), count(1)
        self._api.send(json.dumps({"type": "auth", "access_token": self.token}))
        assert [self._receive()["type"] for _ in range(2)] == ["auth_required", "auth_ok"]

    def stop(self):
        self._running.close()

    def _receive(self):
        return json.loads(self._api.recv(120))

    def ask(self, command, **fields):
        self._api.send(json.dumps({"id": (number := next(self._ids)), "type": command, **fields}))
        while (reply := self._receive())["id"] != number:
            pass
        assert reply["success"], reply
        return reply["result"]

    def post(self, path, **fields):
        with requests.Session() as session:
            session.trust_env, session.headers["Authorization"] = False, f"Bearer {self.token}"
            return session.post(f"{self.url}/api/{path}", json=fields, timeout=120).json()

    def state(self, entity):
        return next(state for state in self.ask("get_states") if state["entity_id"] == entity)

    def device_of(self, entity):
        return self.ask("config/entity_registry/get", entity_id=entity)["device_id"]

    def pipeline(self, agent, prefer_local=False):
        voice = self.ask("tts/engine/list", language="en")["providers"][0]["engine_id"]
        stages = {
            "stt_engine": "stt.slu_stream",
            "conversation_engine": agent,
            "tts_engine": voice,
        }
        languages = dict.fromkeys(["language", "stt_language", "conversation_language", "tts_language"], "en")
        unset = dict.fromkeys(["tts_voice", "wake_word_entity", "wake_word_id"])
        fields = {"name": agent, "prefer_local_intents": prefer_local, **stages, **languages, **unset}
        return self.ask("assist_pipeline/pipeline/create", **fields)["id"]

    def hear(self, pcm, **fields):
        """The data of a pipeline run's events, by their type."""
        self.ask(
            "assist_pipeline/run", start_stage="stt", end_stage="tts", input={"sample_rate": 16000}, **fields
        )
        events = {}
        while "run-end" not in events:
            event = self._receive()["event"]
            events[event["type"]] = event["data"]
            if event["type"] == "stt-start":
                handler = bytes([events["run-start"]["runner_data"]["stt_binary_handler_id"]])
                for at in range(0, len(pcm) + 3200, 3200):  # the last, being empty, ends the stream
                    self._api.send(handler + pcm[at : at + 3200])
        assert "error" not in events, events
        return events


@contextmanager
def tapped(port, connections):
    """A port that leads to another, and notes the Wyoming events that pass, without their audio."""

    def relay(source, target, events):
        with source.makefile("rb") as reader, target.makefile("wb") as writer:
            while event := read_event(reader):
                events += [event.to_dict()] * (event.type != "audio-chunk")
                write_event(event, writer)
        target.shutdown(socket.SHUT_WR)

    class Tap(socketserver.BaseRequestHandler):
        def handle(self):
            connections.append(noted := {"sent": [], "received": []})
            with socket.create_connection(("127.0.0.1", port)) as service:
                (back := Thread(target=relay, args=(service, self.request, noted["received"]))).start()
                relay(self.request, service, noted["sent"])
                back.join()

    with socketserver.ThreadingTCPServer(("127.0.0.1", 0), Tap) as tap:
        Thread(target=tap.serve_forever, daemon=True).start()
        try:
            yield tap.server_address[1]
        finally:
            tap.shutdown()


def answers(hass):
    """What the API says of the home, less the fields and the entities that we do not read."""
    found, entities = {}, [*DEVICES, *OTHERS]
    kept = {*KEPT.split(), *entities}

    def trimmed(value):
        if isinstance(value, dict):
            return {key: trimmed(each) for key, each in value.items() if key in kept}
        return list(map(trimmed, value)) if isinstance(value, list) else value

    whole = read_installation(
        lambda command, **fields: found.setdefault(command, hass.ask(command, **fields))
    )
    devices = {entry["device_id"] for entry in found["config/entity_registry/get_entries"].values() if entry}
    found["get_states"] = [state for state in found["get_states"] if state["entity_id"] in entities]
    found["config/device_registry/list"] = [
        d for d in found["config/device_registry/list"] if d["id"] in devices
    ]
    found = {command: trimmed(result) for command, result in found.items()}
    assert read_installation(lambda command, **_: found[command]) == whole
    return found


@pytest.fixture(scope="module")
def hass(tmp_path_factory):
    hass = HomeAssistant(tmp_path_factory.mktemp("home-assistant"))
    try:
        hass.start()
        yield hass
    finally:
        hass.stop()


def test_home_assistant_answers_to_every_name_that_we_read(hass):
    area = hass.ask("config/area_registry/create", name="Loft")["area_id"]
    for entity, changes in {
        "light.office_rgbw_lights": {"name": "Strip"},
        "light.living_room_rgbww_lights": {"name": "Uplight", "area_id": area},
        "light.entrance_color_white_lights": {"aliases": ["porch light"]},
    }.items():
        hass.ask("config/entity_registry/update", entity_id=entity, **changes)
    entities = read_installation(hass.ask).home.entities
    assert len(entities) > 40
    for entity in entities:
        for name in (entity.name, *entity.aliases):
            slots = {"name": name, "domain": entity.domain} | ({"area": entity.area} if entity.area else {})
            response = hass.post("intent/handle", name="HassGetState", data=slots)
            assert [found["id"] for found in response["data"]["success"]][bool(entity.area) :] == [
                entity.id
            ], response
    hass.ask("config/area_registry/delete", area_id=area)


def test_a_token_that_will_not_do_is_named(hass, run):
    for token, cause in (("wrong", "refused the token"), (hass.ordinary_token, "an administrator's")):
        done = run("home-assistant", "--url", hass.url, env=os.environ | {"HASS_TOKEN": token})
        [line] = done.stderr.splitlines()
        assert done.returncode == 1 and cause in line


def furnish(hass):
    hass.ask("config/floor_registry/create", name="Upstairs")
    hass.ask("config/area_registry/create", name="Bedroom", floor_id="upstairs")
    hass.ask("config/area_registry/create", name="Kitchen", aliases=["galley"])
    for entity, (name, area) in DEVICES.items():
        hass.ask(
            "config/device_registry/update", device_id=hass.device_of(entity), name_by_user=name, area_id=area
        )
    expose = {"command": "homeassistant/expose_entity", "assistants": ["conversation"]}
    hass.ask(
        **expose, entity_ids=[state["entity_id"] for state in hass.ask("get_states")], should_expose=False
    )
    hass.ask(**expose, entity_ids=[*DEVICES, *OTHERS], should_expose=True)
    for domain in ("light", "switch"):
        hass.ask("call_service", domain=domain, service="turn_off", target={"entity_id": "all"})


def test_speech_changes_the_home(hass, serving, speech):
    furnish(hass)
    record, connections = [{"api": answers(hass)}], []

    def say(text, pipeline, **fields):
        """The transcript, the spoken reply and the agent's whole result."""
        events = hass.hear(speech(0.5, text, 1.5).tobytes(), pipeline=pipeline, **fields)
        record.append(
            {"said": text, "connections": [c for c in connections if c["sent"][0]["type"] != "describe"]}
        )
        connections.clear()
        result = events["intent-end"]["intent_output"]
        print(f"{text!r} -> {events['stt-end']['stt_output']['text']!r} -> {result['response']['speech']}")
        return events["stt-end"]["stt_output"]["text"], events.get("tts-start", {}).get("tts_input"), result

    def on():
        return {entity for entity in DEVICES if hass.state(entity)["state"] == "on"}

    with (
        serving("--url", hass.url, HASS_TOKEN=hass.token) as service,
        tapped(service.port, connections) as port,
    ):
        flow = hass.post("config/config_entries/flow", handler="wyoming")
        added = hass.post(f"config/config_entries/flow/{flow['flow_id']}", host="127.0.0.1", port=port)
        assert (added["type"], added["title"]) == ("create_entry", "slu-stream")
        ours, its_own = hass.pipeline("conversation.slu_stream"), hass.pipeline("conversation.home_assistant")
        local_first = hass.pipeline("conversation.slu_stream", prefer_local=True)
        bed, worktop, backlight, desk, printer, _ = DEVICES

        assert say("turn on the bed light", ours)[:2] == ("turn on the Bed Light", "Turned on the light")
        assert on() == {bed}
        for pipeline, (words, percent) in {ours: ("twenty five", 25), its_own: ("sixty", 60)}.items():
            text, *_ = say(f"set the t v backlight to {words} percent", pipeline)
            assert text == f"set the TV Backlight to {percent} percent"
            assert round(hass.state(backlight)["attributes"]["brightness"] / 2.55) == percent
        say("turn on the lights", ours, device_id=hass.device_of(worktop))
        assert on() == {bed, backlight, worktop}
        say("turn off the bed light and turn on the desk socket", local_first)
        assert on() == {backlight, worktop, desk}
        say("turn off the lights upstairs", ours)
        assert on() == {worktop, desk}
        assert "15.6" in say("what is the outside temperature", ours)[1]

        for pipeline in (ours, local_first, its_own):
            for text in ("did you turn on the bed light", "don't turn off the worktop"):
                result = say(text, pipeline)[2]
                assert result["response"]["response_type"] != "action_done" and on() == {worktop, desk}

        _, question, result = say("turn on the socket", ours)
        assert result["continue_conversation"] and "Printer Socket" in question and on() == {worktop, desk}
        say("the printer one", ours, conversation_id=result["conversation_id"])
        assert on() == {worktop, desk, printer}
        assert say("let the party begin", ours)[1] == "Have fun"

        hass.post(
            "conversation/process", text="Éteins Worktop", language="fr", agent_id="conversation.slu_stream"
        )
        assert on() == {desk, printer}
        record.append({"connections": [c for c in connections if c["sent"][0]["type"] != "describe"]})
        connections.clear()

        hass.stop()
        service.wait_for("until it is back")
        hass.start()
        service.wait_for("is back")
        hass.ask("call_service", domain="light", service="turn_off", target={"entity_id": "all"})
        hass.ask("config/device_registry/update", device_id=hass.device_of(bed), name_by_user="Nanoleaf")
        service.wait_for("listening for")
        record.append({"api": answers(hass)})
        assert say("turn on the nanoleaf", ours)[0] == "turn on the Nanoleaf"
        assert hass.state(bed)["state"] == "on"
    assert hass.token not in service.log
    (HERE / "exchange.jsonl").write_text("".join(json.dumps(step) + "\n" for step in record))


BROWSE = """
import sys, time, zeroconf
with zeroconf.Zeroconf(["192.0.2.1"]) as network:
    names = []
    zeroconf.ServiceBrowser(network, sys.argv[1], handlers=[lambda name, **_: names.append(name)])
    time.sleep(4)
    for found in map(network.get_service_info, [sys.argv[1]] * len(names), names):
        print(*found.parsed_addresses(), found.port)
"""


@pytest.mark.parametrize("host", ["127.0.0.1", "0.0.0.0"])
def test_it_is_announced_only_beyond_loopback(serving, tmp_path, host):
    """In a network namespace whose one link leads nowhere."""
    network = """ip link set lo up && ip link add v0 type veth peer v1 && ip link set v0 up &&
        ip link set v1 up && ip address add 192.0.2.1/24 dev v0 &&
        ip route add 224.0.0.0/4 dev v0 && exec "$@" """
    (file := tmp_path / "home.yaml").write_text("entities: [{name: Lamp, domain: light}]")
    inside = ["unshare", "--map-root-user", "--net", "sh", "-c", network, "sh"]
    with serving("--entities", file, "--host", host, inside=inside) as service:
        beside = ["nsenter", "--user", "--net", "--preserve-credentials", f"--target={service.process.pid}"]
        found = subprocess.check_output(
            [*beside, sys.executable, "-c", BROWSE, "_wyoming._tcp.local."], text=True
        )
        service.process.terminate()
        assert service.process.wait(60) == 0
    assert found.split() == (["192.0.2.1", str(service.port)] if host == "0.0.0.0" else [])
