"""A domain file's own sentences at run time: which of them some words spell, and how they say a frame."""

from slu_stream.wordings.collection import Wordings
from slu_stream.wordings.filling import ValueOf, listed_in
from slu_stream.wordings.grammar import Blank, Wording
from slu_stream.wordings.matching import Match
from slu_stream.wordings.restating import Restatement

__all__ = ["Blank", "Match", "Restatement", "ValueOf", "Wording", "Wordings", "listed_in"]
