"""The files that slu-stream reads and writes: recogniser output, annotated corpora, and frames."""

from slu_stream.formats.corpora import CORPUS_FORMATS, read_corpus
from slu_stream.formats.hypotheses import FORMATS, read_hypotheses
from slu_stream.formats.lines import read_lines
from slu_stream.formats.saved_frames import read_frames

__all__ = ["CORPUS_FORMATS", "FORMATS", "read_corpus", "read_frames", "read_hypotheses", "read_lines"]
