"""The public data sets that the benchmarks read in place."""

import gzip
import json
import os
from collections.abc import Iterator
from pathlib import Path
from typing import Any

DATA = Path(os.environ.get("CLEW_DATA") or Path(__file__).resolve().parents[2] / "shared" / "data")


def rows(name: str) -> Iterator[dict[str, Any]]:
    """The rows of `DATA/name.jsonl.gz`. The name may be a pattern, such as `wcxb/*`."""
    files = sorted(DATA.glob(f"{name}.jsonl.gz"))
    if not files:
        raise SystemExit(
            f"No {name}.jsonl.gz in {DATA}. Set CLEW_DATA to the folder that holds the data sets."
        )
    for file in files:
        with gzip.open(file, "rt", encoding="utf-8") as lines:
            yield from map(json.loads, lines)
