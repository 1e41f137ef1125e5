"""Small Stanza models that work offline: a tagger, a dictionary lemmatiser and a dependency parser.

They are trained on the spoken form of UD English-Atis and UD French-ParisStories (Universal
Dependencies, CC BY-SA 4.0). UD English-Atis is the ATIS corpus split another way, so the sentences
of ATIS dev and test are taken out of it first.

    python -m recipes.parsers --data DIR -o parsers
"""

import logging
import tempfile
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Annotated

import pooch
import torch
import typer
from rapidfuzz import fuzz, process

from recipes.common import WORK, joint_bert_corpus, run
from slu_stream.errors import SluError, needs_extra
from slu_stream.languages import tokenise
from slu_stream.taggers.syntax.conllu import read_conllu, write_conllu
from slu_stream.taggers.syntax.rows import Row
from slu_stream.taggers.syntax.sources import find_source
from slu_stream.training.papers.layers import coarsen

Sentences = list[tuple[Row, ...]]

TREEBANKS = {"en": ("English-Atis", "en_atis"), "fr": ("French-ParisStories", "fr_parisstories")}
_UPSTREAM = "https://raw.githubusercontent.com/UniversalDependencies/UD_{}/r2.15/{}"
SPLITS = ("train", "dev", "test")
STEPS = 1000
_SAME = 97  # percent of letters; the treebank mends a slip of the tongue here and there


def without(sentences: Sentences, held_out: Iterable[str], lang: str) -> Sentences:
    """The sentences that are none of `held_out`, however either is spaced, spelled or punctuated."""
    banned = ["".join(tokenise(text, lang)) for text in held_out]
    return [
        rows
        for rows in sentences
        if not process.extractOne(
            "".join(row.form for row in rows), banned, scorer=fuzz.ratio, score_cutoff=_SAME
        )
    ]


def treebank(data: Path | None, lang: str) -> dict[str, Sentences]:
    held_out = []
    if lang == "en":
        atis = joint_bert_corpus("atis", data)
        held_out = [example.text for example in (*atis.dev, *atis.test)]
    title, stem = TREEBANKS[lang]
    splits = {}
    for split in SPLITS:
        path = (data or WORK / "downloads") / "treebanks" / f"{stem}-ud-{split}.conllu"
        if data is None:
            pooch.retrieve(_UPSTREAM.format(title, path.name), None, path.name, path.parent)
        splits[split] = without(list(read_conllu(path, path.read_text("utf-8"), lang)), held_out, lang)
    return splits


def train(
    train: Sentences, dev: Sentences, lang: str, folder: Path, steps: int = STEPS, width: int = 64
) -> None:
    """Write the three models into `folder`, which appears only once they are all there."""
    with needs_extra("syntax"):
        from stanza.models import lemmatizer, parser, tagger

    logging.getLogger("stanza").setLevel(logging.ERROR)
    folder.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=folder.parent) as name:
        scratch = Path(name)
        write_conllu(scratch / "train.conllu", train)
        write_conllu(scratch / "dev.conllu", dev)
        files = ["--train_file", f"{name}/train.conllu", "--eval_file", f"{name}/dev.conllu"]
        files += ["--save_dir", f"{name}/models", "--shorthand", f"{lang}_spoken", "--cpu"]
        network = (
            f"--lang {lang} --no_pretrain --no_char --hidden_dim {width} --deep_biaff_hidden_dim {width} "
            f"--word_emb_dim {width} --tag_emb_dim 16 --word_cutoff 2 --word_dropout 0.1 --dropout 0.25 "
            "--augment_nopunct 0 --optim adam --lr 0.003 --beta2 0.95 --no_second_optim "
            f"--max_steps {steps} --eval_interval {max(steps // 4, 1)}"
        )
        lemmatizer.main([*files, "--dict_only", "--save_name", "lemma.pt"])
        tagging = (
            "--num_layers 1 --batch_size 32 --fix_eval_interval --no_feature_confusion --save_name pos.pt"
        )
        tagger.main([*files, *network.split(), *tagging.split()])
        parsing = (
            "--num_layers 2 --batch_size 500 --no_xpos --no_ufeats --no_checkpoint --save_name depparse.pt"
        )
        parser.main([*files, *network.split(), *parsing.split()])
        for path in (scratch / "models").iterdir():
            pack(path)
        (scratch / "models" / "resources.json").write_text(f'{{"{lang}": {{}}}}\n')
        (scratch / "models").rename(folder)


def pack(path: Path) -> None:
    """Round a model's weights, and leave out the names of the files that it was trained on."""
    saved = torch.load(path, weights_only=True)
    coarsen((saved["model"] or {}).values())
    saved["config"] |= {"train_file": None, "eval_file": None, "save_dir": "."}
    torch.save(saved, path)


def accuracy(gold: Sentences, found: Sequence[Sequence[Row]]) -> tuple[float, float]:
    """The percentages of tokens with the right part of speech, and with the right governor and relation."""
    pairs = [pair for rows in zip(gold, found, strict=True) for pair in zip(*rows, strict=True)]
    tagged = sum(right.pos == row.pos for right, row in pairs)
    attached = sum((right.head, right.relation) == (row.head, row.relation) for right, row in pairs)
    return 100 * tagged / len(pairs), 100 * attached / len(pairs)


def main(
    data: Annotated[
        Path | None, typer.Option(help="Holds treebanks/ and atis/.", show_default="download")
    ] = None,
    output: Annotated[Path, typer.Option("--output", "-o", help="Gets a folder for each language.")] = Path(
        "parsers"
    ),
    language: Annotated[list[str] | None, typer.Option(show_default="en and fr")] = None,
    steps: Annotated[int, typer.Option(min=1)] = STEPS,
) -> None:
    """Train small Stanza models, unless they are there already, and score them."""
    if unknown := set(language or ()) - set(TREEBANKS):
        raise SluError(f"no treebank for {min(unknown)!r}; choose from {', '.join(TREEBANKS)}")
    print("| Treebank | Training sentences | Test sentences | UPOS | LAS |\n|---|---|---|---|---|")
    for lang in language or TREEBANKS:
        splits, folder = treebank(data, lang), output / lang
        if not folder.exists():
            train(splits["train"], splits["dev"], lang, folder, steps)
        test = splits["test"]
        found = find_source(str(folder), lang).rows([[row.form for row in rows] for rows in test])
        upos, las = accuracy(test, found)
        print(f"| {TREEBANKS[lang][0]} | {len(splits['train'])} | {len(test)} | {upos:.1f} | {las:.1f} |")


if __name__ == "__main__":
    run(main)
