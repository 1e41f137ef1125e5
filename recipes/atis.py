"""ATIS: requests for air travel information, collected by DARPA sites, in JointBERT's splits.

    python -m recipes.atis --data DIR

The `flights` bundle is work/atis/asr-0.
"""

from pathlib import Path

from recipes.common import WORK, Data, Work, checked, joint_bert_corpus, run
from recipes.study import Recordings, Seeds, Spoken, Study, Taught, Transcripts
from slu_stream.corpus import Corpus

SETTINGS: dict[str, object] = {
    "epochs": 30,
    "patience": 20,
    "hidden": 128,
    "taught": 1.5,
    "negatives": 0.2,
    "asr_errors": 0.35,
}
SPOKEN, TAUGHT = 4478, 40_000
TEACHER = {"epochs": 6, "encoder": "intfloat/e5-small-v2", "learning_rate": 2e-4}


def corpus(data: Path | None) -> Corpus:
    return checked(joint_bert_corpus("atis", data), (4478, 500, 893), "atis")


def study(
    data: Path | None, work: Path = WORK, spoken: int = SPOKEN, taught: int = TAUGHT, **sources: Path | None
) -> Study:
    published = data / "atis-asr" / "test.jsonl" if data and (data / "atis-asr").is_dir() else None
    return Study(
        corpus(data),
        "en",
        work / "atis",
        data,
        SETTINGS,
        spoken,
        taught,
        TEACHER,
        test_transcripts=published,
        **sources,
    )


def main(
    data: Data = None,
    work: Work = WORK,
    spoken: Spoken = SPOKEN,
    taught: Taught = TAUGHT,
    seeds: Seeds = 1,
    transcripts: Transcripts = None,
    recordings: Recordings = None,
) -> None:
    study(data, work, spoken, taught, transcripts=transcripts, recordings=recordings).report(seeds)


if __name__ == "__main__":
    run(main)
