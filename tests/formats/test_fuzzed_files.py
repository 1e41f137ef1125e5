"""Whatever a file holds, a reader gives results that can be written, or an InputError."""

import json
from contextlib import suppress
from random import Random

import orjson
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from slu_stream.errors import InputError
from slu_stream.formats import FORMATS, read_corpus, read_frames, read_hypotheses
from slu_stream.formats.json_stream import read_objects
from tests.formats.test_corpora import MEDIA
from tests.formats.test_recogniser_output import SAMPLES
from tests.formats.test_services import DOCUMENTS

SEEDS = [content.encode() for content, _ in SAMPLES.values()] + [
    MEDIA,
    b"# id = 1\nto O\nboston B-city boston\n\nyes reponse-B\n",
    b'{"id": "1", "partition": "test", "locale": "en-US", "intent": "a", "annot_utt": "at [time : five]"}',
    b'{"id": "1", "text": "to boston", "intent": {"name": "a"}, "concepts": [{"name": "c", "span": [1, 2]}]}',
]
SHARDS = st.sampled_from(
    [*(bytes([byte]) for byte in b'{}[]",:;\t\n\r \\()#<>-0\0\xff'), b"-->", b"1e999", b"nan"]
)
KEYS = st.sampled_from(
    "id text result words word start end conf alternatives segments type at amends source concepts withdrawn "
    "name span value intent status confidence slots entities entity annot_utt partition locale".split()
)
VALUES = st.recursive(
    st.none() | st.booleans() | st.integers(-1, 3) | st.floats() | st.text(max_size=4),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(KEYS, inner, max_size=4),
    max_leaves=8,
)
OBJECTS = st.dictionaries(KEYS, VALUES, max_size=5)


@st.composite
def damaged(draw):
    content = bytearray(draw(st.sampled_from(SEEDS)))
    for _ in range(draw(st.integers(1, 4))):
        place = draw(st.integers(0, len(content)))
        content[place : place + draw(st.integers(0, 9))] = draw(SHARDS | st.binary(max_size=2))
    return bytes(content)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("fuzz")


def check_every_reader(path):
    for format in (None, *{reader: name for name, reader in FORMATS.items()}.values()):
        with suppress(InputError):
            for hypothesis in read_hypotheses(path, format, lambda error: None):
                assert orjson.loads(orjson.dumps(hypothesis))["id"] == hypothesis.id
                assert hypothesis.text.split() == [word.word for word in hypothesis.words]
                assert all(word.confidence is None or 0 <= word.confidence <= 1 for word in hypothesis.words)
    for format in (None, "columns", "json", "media-full"):
        with suppress(InputError):
            for example in read_corpus(path, format).train:
                assert all(0 <= span.start <= span.end <= len(example.words) for span in example.spans)
    with suppress(InputError):
        assert all(orjson.dumps(frame.to_dict()) for frame in read_frames(path))


@settings(max_examples=300)
@given(content=damaged(), name=st.sampled_from(["input", "input.xml"]))
def test_damaged_files(folder, content, name):
    (folder / name).write_bytes(content)
    check_every_reader(folder / name)


@settings(max_examples=200)
@given(records=st.lists(OBJECTS, min_size=1, max_size=2))
def test_json_of_the_wrong_shape(folder, records):
    (folder / "input").write_text("\n".join(map(json.dumps, records)))
    check_every_reader(folder / "input")


def places_in(value):
    for key in value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ():
        yield value, key
        yield from places_in(value[key])


@pytest.mark.parametrize("name", DOCUMENTS)
def test_a_service_s_json_with_any_one_field_wrong(folder, name):
    objects = json.loads(json.dumps(DOCUMENTS[name]))
    damaged, rng = [], Random(0)
    for holder, key in places_in(objects):
        kept = holder[key]
        for holder[key] in rng.sample([None, True, -1, "", "x", [], [1], [{}], {}, {"a": 1}], 3):
            damaged += map(json.dumps, objects)
        holder[key] = kept
    (folder / "input").write_text("\n".join(damaged))
    for hypothesis in read_hypotheses(folder / "input", "json", lambda error: None):
        assert hypothesis.text.split() == [word.word for word in hypothesis.words]


@given(
    records=st.lists(
        st.dictionaries(st.text('{}"\\a'), st.lists(st.dictionaries(KEYS, st.text('{}"\\,\n'))))
    ),
    indent=st.sampled_from([None, 0, 2]),
    joint=st.sampled_from(["", "\n", ",\n"]),
)
def test_objects_are_split_as_the_json_module_wrote_them(records, indent, joint):
    text = joint.join(json.dumps(record, indent=indent) for record in records)
    assert [fields for _, fields in read_objects(enumerate(text.split("\n"), 1))] == records
