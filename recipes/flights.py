"""The two published systems as ready-made bundles, trained on ATIS with `flights` as their teacher.

    python -m recipes.flights attention --data DIR
    python -m recipes.flights recnn --data DIR

They are work/atis/flights-attention and work/atis/flights-recnn.
"""

from dataclasses import replace
from typing import Annotated

import typer

from recipes import atis
from recipes.common import WORK, Data, Work, evaluate, print_table, run, trained
from recipes.distilling import taught_by
from slu_stream.bundle import MANIFEST, READY_MADE, Bundle
from slu_stream.taggers.syntax.sources import BUILT_IN
from slu_stream.training.preparation import TrainingJob

_VARIED = {"swap": 0.4, "talk": 0.15, "prefixes": 0.05, "asr_errors": 0.3, "negatives": 0.2, "patience": 30}
SETTINGS: dict[str, dict[str, object]] = {
    "attention": {**_VARIED, "epochs": 30, "batch_size": 48, "hidden": 128, "dropout": 0.25, "taught": 1.2},
    # KenLM does not build on every Python, and the trigram gains nothing.
    "recnn": {**_VARIED, "epochs": 20, "taught": 1.5, "viterbi": False, "l2": 1e-6, "dropout": 0.15},
}
_TAUGHT = {"attention": 70_000, "recnn": 40_000}  # the RecNN must parse each
_SPOKEN = 1000


def main(
    arch: str,
    data: Data = None,
    work: Work = WORK,
    dev: Annotated[bool, typer.Option(help="Score on dev, to choose settings, rather than on test.")] = False,
) -> None:
    if arch not in SETTINGS:
        raise typer.BadParameter(f"choose from {', '.join(SETTINGS)}")
    study, split = atis.study(data, work), "dev" if dev else "test"
    heard = study.stock_splits(_SPOKEN)
    if not ((bundle := study.folder / f"flights-{arch}") / MANIFEST).exists():
        job = TrainingJob(study.corpus, "en", arch, 0, SETTINGS[arch], heard["train"], heard["dev"])
        taught = taught_by(Bundle(READY_MADE / "flights"), job, _TAUGHT[arch])
        trained(replace(job, taught=taught, parser=BUILT_IN), bundle)
    examples = getattr(study.corpus, split)
    print_table(
        {
            f"{bundle}, manual {split}": evaluate(bundle, examples),
            f"{bundle}, ASR {split}": evaluate(bundle, examples[: len(heard[split])], heard[split]),
        }
    )


if __name__ == "__main__":
    run(main)
