import gzip
import json
import logging
import unicodedata

import pytest

from slu_stream.errors import InputError, SluError
from slu_stream.formats import lines, read_hypotheses
from slu_stream.formats.hypotheses import source_names
from slu_stream.formats.json_stream import read_objects
from slu_stream.frames import MAX_WORDS, Word

TEXTS = ["to montréal please", "fares on friday"]
TIMED = [
    [{"word": word, "start": index + 0.5, "end": index + 0.75} for index, word in enumerate(text.split())]
    for text in TEXTS
]
VOSK = [
    {"result": [word | {"conf": 0.5} for word in words], "text": text}
    for words, text in zip(TIMED, TEXTS, strict=True)
]
WHISPER = {
    "text": " " + " ".join(TEXTS),
    "segments": [
        {
            "id": id,
            "text": f" {text}",
            "words": [w | {"word": f" {w['word']}", "probability": 0.5} for w in words],
        }
        for id, (words, text) in enumerate(zip(TIMED, TEXTS, strict=True))
    ],
}
COUNTED, NAMED = ["1", "2"], ["utt_a", "utt_b"]
SAMPLES = {
    "text": ("to montréal please\nfares on friday\n", COUNTED),
    "kaldi": ("utt_a to montréal please\nutt_b fares on friday\n", NAMED),
    "kaldi, numbered": ("1 to montréal please\n2 fares on friday\n", COUNTED),
    "two tabbed columns": ("a\tto montréal please\nb\tfares on friday\n", ["a", "b"]),
    "trn": ("to montréal please (utt_a)\nfares on friday (utt_b)\n", NAMED),
    "ctm": (
        ";; made by hand\n"
        + "".join(
            f"{id} A {w['start']} 0.25 {w['word']} 0.5\n"
            for id, ws in zip(NAMED, TIMED, strict=True)
            for w in ws
        ),
        NAMED,
    ),
    "stm": (
        ';; LABEL "O" "All" "All"\nutt_a 1 ann 0.5 2.75 <o,f0,female> to montréal please\n'
        "utt_a 1 ann 2.75 9 IGNORE_TIME_SEGMENT_IN_SCORING\n"
        "utt_b 1 bob 0 4.0 {NOISE} (%HESITATION) (fares) on(2) friday\n",
        NAMED,
    ),
    "stm, numbered speakers": (
        "utt_a A 1 0.5 2.7 to montréal please\nutt_b A 2 1.0 4.0 fares on friday\n",
        NAMED,
    ),
    "a score after the words": ("utt_a\tto montréal please\t0.93\nutt_b\tfares on friday\t12\n", NAMED),
    "quoted columns": ('"utt_a"\t"to montréal please"\t"0.9"\t\n"utt_b"\t"fares on friday"\t"1"\t\n', NAMED),
    "json, coloured": (
        '{"text": "\\u001b[32m to montréal please\\u001b[0m"}\n{"text": "fares on friday"}',
        COUNTED,
    ),
    "times before the words": ("a\t0.5\t2.75\tto montréal please\nb\t3\t4\tfares on friday\n", ["a", "b"]),
    "audacity": (
        "0.500000\t2.750000\tto montréal please\n\\\t100.0\t900.0\n3,000000\t4,000000\tfares on friday\n",
        COUNTED,
    ),
    "whisper printed": (
        "[00:00:00.500 --> 00:00:02.750]   to montréal please\n[00:03.000 --> 00:04.000]  fares on friday\n",
        COUNTED,
    ),
    "rolling captions": (
        "WEBVTT\n\n00:00.500 --> 00:02.750\n \nto<00:01.000><c> montréal</c><00:02.000><c> please</c>\n\n"
        "00:02.750 --> 00:02.760\nto montréal please\n \n\n"
        "00:02.760 --> 00:04.000\nto montréal please\nfares<00:03.000><c> on friday</c>\n\n"
        "00:04.000 --> 00:04.010\n\nfares on friday\n",
        COUNTED,
    ),
    "vosk lines": ("".join(json.dumps(item, ensure_ascii=False) + "\n" for item in VOSK), COUNTED),
    "vosk array": (json.dumps(VOSK), COUNTED),
    "vosk array, indented": (json.dumps(VOSK, indent=2), COUNTED),
    "vosk array, not indented": (json.dumps(VOSK, indent=0), COUNTED),
    "vosk run together": ("".join(map(json.dumps, VOSK)), COUNTED),
    "vosk printed": (
        "LOG (VoskAPI:ReadDataFiles():model.cc:213) Decoding params beam=10\n"
        + "".join('{\n  "partial" : "to {"\n}\n' + json.dumps(item, indent=2) + "\n" for item in VOSK),
        COUNTED,
    ),
    "whisper": (json.dumps(WHISPER), COUNTED),
    "srt": (
        "1\n00:00:00,500 --> 00:00:02,750\n<i>to montréal</i>\nplease\n\n"
        "2\n00:00:03,000 --> 00:00:04,000\n- fares on [door shuts] friday\n",
        COUNTED,
    ),
    "srt without blank lines": (
        "1\n00:00:00,500 --> 00:00:02,750\nto montréal please\n"
        "2\n00:00:03,000 --> 00:00:04,000\nfares on friday",
        COUNTED,
    ),
    "vtt": (
        "WEBVTT\nKind: captions\n\nNOTE made by hand\n\nintro\n00:00.500 --> 00:02.750 align:start\n"
        "<v Ann Lee>to montréal please\n\n00:03.000 --> 00:04.000\nfares&nbsp;on friday\n",
        COUNTED,
    ),
    "csv": ("id,text\nutt_a,to montréal please\nutt_b,fares on friday\n", NAMED),
    "csv from a spreadsheet": (
        "Calls in May;;\n;;\nUtt ID;Agent; Transcript \n"
        'utt_a;x;"to montréal\nplease"\n;;\nutt_b;y;fares on friday\n',
        NAMED,
    ),
    "tsv": ("speaker\tsentence\nx\tto montréal please\ny\tfares on friday\n", COUNTED),
}
SAVED = {
    "clean": str.encode,
    "byte-order mark": lambda text: text.encode("utf-8-sig"),
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "cr": lambda text: text.replace("\n", "\r").encode(),
    "decomposed": lambda text: unicodedata.normalize("NFD", text).encode(),
    "no last newline": lambda text: text.rstrip("\n").encode(),
    "coloured": lambda text: text.replace("please", "\x1b[1;32mplease\x1b[0m").encode(),
    "gzip": lambda text: gzip.compress(text.encode()),
}


def read(path, format=None):
    """The ids and texts, and the errors as (line, cause)."""
    errors = []
    found = [(h.id, h.text) for h in read_hypotheses(path, format, errors.append)]
    return found, [(error.line, error.cause) for error in errors]


@pytest.mark.parametrize("saved", SAVED)
@pytest.mark.parametrize("sample", SAMPLES)
def test_a_format_is_known_by_its_content_however_it_was_saved(write, sample, saved):
    content, ids = SAMPLES[sample]
    assert read(write("input", SAVED[saved](content))) == (list(zip(ids, TEXTS, strict=True)), [])


@pytest.mark.parametrize("sample", [name for name in SAMPLES if name != "text"])
def test_blank_rows_are_no_utterances_where_records_are_marked(write, sample):
    content, ids = SAMPLES[sample]
    assert read(write("input", f"\n \n{content}\n\n")) == (list(zip(ids, TEXTS, strict=True)), [])


@pytest.mark.parametrize("sample", ["vosk lines", "vosk printed", "whisper", "ctm"])
def test_times_and_confidences_are_kept(write, sample):
    first, _ = read_hypotheses(write("call.txt", SAMPLES[sample][0]))
    assert (first.words[1], first.source) == (Word("montréal", 1.5, 1.75, 0.5), "call")


def test_lines_that_straddle_a_read_are_whole(write):
    texts = [f"café {'é' * (n % 90)} {n}" for n in range(3000)]
    found, _ = read(write("input", "\r\n".join(texts)))
    assert [text.split() for _, text in found] == [text.split() for text in texts]


def test_a_blank_line_of_plain_text_is_an_empty_utterance(write):
    assert read(write("input", "one\n\nthree\n"))[0] == [("1", "one"), ("2", ""), ("3", "three")]


@pytest.mark.parametrize(
    "text",
    [
        "2 tickets to boston\n4 seats to denver",
        "7pm flights\n1st class to boston",
        "ua270 status",
        "1,000 dollars\n2,50 euros",
        "DAL123 arrival time",
        "DAL123 arrival time\nUAL456 flights to denver",
        "ua270 status\nua811 gate",
        "1\n2\n3",
        "text me the fares, please\nflights, cheap ones",
        "text\nflights to boston",
        "flights to boston (nonstop)",
        "gate b 12 14 please",
        "{laughs} flights to boston",
    ],
)
def test_plain_text_is_not_mistaken_for_another_format(write, text):
    assert [found for _, found in read(write("input.txt", text))[0]] == text.split("\n")


def test_format_settles_doubt(write):
    path = write("input", "first to boston\nsecond\n")
    assert read(path, "kaldi")[0] == [("first", "to boston"), ("second", "")]
    with pytest.raises(SluError, match="choose from text, kaldi"):
        read(path, "xml")


def test_noises_are_dropped_and_unheard_words_kept(write):
    assert read(write("input", "[noise] to <unk> boston <sil>\n"))[0] == [("1", "to <unk> boston")]


def test_decimal_commas_are_mended_outside_the_text(write):
    content = '{\n "result" : [{\n "conf" : 0,93,\n "end" : 1,5,\n "start" : 1,\n "word" : "1,5"\n }]\n}'
    [hypothesis] = read_hypotheses(write("input", content))
    assert hypothesis.words == (Word("1,5", 1.0, 1.5, 0.93),)


def test_an_n_best_list_is_kept_and_its_scores_are_no_confidences(write):
    entries = [{"confidence": 212.5, "result": words, "text": ""} for words in TIMED] + [{"text": "fares"}]
    [hypothesis] = read_hypotheses(write("input", json.dumps({"alternatives": entries})))
    assert hypothesis.words[0] == Word("to", 0.5, 0.75, None)
    assert [words[0].word for words in hypothesis.alternatives] == ["fares", "fares"]


def test_silence_is_an_empty_utterance(write):
    assert read(write("input", '{"text": ""}\n{"partial": ""}\n{"id": 7, "text": ""}'))[0] == [
        ("1", ""),
        ("7", ""),
    ]


def test_whisperx_leaves_some_words_without_times(write):
    content = """{"segments": [{"words": [{"word": "Flight", "start": 1, "end": 2, "score": 0.8},
        {"word": "811."}, {"word": "Now", "start": NaN, "end": NaN}]}], "word_segments": []}"""
    [hypothesis] = read_hypotheses(write("input", content))
    assert hypothesis.words == (Word("Flight", 1, 2, 0.8), Word("811."), Word("Now"))


@pytest.mark.parametrize("sample", ["srt", "stm", "audacity", "whisper printed", "rolling captions"])
def test_a_segment_gives_only_its_outer_times(write, sample):
    first, _ = read_hypotheses(write("input", SAMPLES[sample][0]))
    assert [(word.start, word.end) for word in first.words] == [(0.5, None), (None, None), (None, 2.75)]


def test_amended_frames_are_dropped(write):
    events = [
        {"type": "speech_start", "id": "1"},
        {"type": "final", "id": "1", "text": "to", "at": 1, "amends": None, "concepts": []},
        {"type": "partial", "id": "2", "text": "to bos", "at": 2, "amends": "1", "concepts": []},
        {"type": "final", "id": "2", "text": "to boston", "at": 3, "amends": "1", "concepts": []},
        {"type": "final", "id": "3", "text": "thanks", "at": 9, "amends": None, "concepts": []},
    ]
    assert read(write("input", "\n".join(map(json.dumps, events))))[0] == [
        ("2", "to boston"),
        ("3", "thanks"),
    ]


def test_a_long_ctm_recording_is_cut_at_pauses_and_by_channel(write):
    content = """call A 0.0 0.4 to
call A 0.4 0.4 boston
call A 0.8 39.2 <sil>
call A 40.0 0.4 friday
call B 5.0 0.4 when
short 1 0.0 0.4 to
short 1 3.0 0.4 denver NA
"""
    expected = [("call-A#1", "to boston"), ("call-B", "when"), ("call-A#2", "friday"), ("short", "to denver")]
    assert read(write("input", content)) == (expected, [])


def test_a_ctm_recording_without_pauses_is_still_cut(write):
    path = write("input", "".join(f"talk 1 {n * 0.3:.1f} 0.3 w{n}\n" for n in range(3000)))
    turns = list(read_hypotheses(path))
    assert [word.word for turn in turns for word in turn.words] == [f"w{n}" for n in range(3000)]
    assert max(turn.words[-1].end - turn.words[0].start for turn in turns) <= 30.001


def test_quotes_in_a_tsv_stay_in_their_own_row(write):
    content = 'id\ttext\na\t"hello he said\nb\t"a ""quoted""\ncell"\n'
    assert read(write("input", content))[0] == [("a", '"hello he said'), ("b", 'a "quoted" cell')]


@pytest.mark.parametrize(
    ("content", "line", "cause"),
    [
        ('{"text": "a"}\n{"text": "cut sho\n{"text": "c"}', 2, "never closed"),
        ('{"text": "a"}\n{"result": [{"word": "b"},\n{"text": "c"}', 2, "never closed"),
        ('[{"text": "a"},\n{"id": 3, "text": "c"},', 2, "cut short"),
        ('{"text": "a"}\n{"text": b}\n{"text": "c"}', 2, "invalid JSON"),
        ('{"text": "a"}\nTraceback\n{"text": "c"}', 2, "expected a JSON object"),
        ('{"text": "a"}\n{"said": "b"}\n{"text": "c"}', 2, 'needs a "text"'),
        ('{"text": "a"}\n{"result": [{"word": "b", "conf": 87}]}\n{"text": "c"}', 2, "from 0 to 1, not 87"),
        (
            '{"text": "a"}\n{"result": [{"word": "b", "end": "x"}]}\n{"text": "c"}',
            2,
            'a number for "end"',
        ),
        (b"a\nmontr\xe9al\nc", 2, "not UTF-8"),
        ("a\n" + "b " * (MAX_WORDS + 1) + "\nc", 2, "over 2,000 words"),
        ("a\n" + "b" * 1001 + "\nc", 2, "over 1,000 characters"),
        ("1 A 0.1 0.2 a\n2 A 0.1 x b\n3 A 0.1 0.2 c", 2, "expected a number"),
        ("1 A 0.1 0.2 a\n3 A 0.1 0.2 c\n1 A 0.5 0.2 b", 3, "sort the file"),
        ("a (1)\nb\nc (3)", 2, "id in parentheses"),
        ('id,text\n1,a\n2,"b\n3,c', 3, "a quote is out of place"),
        ("id,text\n1,a\n2,b, and more\n3,c", 3, "has 2 columns, and this row has 3"),
        ("id,text,note\n1,a,x\n2,b, not c\n3,c,", 3, "run on into the next column"),
        ("id,text,note\n1,a,x\n2,pay $1,000,\n3,c,,", 3, "has 3 columns, and this row has 4"),
        ("1\ta\t0.9\n2\tann\tto boston\n3\tc\t0.8", 2, "which column"),
        ("1 A x 0.1 0.2 a\n2 A x 0.3 0.2 b\n3 A x 0.1 0.2 c", 2, "end before it starts"),
        ("1 A 0.1 0.2 a\n2 A * * <ALT_BEGIN>\n2 A 0.1 0.2 b\n3 A 0.1 0.2 c", 3, "no <ALT_END>"),
        ('{\n "text": "a"\n}\n{\n "text": b\n}\n{\n "text": "c"\n}', 4, "expecting value on line 5"),
        ('[\n {\n  "text": "a"\n },\n {\n  "text" "b"\n },\n {\n  "text": "c"\n }\n]', 5, "on line 6"),
        ('{"text": "a"}\n' + '{"a":' * 5000 + '\n{"text": "c"}', 2, "nested too deeply"),
        ("0:01.0 --> 0:02.0\na\n\n0:03 --> soon\nb\n\n0:05.0 --> 0:06.0\nc", 4, "expected a cue"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_bad_record_is_named_and_spoils_only_itself(write, content, line, cause):
    path = write("input", content)
    found, [error] = read(path)
    assert found == [("1", "a"), ("3", "c")]
    assert error[0] == line and cause in error[1]
    with pytest.raises(InputError, match=f"input:{line}: "):
        list(read_hypotheses(path))


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.txt", "to boston".encode("utf-16"), "save the file as UTF-8"),
        ("a.gz", gzip.compress(b"to boston\n" * 99)[:-9], "damaged gzip"),
        ("a.txt", b"u1,to boston,0.9\nu2,fares,1\n", "no header names a text column"),
        ("a.txt", b"to boston\t0.9\nto denver\t1\n", "no header names a text column"),
        ("a.csv", b"a,b\n1,2\n", "no header names a text column"),
    ],
)
def test_an_unreadable_file_is_refused_with_its_cause(write, name, content, cause):
    with pytest.raises(InputError, match=cause):
        list(read_hypotheses(write(name, content)))


def test_an_endless_line_is_refused(write, monkeypatch):
    monkeypatch.setattr(lines, "MAX_LINE", 100_000)
    with pytest.raises(InputError, match=":2: the line is over 100,000"):
        read(write("input.gz", gzip.compress(b"fine\n" + b"a " * 200_000)))


def test_files_with_one_stem_get_different_sources():
    assert source_names(["a/x.txt", "b/x.txt", "x-2.txt"]) == ["x", "x-3", "x-2"]


def cues(*texts):
    return "".join(
        f"{n + 1}\n00:00:0{n},000 --> 00:00:0{n + 1},000\n{text}\n\n" for n, text in enumerate(texts)
    )


@pytest.mark.parametrize(
    ("cue", "said"),
    [
        ("Charlotte: flights to Boston", "flights to Boston"),
        ("Austin de la Tour (he/him): to Denver", "to Denver"),
        ("Hélène : pour Paris", "pour Paris"),
        ("[SPEAKER_00]: to Denver", "to Denver"),
        ("(speaker 1) to Denver", "to Denver"),
        (">> DR. PHOENIX: to Denver", "to Denver"),
        ("- Dallas: to Denver\n- Speaker 2: when", "to Denver when"),
        ("Charlotte:\nto Denver", "to Denver"),
        ("I want one thing: Denver", "I want one thing: Denver"),
        ("flights to\nBoston: early ones", "flights to Boston: early ones"),
        ("Flight 811: is it late", "Flight 811: is it late"),
        ("At 5:30 please", "At 5:30 please"),
        ("to <unk> or [inaudible 00:12] [door shuts]", "to <unk> or [unk]"),
    ],
)
def test_a_caption_s_speaker_is_not_speech(write, cue, said):
    assert read(write("input", cues(cue))) == ([("1", said)], [])


def test_a_caption_that_is_said_again_is_kept(write):
    assert [text for _, text in read(write("input", cues("yes", "yes", "", "no")))[0]] == [
        "yes",
        "yes",
        "",
        "no",
    ]


@pytest.mark.parametrize(
    "content",
    [
        "a A 0.1 0.2 to\na A * * <ALT_BEGIN>\na A 0.3 0.4 boston\na A * * <ALT>\na A 0.3 0.2 new\n"
        "a A 0.5 0.2 york\na A * * <ALT>\na A * * <ALT_END>\na A 0.8 0.2 now 2.8\n",
        "a A ann 0.1 1.0 to { boston / new york / @ } now\n",
        "to { boston / new york / @ } now (a_1)\n",
    ],
    ids=["ctm", "stm", "trn"],
)
def test_nist_s_alternations_are_an_n_best_list(write, content):
    [found] = read_hypotheses(write("input", content))
    others = [" ".join(word.word for word in words) for words in found.alternatives]
    assert (found.text, others) == ("to boston now", ["to new york now", "to now"])


@pytest.mark.parametrize(("bad", "said"), [(0, "[unk] not go"), (1, "do [unk] go"), (2, "do not [unk]")])
def test_a_ctm_line_that_cannot_be_read_leaves_a_gap_in_its_turn(write, bad, said):
    rows = [f"a A {'x' if n == bad else n}.0 0.5 {word}" for n, word in enumerate(["do", "not", "go"])]
    found, [(line, _)] = read(write("input", "\n".join(rows)))
    assert (found, line) == ([("a", said)], bad + 1)


def test_a_first_word_that_could_be_said_is_never_taken_as_an_id_in_silence(write, caplog):
    with caplog.at_level(logging.INFO, "slu_stream"):
        assert read(write("input", "DAL123 arrival\nDAL124 gate"))[0] == [
            ("DAL123", "arrival"),
            ("DAL124", "gate"),
        ]
    assert "taken as its id; else pass --format text" in caplog.text


def test_a_comma_in_a_lone_text_column_stays_as_it_was(write):
    assert read(write("in.csv", "text\npay $1,000, please\n"))[0] == [("1", "pay $1,000, please")]


def test_an_object_is_given_as_soon_as_its_last_line_has_come():
    def pipe():
        yield from enumerate(json.dumps({"result": TIMED[0] * 500}, indent=2).split("\n"), 1)
        pytest.fail("waited for another line")

    assert next(read_objects(pipe())) == (1, {"result": TIMED[0] * 500})


def test_a_score_is_not_the_text_of_an_empty_utterance(write):
    assert read(write("input", "u1\t\t0.93\nu2\t12\n"))[0] == [("u1", ""), ("u2", "12")]


def test_numbers_in_quotes_are_numbers(write):
    [found] = read_hypotheses(write("input", '{"result": [{"word": "a", "start": "1", "conf": "0.5"}]}'))
    assert found.words == (Word("a", 1.0, None, 0.5),)
