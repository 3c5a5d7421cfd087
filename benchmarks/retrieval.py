"""Recall@5 of search, beside plain FTS5, with what words, embeddings and the graph each add.

python -m benchmarks.retrieval [--tuning] [--only COLUMN] [SET ...]
"""

import argparse
import re
import sqlite3
from collections.abc import Callable
from statistics import mean

from benchmarks.retrieval_sets import LANGUAGES, CachedModel, Query, QuestionSet, load_set, open_memory
from browser.memory import Memory
from browser.memory.search import Signals

SETS = [
    *(name + ending for name in ("2wiki", "hotpotqa", "composed") for ending in ("", "-untitled")),
    *(f"xquad-{language}" for language in LANGUAGES),
]
COLUMNS = {
    "words": Signals(meaning=False, graph=False),
    "embeddings": Signals(words=False, graph=False),
    "both": Signals(graph=False),
    "words+graph": Signals(meaning=False),
    "all": Signals(),
}

Search = Callable[[str], list[str]]


def recall(search: Search, queries: list[Query]) -> float:
    return 100 * mean(len(query.gold.intersection(search(query.text))) / len(query.gold) for query in queries)


def or_query(question: str) -> str:
    return " OR ".join(f'"{word}"' for word in re.findall(r"\w+", question))


def plain_fts5(questions: QuestionSet) -> Search:
    sql = sqlite3.connect(":memory:")
    sql.execute("CREATE VIRTUAL TABLE pages USING fts5 (url UNINDEXED, title, text)")
    sql.executemany(
        "INSERT INTO pages VALUES (?, ?, ?)", [(url, *page) for url, page in questions.pages.items()]
    )
    query = "SELECT url FROM pages WHERE pages MATCH ? ORDER BY rank LIMIT 5"
    return lambda question: [url for (url,) in sql.execute(query, (or_query(question),))]


def clew(memory: Memory, signals: Signals) -> Search:
    memory.searcher.signals = signals
    return lambda question: [hit.url for hit in memory.search(question)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sets", nargs="*", default=SETS)
    parser.add_argument("--tuning", action="store_true", help="use the even questions, not the odd ones")
    parser.add_argument("--only", action="append", choices=["FTS5", *COLUMNS])
    options = parser.parse_args()
    columns = options.only or ["FTS5", *COLUMNS]
    model = CachedModel()
    print("| Set | Questions |", " | ".join(columns), "|")
    for name in options.sets:
        questions = load_set(name)
        queries = [query for query in questions.queries if query.is_tuning == options.tuning]
        with open_memory(questions, model) as memory:
            figures = [
                recall(plain_fts5(questions) if column == "FTS5" else clew(memory, COLUMNS[column]), queries)
                for column in columns
            ]
        print(
            f"| {name} | {len(queries)} |", " | ".join(f"{figure:.1f}" for figure in figures), "|", flush=True
        )
    model.save()


if __name__ == "__main__":
    main()
