import json
from contextlib import suppress

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from slu_stream.domain import read_domain
from slu_stream.errors import InputError

GOOD = """\
language: en
intents:
  book:
    templates:
      - "<want> a {room} [for {guests}]"
    examples:
      - "a [twin](room) please"
rules:
  want: "(book|reserve)"
slots:
  room: {values: [single, twin]}
  guests: {type: number, min: 1, max: 4}
"""


@pytest.mark.parametrize(
    ("right", "wrong", "line", "advice"),
    [
        ("intents:", "intent:", 2, "did you mean 'intents'?"),
        ("templates:", "tempaltes:", 4, "did you mean 'templates'?"),
        ("language: en", "language: de", 1, "unknown language 'de'"),
        ("{room}", "{rom}", 5, "unknown slot 'rom'; did you mean 'room'?"),
        ("{room}", "{colour}", 5, "declare it under 'slots:'"),
        ("{room}", "{1..4}", 5, "needs a slot's name"),
        ("{room}", "{1..4,0:n}", 5, "must be 1 or more"),
        ("    examples:", "    strict: very\n    examples:", 6, "true or false"),
        ("rules:", 'refuse: ["no {rom}"]\nrules:', 8, "did you mean 'room'?"),
        ("slots:", 'items: {want: "a {room}"}\nslots:', 10, "both an item and a rule"),
        ("slots:", 'items: {one: "a {room}", two: "<one> <one>"}\nslots:', 10, "uses item 'one'"),
        ("slots:", 'items: {one: "a {rom}"}\nslots:', 10, "did you mean 'room'?"),
        ("(room)", "(rooom)", 7, "did you mean 'room'?"),
        ("(room)", "(room", 7, "[words](slot)"),
        ("](room)", "] (room)", 7, "[words](slot)"),
        ("(room)", "{entity: room}", 7, "cannot read {entity: room}"),
        ("<want> a", "<wont> a", 5, "did you mean 'want'?"),
        ("{guests}]", "{guests}", 5, "add a ']'"),
        ("{guests}]", "{guests]", 5, "add a '}'"),
        ("(book|reserve)", "book|reserve)", 9, "closes nothing"),
        ("(book|reserve)", "book ()", 9, "empty brackets"),
        ("(book|reserve)", "book [<want>]", 9, "uses itself (want > want)"),
        ("(book|reserve)", "(" * 900 + "a" + ")" * 900, 9, "nested too deeply"),
        ("(book|reserve)", "a " * 3000, 9, "longer than 5,000"),
        ("type: number", "type: numbr", 12, "did you mean 'number'?"),
        ("type: number, ", "", 12, "'min' needs a type"),
        ("min: 1", "min: 9", 12, "above max"),
        ("min: 1", "min: one", 12, "expected a number"),
        ("min: 1", "open: maybe", 12, "true or false"),
        ("type: number, min: 1, max: 4", "open: true", 5, "nothing to fill it with"),
        ("values:", "value:", 11, "did you mean 'values'?"),
        ("[single, twin]", "[{value: single, say: [twin]}, twin]", 11, "both 'single' and 'twin'"),
        ("[single, twin]", "['?', twin]", 11, "has no words"),
        ("  guests: {", "  room: {", 12, "already given on line 11"),
        ('"<want> a {room} [for {guests}]"', "[please] book", 5, "in quotes"),
        ('"<want> a {room} [for {guests}]"', "{room}", 5, "in quotes"),
        ("  want:", "\twant:", 9, "spaces, not tabs"),
        ('reserve)"', "reserve)", 9, "close the quote"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_mistake_has_a_line_and_advice(write, right, wrong, line, advice):
    path = write(GOOD.replace(right, wrong))
    with pytest.raises(InputError) as caught:
        read_domain(path, size=5)
    assert str(caught.value).startswith(f"{path}:{line}: ")
    assert advice in caught.value.cause


def rules(body, count):
    chain = "".join(f'  r{n}: "{body.format(f"<r{n + 1}>")}"\n' for n in range(count))
    return f"intents: {{a: {{templates: [<r0>]}}}}\nrules:\n{chain}  r{count}: x"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "empty"),
        ("just words", "expected lines"),
        ("language: en", "no intents"),
        ("version: '3.1'\nintents: [greet]", "Rasa file without"),
        ("intents: {a: {}}", "no sentences"),
        ("a: \x00", "UTF-8"),
        ("a: " + "[" * 1000, "nested too deeply"),
        ("#" * 4_000_001, "4 MB"),
        (rules("{0} {0}", 30), "over 500 parts"),
        (rules("{0}", 1000), "nested too deeply"),
        ("nlu:\n- intent: a\n  examples: |\n    - fine\n\n    - [b](c\n", ":6: "),
    ],
    ids=lambda value: value[:20].replace("\x00", ""),
)
def test_unusable_files(write, text, cause):
    with pytest.raises(InputError, match=cause):
        read_domain(write(text))


@settings(max_examples=300, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(
    st.sampled_from(["templates", "examples"]),
    st.lists(st.sampled_from([*"()[]{}<>|;:\\@ a", "{s}", "<r>", "[b](s)"]), max_size=8).map("".join),
)
def test_any_line_gives_sound_spans_or_a_mistake(write, kind, line):
    domain = {"intents": {"a": {kind: [line]}}, "rules": {"r": "[x]"}, "slots": {"s": ["b", "c d"]}}
    with suppress(InputError):
        for example in read_domain(write(json.dumps(domain)), size=4).train:
            assert example.words
            assert all(0 <= span.start < span.end <= len(example.words) for span in example.spans)


def _with_slot(tmp_path, slot, language="en"):
    path = tmp_path / "keys.yaml"
    path.write_text(
        f"language: {language}\nintents:\n  give:\n    templates: ['{{x}}']\nslots:\n  x: {slot}\n"
    )
    return read_domain(path, size=20).slots["x"]


@pytest.mark.parametrize(
    ("slot", "cause"),
    [
        ("{type: number, length: 5}", "'length' is for the types digits, letters, code"),
        ("{type: digits, length: [5, 0]}", "expected a length from 1 to 60"),
        ("{type: digits, pattern: '[A-Z]+'}", "no value of the type fits"),
        ("{type: code, pattern: '[A-'}", "the pattern is no regular expression"),
        ("{type: time, full: true}", "'full' is for dates"),
        ("{type: code, spelled: true}", "'spelled' is for a list of names"),
    ],
)
def test_a_key_that_cannot_be_honoured_is_reported(tmp_path, slot, cause):
    with pytest.raises(InputError, match=f"keys.yaml:6: {cause}"):
        _with_slot(tmp_path, slot)


def test_an_old_key_that_does_nothing_is_named_and_the_region_is_kept(tmp_path, caplog):
    assert _with_slot(tmp_path, "{type: date, min: 3}", "en-GB").region == "GB"
    assert "keys.yaml:6: 'min' does nothing for the type date" in caplog.text
