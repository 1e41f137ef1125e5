"""ONNX Runtime, as every network here is run."""

from typing import Any

import onnxruntime


def open_session(network: bytes) -> Any:
    """An ONNX Runtime session that computes on its caller's thread."""
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    options.enable_mem_pattern = False  # it would keep a plan for every batch shape
    options.log_severity_level = 3
    return onnxruntime.InferenceSession(network, options, providers=["CPUExecutionProvider"])
