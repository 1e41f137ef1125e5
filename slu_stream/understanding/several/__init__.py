"""Several requests in one turn: `split` finds them with any function that understands one request."""

from slu_stream.understanding.several.cuts import may_have_cuts
from slu_stream.understanding.several.pieces import Knowledge, Understand
from slu_stream.understanding.several.search import split

__all__ = ["Knowledge", "Understand", "may_have_cuts", "split"]
