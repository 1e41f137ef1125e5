"""What each idea gains on ATIS, by taking it away from the default trainer (or adding it, if it is off).

    python -m recipes.gains --data DIR

It uses the transcripts that `recipes.atis` leaves in the work folder.
"""

from dataclasses import replace
from random import Random

from recipes import atis
from recipes.common import WORK, Data, Work, evaluate, print_table, run, trained
from slu_stream.training.preparation import TrainingJob

_EPOCHS = 16
_NO_ASR = {"asr_errors": 0, "transcripts": 0}
VARIANTS: dict[str, dict[str, object]] = {
    "default": {},
    "no-real-transcripts": {"transcripts": 0},
    "no-asr-errors-at-all": _NO_ASR,
    "error-tags": {"error_tags": 0.5},
    "no-crf": {"crf": False},
    "no-vectors": {"vectors": False},
    "no-swapping": {"swap": 0},
}
_CONSENSUS = ("default", "error-tags", "no-crf")
_PLAIN = {**_NO_ASR, "vectors": False, "crf": False, "swap": 0, "talk": 0, "prefixes": 0, "negatives": 0}


def main(data: Data = None, work: Work = WORK) -> None:
    study, folder = atis.study(data, work, taught=0), work / "atis" / "gains"
    corpus = study.corpus
    bundles = {
        name: [trained(replace(study.asr_job, settings={"epochs": _EPOCHS, **settings}), folder / name)]
        for name, settings in VARIANTS.items()
    }
    bundles["consensus of three"] = [bundles[name][0] for name in _CONSENSUS]
    few = replace(corpus, train=Random(0).sample(corpus.train, 200), dev=())
    for name, settings in (("200-sentences-plain", _PLAIN), ("200-sentences", {})):
        bundles[name] = [trained(TrainingJob(few, settings=settings), folder / name)]
    heard = study.stock("test")
    print_table({name: evaluate(bundle, corpus.test) for name, bundle in bundles.items()})
    print("\nOn ASR output:\n")
    print_table({name: evaluate(bundle, corpus.test, heard) for name, bundle in bundles.items()})


if __name__ == "__main__":
    run(main)
