"""Recipes: how each corpus is fetched, prepared, trained on and scored."""

import slu_stream  # noqa: F401 (it turns telemetry off, which must come before any other library loads)
