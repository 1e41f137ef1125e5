"""Keeping dependencies from reporting on their use. ONNX Runtime and the Hugging Face hub's client would."""

import os
import sys
from typing import Any


def turn_off() -> None:
    """Each reads its variable once, as it loads, and child processes inherit them."""
    os.environ.update(ORT_DISABLE_TELEMETRY="1", HF_HUB_DISABLE_TELEMETRY="1")
    loaded: dict[str, Any] = sys.modules  # by the host program, too early for the variables
    if runtime := loaded.get("onnxruntime"):
        runtime.disable_telemetry_events()
    if hub := loaded.get("huggingface_hub.constants"):
        hub.HF_HUB_DISABLE_TELEMETRY = True
