"""The sentences that something is measured on, which nothing shared between domains may learn from."""

import json
import re
from pathlib import Path

from slu_stream.languages import LANGUAGES, tokenise

_BENCHMARKS = Path(__file__).parents[1] / "benchmarks"
_JSON_LINES = ("clinc/dev", "clinc/test", "first-tries/*", "faults/sentences", "home-assistant/*", "orders/*")


def benchmark_sentences(data: Path | None) -> set[str]:
    """In the spoken form of every language: our own cases, and the dev and test splits in `data`."""

    def lines(folder: Path | None, *patterns: str) -> list[str]:
        paths = [path for pattern in patterns for path in folder.glob(pattern)] if folder else []
        return [line for path in paths for line in path.read_text("utf-8").splitlines() if line.strip()]

    cases = lines(_BENCHMARKS, "domains/*/*.jsonl") + lines(data, *(f"{name}.jsonl" for name in _JSON_LINES))
    texts = []
    for case in map(json.loads, cases):
        texts += [
            case.get("text", ""),
            *(text for test in case.get("tests", ()) for text in test["sentences"]),
        ]
    texts += [r["utt"] for r in map(json.loads, lines(data, "massive/*.jsonl")) if r["partition"] != "train"]
    texts += lines(data, "*/dev/seq.in", "*/test/seq.in")
    texts += [re.sub(r"\[|\]\(.*?\)", "", line) for line in lines(_BENCHMARKS, "sentences/*.txt")]
    return {" ".join(tokenise(text, lang)) for text in texts for lang in LANGUAGES}
