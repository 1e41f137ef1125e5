"""Google Speech-to-Text, v1 and v2: a response, a finished operation, a batch, and streaming responses."""

from collections import defaultdict
from collections.abc import Iterator

from slu_stream.formats.recognisers.fields import folded, folded_in, heard, number, timed_word
from slu_stream.formats.records import TEXT_KEYS, BadRecord, Fields, brief
from slu_stream.formats.turns import NBest, turns_of

_SIGNS = {"totalbilledtime", "totalbilledduration"}  # all that a response to silence holds


def turns_in(fields: Fields) -> list[Fields] | None:
    if any(isinstance(fields.get(key), str) for key in TEXT_KEYS):
        return None
    response = folded(fields.get("response", fields))
    results = response.get("results")
    if isinstance(results, dict):  # a batch, by each recording's address
        return [
            turn for uri, file in results.items() for turn in turns_of(_heard(_inline(uri, folded(file))))
        ]
    is_silence = not fields or _SIGNS & (response.keys() | folded(response.get("metadata")).keys())
    if isinstance(results, list) or is_silence:
        return turns_of(_heard(response))
    if "name" in fields and "google.cloud.speech" in str(folded(fields.get("metadata")).get("@type")):
        raise BadRecord("the operation has no transcript: it is not done, or wrote to Cloud Storage")
    return None


def is_interim(result: Fields) -> bool:
    return not result.get("isfinal", "stability" not in result)


def _inline(uri: str, file: Fields) -> Fields:
    transcript = folded(file.get("inlineresult")).get("transcript") or file.get("transcript")
    error = folded(file.get("error")).get("message")
    if error or not isinstance(transcript, dict):
        raise BadRecord(
            f"{brief(uri, 200)} has no transcript here: {brief(error or 'see its output file', 200)}"
        )
    return transcript


def _heard(response: Fields) -> Iterator[NBest]:
    channels = defaultdict[str, list[NBest]](list)
    for result in folded_in(response, "results"):
        if "alternatives" not in result and not any(key.startswith(("result", "language")) for key in result):
            if result:
                raise BadRecord('each of the "results" needs "alternatives"')
        elif not is_interim(result) and (entries := folded_in(result, "alternatives")):
            end = _seconds(result, "resultend")
            n_best = [heard(one.get("transcript"), _words(one), None, end) for one in entries]
            earlier = channels[str(result.get("channeltag") or 1)]
            best, spoken = n_best[0], str(entries[0].get("transcript") or "").split()
            if _starts_over(earlier, best, len(spoken)):
                _relabel(earlier, best)
            elif spoken and [word["word"] for word in best["words"][-len(spoken) :]] == spoken:
                del best["words"][: -len(spoken)]  # a stream's earlier results were in other responses
            earlier.append(n_best)
    for results in channels.values():
        yield from results


def _starts_over(earlier: list[NBest], best: Fields, spoken: int) -> bool:
    """With speakers on, a result lists every word since the start, and not only its own."""
    words = best["words"]
    if not (earlier and words and words[0]["speaker"]):
        return False
    first = earlier[0][0]["words"]
    if first and first[0]["start"] is not None and words[0]["start"] is not None:
        return bool(words[0]["start"] <= first[0]["start"])
    return len(words) > spoken and len(words) >= sum(len(one[0]["words"]) for one in earlier)


def _relabel(earlier: list[NBest], best: Fields) -> None:
    """Hand the repeated words, which now have speakers, back to the results that they came from."""
    words, at = best["words"], 0
    for result, *_ in earlier:
        count = len(result["words"] or result["text"].split())
        result |= {"words": words[at : at + count], "text": ""}
        at += count
    best["words"] = words[at:]


def _words(entry: Fields) -> list[Fields]:
    """A field whose value is 0 is left out, and a confidence of 0 means that there is none."""
    words = []
    for word in folded_in(entry, "words"):
        start, end = _seconds(word, "start"), _seconds(word, "end")
        start = 0.0 if start is None and end is not None else start
        speaker = word.get("speakerlabel") or word.get("speakertag") or None
        words.append(timed_word(word.get("word", ""), start, end, word.get("confidence") or None, speaker))
    return words


def _seconds(fields: Fields, edge: str) -> float | None:
    """A duration as "1.400s", or as the seconds and nanos that some SDKs dump."""
    time = fields.get(f"{edge}time", fields.get(f"{edge}offset"))
    if isinstance(time, dict):
        return round((number(time.get("seconds")) or 0) + (number(time.get("nanos"), 10**9) or 0), 6)
    return number(time.removesuffix("s") if isinstance(time, str) else time)
