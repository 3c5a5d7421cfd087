"""A real ONNX sentence model of a few hundred bytes, in which the words of one group mean the same."""

import json
import struct

GROUPS = ("car automobile engine", "bread loaf sourdough baking", "dog puppy")


def _varint(number):
    return bytes([number]) if number < 128 else bytes([number & 127 | 128]) + _varint(number >> 7)


def _field(number, value):
    """One field of a protocol buffer."""
    if isinstance(value, int):
        return _varint(number << 3) + _varint(value)
    data = value.encode() if isinstance(value, str) else value
    return _varint(number << 3 | 2) + _varint(len(data)) + data


def _tensor_named(name, element_type):
    return _field(1, name) + _field(2, _field(1, _field(1, element_type)))


def model_files(groups=GROUPS):
    """The model's files, by name."""
    vocabulary = {"[UNK]": 0}
    table = [0.0] * len(groups)
    for axis, group in enumerate(groups):
        for word in group.split():
            vocabulary[word] = len(vocabulary)
            table += [float(other == axis) for other in range(len(groups))]
    lookup = _field(1, "table") + _field(1, "input_ids") + _field(2, "out") + _field(4, "Gather")
    weights = _field(1, len(vocabulary)) + _field(1, len(groups)) + _field(2, 1) + _field(8, "table")
    weights += _field(9, struct.pack(f"<{len(table)}f", *table))
    graph = _field(1, lookup) + _field(2, "tiny") + _field(5, weights)
    graph += _field(11, _tensor_named("input_ids", 7)) + _field(12, _tensor_named("out", 1))
    tokenizer = {
        "version": "1.0",
        "added_tokens": [],
        "normalizer": {"type": "Lowercase"},
        "pre_tokenizer": {"type": "Whitespace"},
        "model": {"type": "WordLevel", "vocab": vocabulary, "unk_token": "[UNK]"},
    }
    return {
        "onnx/model.onnx": _field(1, 8) + _field(7, graph) + _field(8, _field(2, 13)),
        "tokenizer.json": json.dumps(tokenizer).encode(),
    }


def write_model(folder, groups=GROUPS):
    (folder / "onnx").mkdir(parents=True)
    for name, data in model_files(groups).items():
        (folder / name).write_bytes(data)
    return folder
