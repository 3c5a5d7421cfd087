"""The stored forms of a vector."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

Vectors = NDArray[np.float32]
MODEL_KEY = "embedding_model"


def to_bytes(vector: Vectors) -> bytes:
    """One signed byte a dimension. Only the direction matters, so the scale is not kept."""
    return bytes(np.rint(vector * (127 / max(float(np.abs(vector).max()), 1e-9))).astype(np.int8).tobytes())


def from_bytes(blobs: Sequence[bytes]) -> Vectors:
    """Unit vectors, as the rows of a matrix."""
    return unit(np.frombuffer(b"".join(blobs), dtype=np.int8).reshape(len(blobs), -1).astype(np.float32))


def unit(vectors: Vectors) -> Vectors:
    return np.asarray(vectors / np.maximum(np.linalg.norm(vectors, axis=-1, keepdims=True), 1e-9))


def signs(vectors: Vectors) -> NDArray[np.uint64]:
    """One bit a dimension, in whole 64-bit words. Their Hamming distance approximates the angle."""
    bits = np.pad(vectors > 0, ((0, 0), (0, -vectors.shape[1] % 64)))
    return np.packbits(bits, axis=1).view(np.uint64)
