"""What `tag` is timed against: CRFsuite on slots alone, and BERT-base in int8.

    python -m benchmarks.tagging_rivals MODEL INPUT OUTPUT    # CRFsuite, file to file

Imports are kept inside the functions, so that the CRFsuite process pays for none but its own.
"""

import sys
import tempfile
from collections.abc import Callable, Iterable
from pathlib import Path

BERT = "google-bert/bert-base-uncased"
WINDOW = 3  # words on each side
_OFFSETS = [(shift, f"w{shift - WINDOW}=") for shift in range(2 * WINDOW + 1)]


def crf_features(words: list[str]) -> list[list[str]]:
    padded = ["<s>"] * WINDOW + words + ["</s>"] * WINDOW
    return [
        [name + padded[index + shift] for shift, name in _OFFSETS]
        + ["p2=" + word[:2], "p3=" + word[:3], "s2=" + word[-2:], "s3=" + word[-3:]]
        for index, word in enumerate(words)
    ]


def train_crf(sentences: Iterable[tuple[list[str], list[str]]], path: Path) -> None:
    import pycrfsuite

    trainer = pycrfsuite.Trainer("ap", {"max_iterations": 20}, verbose=False)
    for words, tags in sentences:
        trainer.append(crf_features(words), tags)
    trainer.train(str(path))


def crf_tag(model: str, source: str, target: str) -> None:
    """A line is a sentence, or in a .jsonl file, a result of Vosk's."""
    import orjson
    import pycrfsuite

    tagger = pycrfsuite.Tagger()
    tagger.open(model)
    with Path(source).open(encoding="utf-8") as lines, Path(target).open("w", encoding="utf-8") as output:
        for text in (orjson.loads(line)["text"] for line in lines) if source.endswith(".jsonl") else lines:
            output.write(" ".join(tagger.tag(crf_features(text.lower().split()))) + "\n")


def export_bert(tags: int, path: Path) -> None:
    """BERT-base with a tagging head. The head is untrained: only its time is measured."""
    import torch
    from onnxruntime.quantization import QuantType, quantize_dynamic
    from onnxruntime.transformers.optimizer import optimize_model
    from transformers import AutoModelForTokenClassification

    network = AutoModelForTokenClassification.from_pretrained(
        BERT, num_labels=tags, attn_implementation="eager"
    )
    with tempfile.TemporaryDirectory(dir=path.parent) as scratch:
        plain = f"{scratch}/bert.onnx"
        torch.onnx.export(
            network.eval(),
            (torch.ones(1, 12, dtype=torch.int64),),
            plain,
            input_names=["ids"],
            dynamic_axes={"ids": {1: "length"}},
            dynamo=False,
        )
        optimize_model(plain, "bert", num_heads=12, hidden_size=768).save_model_to_file(plain)
        options = {"DefaultTensorType": 1}  # float, for the outputs of the fused operators
        quantize_dynamic(plain, path, weight_type=QuantType.QInt8, extra_options=options)


def bert_tagger(path: Path) -> Callable[[str], object]:
    """Text to tag numbers, on one thread."""
    import numpy as np
    import onnxruntime
    from transformers import AutoTokenizer

    tokenizer = AutoTokenizer.from_pretrained(BERT).backend_tokenizer
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    session = onnxruntime.InferenceSession(path, options)
    return lambda text: session.run(None, {"ids": np.array([tokenizer.encode(text).ids])})[0].argmax(-1)


if __name__ == "__main__":
    crf_tag(*sys.argv[1:])
