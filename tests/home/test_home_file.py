import json

import pytest

from slu_stream.errors import InputError
from slu_stream.home.home_file import read_home
from slu_stream.home.records import Area, Entity, Floor, Home


def read(tmp_path, text, encoding="utf-8"):
    (path := tmp_path / "home.yaml").write_bytes(text.encode(encoding))
    return read_home(path)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_home(tmp_path, encoding):
    text = """
    language: fr
    floors: null
    areas: [{name: Entrée, floor: Upstairs, aliases: hall}]
    entities:
      - {name: 101, domain: Light, area: HALL, device_class: ~, aliases: [toy light, null], state: on}
      - {name: No, domain: cover, area: Shed, device_class: garage, entity_id: cover.no}
    """
    assert read(tmp_path, text.replace("\n", "\r\n"), encoding) == Home(
        (Floor("Upstairs"),),
        (Area("Entrée", "Upstairs", ("hall",)), Area("Shed")),
        (
            Entity("101", "light", "Entrée", None, ("toy light",)),
            Entity("No", "cover", "Shed", "garage", (), "cover.no"),
        ),
    )


def test_json(tmp_path):
    home = {"entities": [{"name": "Télé", "domain": "media_player", "area": None, "aliases": None}]}
    assert read(tmp_path, json.dumps(home)) == Home(entities=(Entity("Télé", "media_player"),))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "home.yaml: the file is empty"),
        ("intents: {}", "home.yaml:1: this is no home"),
        ("entities:\n- {name: A, domain: light}\n- {name: B}", "home.yaml:3: this entry has no `domain`"),
        ("areas:\n- {floor: Top}", "home.yaml:2: this entry has no `name`"),
        ("entities:\n- name: A\n  domain: light.a", "home.yaml:3: 'light.a' is no domain"),
        ("entities:\n- name: [A]\n  domain: light", "home.yaml:2: expected text"),
        ("entities: [Lamp]", "home.yaml:1: expected lines such as"),
        (f"areas: [{{name: {'a' * 300}}}]", "255 characters at most"),
    ],
)
def test_faults_have_their_place(tmp_path, text, message):
    with pytest.raises(InputError) as fault:
        read(tmp_path, text)
    assert message in str(fault.value)
