"""Several requests in one turn: `split` finds them with any function that understands one request."""

from slu_stream.understanding.several.gate import with_requests
from slu_stream.understanding.several.pieces import Knowledge, Understand
from slu_stream.understanding.several.search import split

__all__ = ["Knowledge", "Understand", "split", "with_requests"]
