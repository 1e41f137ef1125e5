"""A torch network as an ONNX file."""

import io
import warnings
from collections.abc import Mapping, Sequence

import torch


def to_onnx(network: torch.nn.Module, inputs: Mapping[str, torch.Tensor], outputs: Sequence[str]) -> bytes:
    """Trace `network` on (sentence, token, ...) inputs. The file takes any number of either."""
    file = io.BytesIO()
    with warnings.catch_warnings():
        # The newer exporter fixes an LSTM's sequence length, so we keep to the tracing one.
        warnings.simplefilter("ignore")
        torch.onnx.export(
            network.eval(),
            tuple(inputs.values()),
            file,  # type: ignore[arg-type]
            input_names=list(inputs),
            output_names=list(outputs),
            dynamic_axes={name: {0: "sentence", 1: f"{name}_token"} for name in inputs},
            opset_version=17,
            dynamo=False,
        )
    return file.getvalue()
