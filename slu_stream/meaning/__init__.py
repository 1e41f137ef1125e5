"""From what the tagger found to what the speaker meant: values, repairs, negation and joined parts."""

from slu_stream.meaning.interpreter import Interpreter
from slu_stream.meaning.mentions import Meaning, Mention

__all__ = ["Interpreter", "Meaning", "Mention"]
