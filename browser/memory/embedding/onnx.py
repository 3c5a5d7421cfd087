"""Runs a sentence model with ONNX Runtime."""

import hashlib
from collections.abc import Sequence
from itertools import groupby

import numpy as np
import onnxruntime
from numpy.typing import NDArray
from tokenizers import Tokenizer, Truncation

from browser.memory.embedding.files import ModelFiles

_MAX_TOKENS = 256
_MAX_CHARACTERS = 4000
_BATCH_TOKENS = 256
_MULTILINGUAL_VOCABULARY = 100_000


class OnnxEmbedder:
    def __init__(self, files: ModelFiles) -> None:
        onnxruntime.disable_telemetry_events()
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = options.inter_op_num_threads = 1
        options.log_severity_level = 4
        self._session = onnxruntime.InferenceSession(
            str(files.weights), options, providers=["CPUExecutionProvider"]
        )
        self._inputs = [given.name for given in self._session.get_inputs()]
        tokenizer = Tokenizer.from_file(files.tokenizer)
        # tokenizer.json often pads and cuts to 128 tokens.
        tokenizer.padding = None
        tokenizer.truncation = Truncation(_MAX_TOKENS)
        self._tokenizer = tokenizer.compile()
        self.multilingual = self._tokenizer.get_vocab_size() > _MULTILINGUAL_VOCABULARY
        with files.weights.open("rb") as weights:
            self.id = hashlib.file_digest(weights, "sha256").hexdigest()[:16]
        self.dimensions = self._run([self._tokens("a")]).shape[1]

    def embed(self, texts: Sequence[str]) -> NDArray[np.float32]:
        """A unit vector for each text, as the rows of a matrix."""
        tokens = [self._tokens(text) for text in texts]
        vectors = np.zeros((len(texts), self.dimensions), dtype=np.float32)
        # Batches of one length need no padding, which costs time and shifts a quantized model's output.
        by_length = sorted(range(len(texts)), key=lambda row: len(tokens[row]))
        for length, group in groupby(by_length, key=lambda row: len(tokens[row])):
            rows, size = list(group), max(1, _BATCH_TOKENS // length)
            for start in range(0, len(rows), size):
                batch = rows[start : start + size]
                vectors[batch] = self._run([tokens[row] for row in batch])
        vectors /= np.maximum(np.linalg.norm(vectors, axis=1, keepdims=True), 1e-9)
        return vectors

    def _tokens(self, text: str) -> list[int]:
        encodable = text[:_MAX_CHARACTERS].encode(errors="ignore").decode()
        return list(self._tokenizer.encode(encodable).ids) or [0]

    def _run(self, tokens: list[list[int]]) -> NDArray[np.float32]:
        ids = np.array(tokens, dtype=np.int64)
        given = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
        output = self._session.run(None, {name: given[name] for name in self._inputs})[0]
        return np.asarray(output.mean(axis=1) if output.ndim == 3 else output, dtype=np.float32)
