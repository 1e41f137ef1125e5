"""Frames against annotated references: error rates, their uncertainty, and where the errors lie."""

from slu_stream.scoring.hearing import carry_over, word_errors
from slu_stream.scoring.scores import METRICS, Score, score

__all__ = ["METRICS", "Score", "carry_over", "score", "word_errors"]
