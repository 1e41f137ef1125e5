"""Whatever a recogniser wrote, as a stream of hypotheses."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain

from slu_stream.errors import InputError, SluError
from slu_stream.formats import nist, recognisers, subtitles, tables, transcripts
from slu_stream.formats.detection import SAMPLE, detect
from slu_stream.formats.lines import Lines, StrPath, display_name, plain_name, read_blocks
from slu_stream.formats.records import BadRecord, Records, hypothesis_of
from slu_stream.frames import Hypothesis

FORMATS: dict[str, Callable[[Lines], Records]] = {
    "text": transcripts.read_plain,
    "kaldi": transcripts.read_kaldi,
    "labels": transcripts.read_labels,
    "trn": nist.read_trn,
    "ctm": nist.read_ctm,
    "stm": nist.read_stm,
    **dict.fromkeys(
        ("json", "vosk", "whisper", "whisperx", "whisper.cpp", "openai"), recognisers.read_records
    ),
    **dict.fromkeys(("aws", "google", "deepgram", "assemblyai", "frames"), recognisers.read_records),
    **dict.fromkeys(("srt", "vtt"), subtitles.read_records),
    **dict.fromkeys(("csv", "tsv"), tables.read_records),
}


def read_hypotheses(
    path: StrPath, format: str | None = None, on_error: Callable[[InputError], None] | None = None
) -> Iterator[Hypothesis]:
    """Each utterance of a file, or of stdin for `-`, in order and in bounded memory.

    A bad record is raised, or with `on_error` is passed there and skipped.
    A file that cannot be read at all is always raised.
    """
    source = source_name(path)
    for record in read_records(path, format):
        try:
            yield hypothesis_of(record, source)
        except BadRecord as fault:
            error = InputError(display_name(path), record.line, str(fault))
            if on_error is None:
                raise error from None
            on_error(error)


def read_records(
    path: StrPath, format: str | None = None, on_wait: Callable[[], None] | None = None
) -> Records:
    """The file's utterances, not yet checked. `on_wait` is called when a pipe has run dry."""
    check_format(format)
    blocks = read_blocks(path)
    head = [] if format else _head(blocks)
    reader = FORMATS[format or detect(list(chain.from_iterable(head)), path)]
    return reader(enumerate(_lines(chain(head, blocks), on_wait), 1))


def _head(blocks: Iterator[list[str]]) -> list[list[str]]:
    """Enough to tell the format by, without waiting on a pipe that has said something."""
    head, lines, filled = [], 0, 0
    for block in blocks:
        head.append(block)
        lines, filled = lines + len(block), filled + sum(map(bool, map(str.strip, block)))
        if filled >= SAMPLE or (filled and not block) or lines > 100_000:
            break
        if any(len(line) > 100_000 for line in block):  # fifty such lines could fill the memory
            break
    return head


def _lines(blocks: Iterable[list[str]], on_wait: Callable[[], None] | None) -> Iterator[str]:
    for block in blocks:
        if on_wait and not block:
            on_wait()
        yield from block


def check_format(format: str | None) -> None:
    if format is not None and format not in FORMATS:
        raise SluError(f"unknown format {format!r}; choose from {', '.join(FORMATS)}")


def source_name(path: StrPath) -> str:
    """The file's stem, as text that JSON can hold."""
    return plain_name(path).stem.encode(errors="replace").decode()


def source_names(paths: Sequence[StrPath]) -> list[str]:
    """Each file's stem, numbered from its second use so that no two are the same.

    >>> source_names(["a/call.txt", "b/call.ctm.gz", "-"])
    ['call', 'call-2', 'stdin']
    """
    stems = list(map(source_name, paths))
    taken, uses, names = set(stems), Counter[str](), []
    for stem in stems:
        uses[stem] += 1
        while uses[stem] > 1 and f"{stem}-{uses[stem]}" in taken:
            uses[stem] += 1
        names.append(stem if uses[stem] == 1 else f"{stem}-{uses[stem]}")
        taken.add(names[-1])
    return names
