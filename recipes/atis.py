"""ATIS: requests for air travel information, collected by DARPA sites, in JointBERT's splits.

    python -m recipes.atis --data DIR

The `flights` bundle is work/atis/asr-0.
"""

from pathlib import Path

from recipes.common import WORK, Data, Work, checked, joint_bert_corpus, run
from recipes.study import Recordings, Seeds, Spoken, Study, Taught, Transcripts
from slu_stream.corpus import Corpus

SETTINGS: dict[str, object] = {"epochs": 36, "patience": 20, "hidden": 128, "taught": 0.7, "negatives": 0.2}
TAUGHT, TEACHER_EPOCHS = 50_000, 8


def corpus(data: Path | None) -> Corpus:
    return checked(joint_bert_corpus("atis", data), (4478, 500, 893), "atis")


def study(
    data: Path | None, work: Path = WORK, spoken: int = 2000, taught: int = TAUGHT, **sources: Path | None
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
        TEACHER_EPOCHS,
        test_transcripts=published,
        **sources,
    )


def main(
    data: Data = None,
    work: Work = WORK,
    spoken: Spoken = 2000,
    taught: Taught = TAUGHT,
    seeds: Seeds = 1,
    transcripts: Transcripts = None,
    recordings: Recordings = None,
) -> None:
    study(data, work, spoken, taught, transcripts=transcripts, recordings=recordings).report(seeds)


if __name__ == "__main__":
    run(main)
