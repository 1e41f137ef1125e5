"""What `eval` compares: the reference, and the frames of a model or of a file, joined to it by id."""

import logging
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import TypeVar

from slu_stream.corpus import Corpus
from slu_stream.domain import is_domain, read_examples
from slu_stream.errors import InputError, SluError
from slu_stream.formats import media, read_frames, read_hypotheses
from slu_stream.formats.corpora import corpus_parts, read_split
from slu_stream.formats.hypotheses import source_name
from slu_stream.formats.lines import display_name
from slu_stream.frames import Frame, Hypothesis
from slu_stream.model import Model
from slu_stream.scoring.joining import Part, by_reference, join_frames, join_hypotheses
from slu_stream.slots import Context

_BATCH = 1000
_Answer = TypeVar("_Answer")

_log = logging.getLogger("slu_stream")


def read_reference(path: Path, split: str | None, format: str | None) -> Corpus:
    """The examples to score are the result's `test`."""
    if not is_domain(path) or (path.is_dir() and (split or format)):
        return read_split(path, split, format)
    if not (examples := read_examples(path)):
        raise InputError(path, None, "holds no annotated sentence")
    return Corpus(train=(), test=examples)


def relaxed_names(path: Path, reference: Corpus) -> dict[str, str]:
    """The concept behind each full MEDIA name, from all of the corpus's XML files where there are any."""
    folder = [part for part, _ in corpus_parts(path)] if path.is_dir() else [path, *path.parent.glob("*.xml")]
    files = {file for file in folder if media.split_of(file) or (file == path and path.suffix == ".xml")}
    own = {span.name: span.name for example in reference.test for span in example.spans}
    return media.relaxed_names(sorted(files)) | own


@dataclass(frozen=True)
class Inputs:
    """What every model is given: recogniser output, recordings, or else the reference's own words."""

    reference: Corpus
    context: Context
    asr: Path | None
    format: str | None
    audio: Path | None
    skip_unknown: bool

    @cached_property
    def ids(self) -> Collection[str]:
        return dict.fromkeys(example.id for example in self.reference.test)

    @property
    def has_manual_text(self) -> bool:
        return any(example.words for example in self.reference.test)

    def frames(self, model: Model) -> list[Frame]:
        names = {span.name for example in self.reference.test for span in example.spans}
        if names and not any(slot.startswith(tuple(names)) for slot in model.slots):  # or with a specifier
            _log.info(f"the bundle {model.name} has none of the reference's concepts; -m names another")
        if self.audio:
            return self._listen(model, self.audio)
        if self.asr:
            return self._tag(model, self._recognised)
        if not self.has_manual_text:
            raise SluError("the reference has labels but no words; give --audio, --asr or --frames")
        return self.manual_frames(model)

    def manual_frames(self, model: Model) -> list[Frame]:
        return self._tag(model, [Hypothesis(example.words, example.id) for example in self.reference.test])

    def saved_frames(self, path: Path) -> list[Frame]:
        return self._joined(path, list(read_frames(path)), join_frames)

    @cached_property
    def _recognised(self) -> list[Hypothesis]:
        assert self.asr is not None
        if not self.asr.is_dir():
            return self._joined(self.asr, list(read_hypotheses(self.asr, self.format)), join_hypotheses)
        files = self._files_by_id(self.asr, lambda file: True)
        return [join_hypotheses(id, list(read_hypotheses(file, self.format))) for id, file in files.items()]

    def _tag(self, model: Model, hypotheses: list[Hypothesis]) -> list[Frame]:
        batches = (hypotheses[start : start + _BATCH] for start in range(0, len(hypotheses), _BATCH))
        return [frame for batch in batches for frame in model.understand_many(batch, self.context)]

    def _listen(self, model: Model, folder: Path) -> list[Frame]:
        from slu_stream.audio.files import SUFFIXES
        from slu_stream.batch import frames_of_file, merged
        from slu_stream.commands.progress import bar, downloads
        from slu_stream.commands.view import terminal

        files = self._files_by_id(folder, lambda file: file.suffix.lower() in SUFFIXES)
        with downloads():
            model.prepare()
        with bar(terminal(stderr=True)) as progress:
            ids = progress.track(list(files), description="Listening")
            return [
                merged(model, frames_of_file(model, files[id], self.context), id, self.context) for id in ids
            ]

    def _files_by_id(self, folder: Path, is_wanted: Callable[[Path], bool]) -> Mapping[str, Path]:
        if not folder.is_dir():
            raise InputError(folder, None, "is not a folder")
        files: dict[str, Path] = {}
        for file in sorted(folder.rglob("[!.]*")):
            if file.is_file() and is_wanted(file):
                id = file.name if file.name in self.ids else source_name(file)
                if files.setdefault(id, file) != file:
                    raise InputError(file, None, f"has the same id as {files[id]}")
        return self._known(folder, files)

    def _joined(self, path: Path, parts: list[Part], join: Callable[[str, list[Part]], Part]) -> list[Part]:
        while len(parts) > len(self.ids) and not parts[-1].words and parts[-1].id == str(len(parts)):
            parts.pop()  # blank lines at the end of plain text
        try:
            groups = by_reference(parts, self.ids)
        except SluError as error:
            raise InputError(display_name(path), None, str(error)) from None
        return [join(id, group) for id, group in self._known(path, groups).items()]

    def _known(self, path: Path, answers: Mapping[str, _Answer]) -> Mapping[str, _Answer]:
        unknown = [id for id in answers if id not in self.ids]
        if unknown and (not self.skip_unknown or len(unknown) == len(answers)):
            others = f", nor are {len(unknown) - 1:,} more" if len(unknown) > 1 else ""
            firsts = ", ".join(map(repr, list(self.ids)[:3]))
            advice = "; --skip-unknown leaves such ids out" if len(unknown) < len(answers) else ""
            cause = (
                f"the id {unknown[0]!r} is not in the reference (whose ids start {firsts}){others}{advice}"
            )
            raise InputError(display_name(path), None, cause)
        if unknown:
            _log.info(f"{path}: left out {len(unknown):,} ids that the reference lacks")
        return {id: answer for id, answer in answers.items() if id in self.ids}
