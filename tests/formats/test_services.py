"""One short call, in each shape that the speech services and Whisper's kin write."""

import json
import re

import pytest

from slu_stream.formats import read_hypotheses
from slu_stream.frames import Word
from tests.formats.test_recogniser_output import read

ASKED = [("To", 0.0, 0.5), ("Boston.", 0.5, 1.25)]
REPLY = [("When?", 2.0, 2.5)]
AGAIN = [("On", 3.0, 3.25), ("Friday.", 3.25, 4.0)]
TURNS = [(0, ASKED), (1, REPLY), (0, AGAIN)]
CHANNELS = [(0, ASKED + AGAIN), (1, REPLY)]
TEXTS = ["To Boston.", "When?", "On Friday."]


def text_of(words):
    return " ".join(word for word, _, _ in words)


def ms(seconds):
    return round(seconds * 1000)


def aws_items(words, nested=True, **more):
    def item(content, confidence, **fields):
        said = {"content": content, "confidence": confidence}
        return fields | more | ({"alternatives": [said]} if nested else said)

    items = []
    for word, start, end in words:
        bare = word.rstrip(".?")
        items.append(item(bare, "0.5", type="pronunciation", start_time=str(start), end_time=str(end)))
        items += [item(mark, "0.0", type="punctuation") for mark in word[len(bare) :]]
    return items


def aws(**results):
    return [{"jobName": "a", "results": {"transcripts": [{"transcript": " ".join(TEXTS)}], **results}}]


def aws_event(words, partial):
    items = [
        {"Content": word, "StartTime": start, "EndTime": end, "Type": "pronunciation", "Confidence": 0.5}
        for word, start, end in words
    ]
    return {"Transcript": {"Results": [{"IsPartial": partial, "Alternatives": [{"Items": items}]}]}}


def google(words, edge="Time", time="{}s".format, **more):
    listed = [
        {"word": word, f"end{edge}": time(end), "confidence": 0.5, **more}
        | ({f"start{edge}": time(start)} if start else {})
        for word, start, end in words
    ]
    return {"alternatives": [{"transcript": text_of(words), "confidence": 0.9, "words": listed}]}


def google_speakers(turns):
    words = [w for who, said in turns for w in google(said, speakerTag=who + 1)["alternatives"][0]["words"]]
    return {"alternatives": [{"words": words}]}


def nanos(seconds):
    return {"seconds": str(int(seconds)), "nanos": ms(seconds % 1) * 10**6}


def snake_case(document):
    return json.loads(re.sub(r"(?<=[a-z])[A-Z]", lambda m: f"_{m[0].lower()}", json.dumps(document)))


def deepgram(words, **more):
    listed = [
        {
            "word": word.lower().strip(".?"),
            "punctuated_word": word,
            "start": start,
            "end": end,
            "confidence": 0.5,
        }
        | more
        for word, start, end in words
    ]
    return {"transcript": text_of(words), "words": listed}


def deepgram_live(words, is_final, speech_final):
    flags = {"is_final": is_final, "speech_final": speech_final}
    return {
        "type": "Results",
        "channel_index": [0, 1],
        "channel": {"alternatives": [deepgram(words)]},
    } | flags


def assembly(words, **more):
    return [
        {"text": w, "start": ms(start), "end": ms(end), "confidence": 0.5} | more for w, start, end in words
    ]


def assembly_turn(order, words, ended=True, formatted=False):
    flags = {"end_of_turn": ended, "turn_is_formatted": formatted}
    return {
        "type": "Turn",
        "turn_order": order,
        "transcript": text_of(words),
        "words": assembly(words),
    } | flags


def cpp(text, start, end, **more):
    return {"offsets": {"from": ms(start), "to": ms(end)}, "text": text} | more


def cpp_tokens(words):
    halves = [(half, *times) for word, *times in words for half in (f" {word[:2]}", word[2:]) if half]
    return [
        cpp("[_BEG_]", 0, 0, p=0.1),
        *(cpp(*half, p=0.5) for half in halves),
        cpp("[_TT_150]", 9, 9, p=0.1),
    ]


V2 = {"results": [google(words, "Offset", speakerLabel=str(who)) for who, words in TURNS]}
DOCUMENTS = {
    "aws, speakers": aws(
        items=[i for who, words in TURNS for i in aws_items(words, speaker_label=f"spk_{who}")]
    ),
    "aws, speakers apart": aws(
        items=aws_items(ASKED + REPLY + AGAIN),
        speaker_labels={
            "segments": [
                {
                    "speaker_label": f"spk_{who}",
                    "items": [{"start_time": str(start)} for _, start, _ in words],
                }
                for who, words in TURNS
            ]
        },
    ),
    "aws, channels": aws(
        items=aws_items(ASKED + REPLY + AGAIN),
        channel_labels={"channels": [{"items": aws_items(words)} for _, words in CHANNELS]},
    ),
    "aws, audio segments": aws(
        items=[item | {"id": id} for id, item in enumerate(aws_items(ASKED + REPLY + AGAIN))],
        audio_segments=[{"items": ids} for ids in ([0, 1, 2], [3, 4], [5, 6, 7])],
    ),
    "aws, alternatives": aws(segments=[{"alternatives": [{"items": aws_items(w, False)}]} for _, w in TURNS]),
    "aws, call analytics": [
        {
            "Transcript": [
                {
                    "Content": text_of(words),
                    "Items": [
                        {
                            "Content": w,
                            "BeginOffsetMillis": ms(s),
                            "EndOffsetMillis": ms(e),
                            "Confidence": 0.5,
                        }
                        for w, s, e in words
                    ],
                }
                for _, words in TURNS
            ]
        }
    ],
    "aws, streaming": [aws_event(words, partial) for _, words in TURNS for partial in (True, False)],
    "google v1": [{"results": [google(words) for _, words in TURNS] + [{"alternatives": [{}]}]}],
    "google v1, operation": [
        {"name": "1", "done": True, "response": {"results": [google(w) for _, w in TURNS]}}
    ],
    "google v1, node": [{"results": [google(words, time=nanos, speakerTag=0) for _, words in TURNS]}],
    "google v1, channels": [
        {"results": [google(words) | {"channelTag": who + 1} for who, words in CHANNELS]}
    ],
    "google v1, speakers last": [{"results": [google(ASKED + REPLY), google(AGAIN), google_speakers(TURNS)]}],
    "google v1, speakers each time": [{"results": [google_speakers(TURNS[:n]) for n in (1, 2, 3)]}],
    "google v2": [V2],
    "google v2, snake case": [snake_case(V2)],
    "google v2, batch": [{"results": {"gs://b/a.wav": {"inlineResult": {"transcript": V2}}}}],
    "google, streaming": [
        {"results": [google(words) | state]}
        for _, words in TURNS
        for state in ({"stability": 0.9}, {"isFinal": True})
    ],
    "google, streaming with speakers": [
        {"results": [{"isFinal": True, "alternatives": [entry | {"transcript": text}]}]}
        for count, text in enumerate(TEXTS, 1)
        for entry in google_speakers(TURNS[:count])["alternatives"]
    ],
    "aws, streamed results alone": [
        aws_event(words, partial)["Transcript"]["Results"][0]
        for _, words in TURNS
        for partial in (True, False)
    ],
    "deepgram, channels": [{"results": {"channels": [{"alternatives": [deepgram(w)]} for _, w in CHANNELS]}}],
    "deepgram, speakers": [
        {
            "results": {
                "utterances": None,
                "channels": [
                    {
                        "alternatives": [
                            {"words": [w for n, s in TURNS for w in deepgram(s, speaker=n)["words"]]}
                        ]
                    }
                ],
            }
        }
    ],
    "deepgram, utterances": [{"results": {"channels": [], "utterances": [deepgram(w) for _, w in TURNS]}}],
    "deepgram, live": [
        {"type": "SpeechStarted"},
        deepgram_live(ASKED[:1], True, False),
        deepgram_live(ASKED[1:], False, False),
        deepgram_live(ASKED[1:], True, True),
        deepgram_live([], True, True),
        deepgram_live(REPLY, True, False),
        {"type": "UtteranceEnd", "channel": [0, 1]},
        deepgram_live(AGAIN, True, False),
    ],
    "assemblyai, utterances": [
        {
            "audio_url": "a",
            "words": assembly(ASKED + REPLY + AGAIN),
            "utterances": [{"text": text_of(words), "words": assembly(words)} for _, words in TURNS],
        }
    ],
    "assemblyai, channels": [
        {"utterances": None, "words": [w for who, words in TURNS for w in assembly(words, channel=str(who))]}
    ],
    "assemblyai, sentences": [{"sentences": [{"words": assembly(words)} for _, words in TURNS]}],
    "assemblyai, streaming": [
        {"type": "Begin", "id": "a"},
        assembly_turn(0, ASKED[:1], ended=False),
        assembly_turn(0, ASKED),
        assembly_turn(0, ASKED, formatted=True),
        assembly_turn(1, REPLY, formatted=True),
        assembly_turn(2, AGAIN),
        {"type": "Termination"},
    ],
    "whisper.cpp": [
        {
            "result": {"language": "en"},
            "transcription": [
                cpp(f" {text_of(w)}", w[0][1], w[-1][2], tokens=cpp_tokens(w)) for _, w in TURNS
            ],
        }
    ],
    "openai": [
        {
            "segments": [{"text": f" {text}"} for text in TEXTS],
            "words": [
                {"word": word.strip(".?"), "start": start, "end": end, "probability": 0.5}
                for word, start, end in ASKED + REPLY + AGAIN
            ],
        }
    ],
}


def saved(write, *objects, indent=None):
    return write("call.json", "\n".join(json.dumps(one, indent=indent) for one in objects))


@pytest.mark.parametrize("indent", [None, 2])
@pytest.mark.parametrize("name", DOCUMENTS)
def test_each_shape_gives_the_same_turns_words_and_times(write, name, indent):
    found = [(one.id, one.words) for one in read_hypotheses(saved(write, *DOCUMENTS[name], indent=indent))]
    assert found == [(str(n), tuple(Word(*w, 0.5) for w in words)) for n, (_, words) in enumerate(TURNS, 1)]


@pytest.mark.parametrize(
    "document",
    [
        {"results": {"transcripts": [{"transcript": "To Boston."}]}},
        {
            "results": [
                {"alternatives": [{"transcript": " To Boston.", "confidence": 0.9}], "resultEndTime": "2s"}
            ]
        },
        {"results": {"channels": [{"alternatives": [{"transcript": "To Boston.", "words": []}]}]}},
        {"audio_url": "a", "status": "completed", "text": "To Boston.", "words": None, "error": None},
        {"transcription": [cpp(" To Boston.", 0, 1)]},
        {
            "transcription": [
                cpp("", 0, 0),
                cpp(" To", 0, 1),
                cpp(" Bos", 1, 2),
                cpp("ton", 2, 3),
                cpp(".", 3, 3),
            ]
        },
        {"text": "To Boston.", "duration": 2.0, "segments": None, "words": None},
        {"text": "To Boston.", "segments": []},
        {"sentence": "To Boston.", "results": [{"passed": True}]},
        {"text": "To Boston.", "usage": {"type": "tokens"}, "logprobs": None},
    ],
)
def test_the_text_serves_where_there_is_no_word_list(write, document):
    assert read(saved(write, document)) == ([("1", "To Boston.")], [])


@pytest.mark.parametrize(
    "document",
    [
        {"results": {"transcripts": [{"transcript": ""}], "items": []}},
        {"totalBilledTime": "3s", "requestId": "1"},
        {"results": []},
        {"results": {"channels": [{"alternatives": [{"transcript": "", "words": []}]}]}},
        {"audio_url": "a", "status": "completed", "text": "", "words": []},
        {"transcription": []},
    ],
)
def test_silence_is_one_empty_utterance(write, document):
    assert read(saved(write, document)) == ([("1", "")], [])


@pytest.mark.parametrize(
    "document",
    [
        {"results": {"items": [], "segments": [{"alternatives": [{"transcript": t} for t in TEXTS]}]}},
        {
            "results": [
                {"alternatives": [*google(ASKED)["alternatives"], *({"transcript": t} for t in TEXTS[1:])]}
            ]
        },
        {"results": {"channels": [{"alternatives": [deepgram(words) for _, words in TURNS]}]}},
    ],
)
def test_alternatives_are_an_n_best_list(write, document):
    [found] = read_hypotheses(saved(write, document))
    assert [found.text, *(" ".join(word.word for word in words) for words in found.alternatives)] == TEXTS


@pytest.mark.parametrize(
    ("document", "cause"),
    [
        ({"error": {"code": 400, "message": "bad rate"}}, "bad rate"),
        ({"err_code": "Bad Request", "err_msg": "corrupt audio"}, "corrupt audio"),
        ({"id": "a", "status": "error", "error": "no audio", "text": None, "words": None}, "no audio"),
        ({"id": "a", "status": "queued", "text": None, "words": None}, "queued"),
        ({"results": {"gs://b/a.wav": {"uri": "gs://b/a.json"}}}, "no transcript here"),
        ({"name": "1", "metadata": {"@type": "type.googleapis.com/google.cloud.speech.v1.X"}}, "not done"),
        ({"TranscriptionJob": {}}, "TranscriptFileUri"),
        ({"results": [{"text": "to boston"}]}, 'needs "alternatives"'),
        (
            {"results": [{"alternatives": [{"words": [{"word": "a", "endTime": "soon"}]}]}]},
            "expected a number",
        ),
    ],
)
def test_a_failed_job_does_not_pass_for_silence(write, document, cause):
    found, [(line, given)] = read(saved(write, document))
    assert (found, line) == ([], 1) and cause in given


def pieces(*texts):
    return [
        {"word": text, "start": n, "end": n + 1, "probability": 1 / (n + 1)} for n, text in enumerate(texts)
    ]


@pytest.mark.parametrize(
    "document",
    [
        {"segments": [{"text": " Pay $1,000 now.", "words": pieces(" Pay", " $1", ",000", " now.")}]},
        {"segments": [{"words": pieces(" Pay", " $1", ",000", " now.")}]},
        {"text": "Pay $1,000 now.", "words": pieces("Pay", "$1", ",000", "now.")},
        {
            "text": "Pay $1,000 now.",
            "duration": 4,
            "segments": None,
            "words": pieces("Pay", "1", "000", "now"),
        },
        {"text": "Pay $1,000 now.", "duration": 4, "words": pieces("Pay", "1", "000", "no")},
    ],
)
def test_whisper_s_pieces_make_whole_words(write, document):
    [found] = read_hypotheses(saved(write, document))
    assert (found.text, found.words[1]) == ("Pay $1,000 now.", Word("$1,000", 1, 3, 1 / 3))


def test_a_masked_word_is_an_unheard_one(write):
    words = [("card", 0, 1), ("[PII]", 1, 2), ("***", 2, 3)]
    assert read(saved(write, *aws(items=aws_items(words))))[0] == [("1", "card [unk] [unk]")]


def test_a_long_recording_is_cut_and_keeps_its_id_and_every_word(write):
    words = [(f"w{n}", n * 0.3 + n // 50, n * 0.3 + n // 50 + 0.25) for n in range(2500)]
    found, errors = read(saved(write, {"id": "job", "words": assembly(words)}))
    assert ([id for id, _ in found], errors) == ([f"job#{n + 1}" for n in range(50)], [])
    assert " ".join(text for _, text in found) == text_of(words)


def test_google_s_confidence_of_zero_is_none(write):
    [found] = read_hypotheses(saved(write, {"results": [google(ASKED, confidence=0.0)]}))
    assert [word.confidence for word in found.words] == [None, None]
