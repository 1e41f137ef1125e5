"""Measurements of accuracy, speed and memory. docs/results.md gives their current figures."""

import slu_stream  # noqa: F401 (it turns telemetry off, which must come before any other library loads)
