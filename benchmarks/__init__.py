"""Measurements of accuracy, speed and memory. docs/results.md gives their current figures."""
