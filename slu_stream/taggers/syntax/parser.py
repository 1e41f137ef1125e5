"""Stanza, run on spoken tokens. Nothing is ever downloaded."""

import hashlib
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TypeVar

from slu_stream.errors import InputError, SluError, needs_extra
from slu_stream.taggers.syntax.brackets import read_brackets, spoken_tree
from slu_stream.taggers.syntax.contractions import split
from slu_stream.taggers.syntax.rows import ROOT, Row, fold
from slu_stream.taggers.syntax.trees import Tree, project

_Parse = TypeVar("_Parse")

_DEPENDENCY = ("pos", "lemma", "depparse")
_CONSTITUENCY = ("pos", "constituency")
_PIECE = 100  # words parsed together; a parser's time and memory grow with the square of this
_BATCH = 256  # sentences
_REMEMBERED = 300_000  # tokens, so that training parses its corpus once


def holds_models(folder: Path) -> bool:
    """Whether a folder holds the small models that `recipes.parsers` trains."""
    return (folder / "depparse.pt").is_file()


@contextmanager
def _same_random_state() -> Iterator[None]:
    """Stanza draws on torch's generator, so seeded training would depend on what is already parsed."""
    import torch

    with torch.random.fork_rng(devices=[]):
        yield


def _pipeline(lang: str, processors: Sequence[str], **options: Any) -> Any:
    with needs_extra("syntax"):
        import stanza
    with _same_random_state():
        return stanza.Pipeline(
            lang,
            processors=",".join(("tokenize", *processors)),
            tokenize_pretokenized=True,
            download_method=None,
            device="cpu",
            logging_level="CRITICAL",
            **options,
        )


def _official(package: str, lang: str, processors: Sequence[str]) -> Any:
    missing = SluError(
        f"Stanza's {package} {processors[-1]} model for {lang!r} is not installed; fetch it with: "
        f"""python -c "import slu_stream, stanza; stanza.download('{lang}', package='{package}')" """
        "or set SLU_STREAM_PARSER to other models"
    )
    try:
        pipeline = _pipeline(lang, processors, package=package)
    except (FileNotFoundError, KeyError, ValueError) as error:
        raise missing from error
    if not set(processors) <= set(pipeline.processors):
        raise missing
    return pipeline


def _small(folder: Path, lang: str) -> Any:
    paths = {f"{name}_model_path": str(folder / f"{name}.pt") for name in _DEPENDENCY}
    try:
        pipeline = _pipeline(lang, _DEPENDENCY, dir=str(folder), package=None, **paths)
    except SluError:
        raise
    except Exception as error:  # Stanza and torch have no common error for a damaged file
        raise InputError(folder, None, f"not a set of Stanza models for {lang!r}") from error
    if pipeline.processors["pos"].trainer.args["lang"] != lang:
        raise InputError(folder, None, f"these models are not for {lang!r}")
    return pipeline


class Parser:
    """Stanza's official models by package name, or a folder of small ones."""

    parses_anything = True

    def __init__(self, models: str | Path, lang: str, *, constituency: bool = False) -> None:
        if constituency and (lang == "fr" or isinstance(models, Path)):
            raise SluError("only Stanza's official English models parse constituents; use trees=dependency")
        self._lang, self._constituency = lang, constituency
        self._written = isinstance(models, str)  # the small models know "du" and "i'd" as they are spoken
        processors = _CONSTITUENCY if constituency else _DEPENDENCY
        if isinstance(models, str):
            self.name, self._pipeline = f"stanza:{models}", _official(models, lang, processors)
        else:
            self.name, self._pipeline = str(models), _small(models, lang)
        digest = hashlib.sha256()
        for name in processors:
            with Path(self._pipeline.config[f"{name}_model_path"]).open("rb") as file:
                digest.update(hashlib.file_digest(file, "sha256").digest())
        kind = "constituency" if constituency else "dependency"
        self.identity = f"Stanza {kind} models {digest.hexdigest()[:12]}"
        self._lock = threading.Lock()
        self._held = 0  # tokens
        self._rows: dict[tuple[str, ...], tuple[Row, ...]] = {}
        self._trees: dict[tuple[str, ...], Tree] = {}

    def rows(self, sentences: Sequence[Sequence[str]]) -> list[tuple[Row, ...]]:
        return self._parse(sentences, self._rows, _rows_of)

    def trees(self, sentences: Sequence[Sequence[str]]) -> list[Tree]:
        if self._constituency:
            return self._parse(sentences, self._trees, _tree_of)
        return [project(rows) for rows in self.rows(sentences)]

    def _parse(
        self,
        sentences: Sequence[Sequence[str]],
        known: dict[tuple[str, ...], _Parse],
        convert: Callable[[Sequence[Any], Sequence[str], list[list[int]]], _Parse],
    ) -> list[_Parse]:
        keys = [tuple(tokens) for tokens in sentences]
        with self._lock:
            if self._held > _REMEMBERED and not all(key in known for key in keys):
                known.clear()
                self._held = 0
            new = sorted((key for key in dict.fromkeys(keys) if key not in known), key=len)
            self._held += sum(map(len, new))
            for start in range(0, len(new), _BATCH):
                batch = new[start : start + _BATCH]
                words = [self._words(tokens) for tokens in batch]
                parsed = self._run([forms for forms, _ in words])
                for tokens, (_, said), pieces in zip(batch, words, parsed, strict=True):
                    known[tokens] = convert(pieces, tokens, said)
            return [known[key] for key in keys]

    def _words(self, tokens: Sequence[str]) -> tuple[list[str], list[list[int]]]:
        if self._written:
            return split(tokens, self._lang)
        return list(tokens), [[index] for index in range(len(tokens))]

    def _run(self, sentences: Sequence[list[str]]) -> list[list[Any]]:
        """Stanza's sentences for each of ours: none for an empty one, and several for a very long one."""
        cut = [[words[at : at + _PIECE] for at in range(0, len(words), _PIECE)] for words in sentences]
        flat = [piece for pieces in cut for piece in pieces]
        with _same_random_state():
            parsed = iter(self._pipeline(flat).sentences if flat else ())
        return [[next(parsed) for _ in pieces] for pieces in cut]


def _rows_of(pieces: Sequence[Any], tokens: Sequence[str], said: list[list[int]]) -> tuple[Row, ...]:
    words: list[Row] = []
    for piece in pieces:
        offset = len(words) - 1
        for word in piece.words:
            head = word.head + offset if word.head else ROOT
            words.append(Row(word.text, word.lemma or word.text, word.upos or "X", head, word.deprel))
    return fold(words, tokens, said)


def _tree_of(pieces: Sequence[Any], tokens: Sequence[str], said: list[list[int]]) -> Tree:
    [tree] = read_brackets("Stanza", f"(ROOT {' '.join(str(piece.constituency) for piece in pieces)})")
    return spoken_tree(tree, said)
