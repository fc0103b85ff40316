"""The one way that ONNX models are opened: holding no more memory than they must."""

import os
from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float32]


def cores() -> int:
    """Those that this process may use. The models are too small to gain from more than four."""
    return min(4, len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1)


def open_session(model: str | bytes, weights: Mapping[str, NDArray[Any]] | None = None, threads: int = 1) -> Any:
    """`weights` fills in the initializers that the graph marks as external."""
    import onnxruntime

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads, options.inter_op_num_threads = threads, 1
    # A thread that spins while it waits would take a core from the sound.
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    # An arena would hold on to the memory of the longest input for good.
    options.enable_cpu_mem_arena = options.enable_mem_pattern = False
    options.log_severity_level = 4
    values = [onnxruntime.OrtValue.ortvalue_from_numpy(array) for array in (weights or {}).values()]
    if weights:
        options.add_external_initializers(list(weights), values)
    session = onnxruntime.InferenceSession(model, options, providers=["CPUExecutionProvider"])
    session._model_bytes = None  # A second copy of the weights, kept only for a change of provider.
    return session
