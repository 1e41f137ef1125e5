"""Lemmas, parts of speech, dependencies and phrase trees, with one row or leaf for each spoken token."""
