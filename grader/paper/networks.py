"""Opening a trained network."""

from pathlib import Path

import onnxruntime


def open_network(path: Path) -> onnxruntime.InferenceSession:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1  # pages are read side by side
    return onnxruntime.InferenceSession(path, options, providers=["CPUExecutionProvider"])
