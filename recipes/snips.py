"""SNIPS: crowd-written requests in seven intents, collected by Snips, in JointBERT's splits.

python -m recipes.snips --data DIR
"""

from recipes.common import WORK, Data, Work, checked, joint_bert_corpus, run
from recipes.study import Recordings, Seeds, Spoken, Study, Taught, Transcripts

SETTINGS: dict[str, object] = {
    "epochs": 20,
    "width": 128,
    "hidden": 160,
    "talk": 0.05,
    "asr_errors": 0.1,
    "negatives": 0.03,
    "dropout": 0.2,
    "taught": 2.5,
}
TEACHER = {"epochs": 3}


def main(
    data: Data = None,
    work: Work = WORK,
    spoken: Spoken = 0,
    taught: Taught = 80_000,
    seeds: Seeds = 1,
    transcripts: Transcripts = None,
    recordings: Recordings = None,
) -> None:
    corpus = checked(joint_bert_corpus("snips", data), (13084, 700, 700), "snips")
    sources = {"transcripts": transcripts, "recordings": recordings}
    Study(corpus, "en", work / "snips", data, SETTINGS, spoken, taught, TEACHER, **sources).report(seeds)


if __name__ == "__main__":
    run(main)
