"""Fits the weights that choose which sentence Clew quotes, and whether it quotes at all.

python -m benchmarks.train_answers
"""

import json
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np
from scipy.optimize import minimize

from benchmarks.answer_cases import (
    Case,
    Scene,
    hotpot,
    model_source,
    remembered,
    short_pages,
    small_xquad,
    xquad,
)
from browser.chat import Request
from browser.chat.evidence import Evidence
from browser.chat.quoting.candidates import Candidate, rank_candidates, situation_of
from browser.chat.quoting.confidence import confidence_measures
from browser.chat.quoting.sentences import Sentence, match_sentences
from browser.chat.quoting.weights import WEIGHTS_FILE, Measures, shipped_weights
from browser.chat.without_model import sources_to_quote
from browser.chat.wording import Question
from browser.memory.embedding import Embedder
from browser.paths import resource

_DECLINING = 0.72  # what a wrongly given answer costs, where a wrongly withheld one costs 1
# People reword, and mostly ask what their few pages do answer; XQuAD's questions copy their passage's words.
_EMPHASIS = {"paraphrased": 2, "other subject": 3}
_NEIGHBOURING_PASSAGE = 0.5
_SHRINKAGE = 0.0003
_AGAINST = ("absent", "only_", "wrong_", "unmatched", "two_hops", "heading")


@dataclass(frozen=True)
class Example:
    group: str
    case: Case
    question: Question
    sentences: list[Sentence]


class RememberingEmbedder:
    """Fitting ranks each question twice."""

    def __init__(self, embedder: Embedder) -> None:
        self.id, self.multilingual = embedder.id, embedder.multilingual
        self._vector = cache(lambda text: embedder.embed([text])[0])

    def embed(self, texts: Sequence[str]) -> np.ndarray:
        return np.array([self._vector(text) for text in texts])


def fit(examples: list[Example], embedder: Embedder | None) -> None:
    """Fit the ranking, then the confidence in what it ranks first. Both replace the loaded weights."""
    situation = situation_of(examples[0].question, embedder)

    def ranked() -> list[tuple[Example, list[Candidate]]]:
        return [(e, rank_candidates(e.question, e.sentences, embedder, ())) for e in examples]

    shipped_weights()["ranking"][situation] = _fit_ranking(ranked())
    shipped_weights()["confidence"][situation] = _fit_confidence(ranked(), embedder)


def _fit_ranking(ranked: list[tuple[Example, list[Candidate]]]) -> Measures:
    """Softmax regression: as much probability as possible for the candidates that hold the answer."""
    usable = [(e, found) for e, found in ranked if any(_holds_answer(e.case, c) for c in found)]
    measures = np.array([list(c.measures.values()) for _, found in usable for c in found])
    right = np.array([_holds_answer(e.case, c) for e, found in usable for c in found])
    starts = np.cumsum([0, *(len(found) for _, found in usable[:-1])])
    shares = _shares([example.group + example.case.kind for example, _ in usable])

    def loss(weights: np.ndarray) -> float:
        odds = np.exp(measures @ weights)
        return shares @ np.log(np.add.reduceat(odds, starts) / np.add.reduceat(odds * right, starts))

    return _minimize(loss, list(usable[0][1][0].measures))


def _holds_answer(case: Case, candidate: Candidate) -> bool:
    # A second sentence must be needed, or any pair would do as well as its better half.
    if len(candidate.sentences) > 1 and case.kind != "two_hop":
        return False
    return case.answer is not None and case.answer in candidate.text


def _fit_confidence(ranked: list[tuple[Example, list[Candidate]]], embedder: Embedder | None) -> Measures:
    """Logistic regression on whether the memory holds an answer."""
    rows = [confidence_measures(example.question, found, embedder) for example, found in ranked]
    measures = np.array([list(row.values()) for row in rows])
    groups = np.array([example.group + example.case.kind for example, _ in ranked])
    answerable = np.array([example.case.answer is not None for example, _ in ranked])
    shares = np.zeros(len(rows))
    shares[answerable] = _shares(list(groups[answerable]))
    shares[~answerable] = _DECLINING * _shares(list(groups[~answerable]))
    shares[np.char.startswith(groups, "small") & ~answerable] *= _NEIGHBOURING_PASSAGE
    shares *= [_EMPHASIS.get(example.case.kind, 1) for example, _ in ranked]
    signs = np.where(answerable, 1, -1)
    return _minimize(lambda weights: shares @ np.logaddexp(0, -signs * (measures @ weights)), list(rows[0]))


def _shares(groups: list[str]) -> np.ndarray:
    """Shares that sum to 1, in which each group counts about alike."""
    sizes = Counter(groups)
    shares = np.array([1 / (sizes[group] + 50) for group in groups])
    return shares / shares.sum()


def _minimize(loss: Callable[[np.ndarray], float], names: list[str]) -> Measures:
    """Each weight keeps its natural sign, so that none can learn a quirk of these questions."""
    bounds = [
        (None, None) if name == "bias" else (None, 0) if any(w in name for w in _AGAINST) else (0, None)
        for name in names
    ]
    fitted = minimize(lambda w: loss(w) + _SHRINKAGE * w @ w, np.zeros(len(names)), bounds=bounds).x
    return {name: round(float(weight), 3) for name, weight in zip(names, fitted, strict=True)}


def without_answers(examples: list[Example]) -> Iterator[Example]:
    """Hard unanswerable questions: every second one again, less the passages that hold its answer."""
    for example in examples[::2]:
        if answer := example.case.answer:
            sources = dict.fromkeys(s.source for s in example.sentences if answer not in s.source.passage)
            if sentences := match_sentences(example.question, list(sources)):
                yield Example(
                    "xquad less the answer", Case(example.case.question, None), example.question, sentences
                )


def _collect(
    group: str, scenes: Iterable[Scene], by_meaning: bool, english: bool = True
) -> Iterator[Example]:
    model = model_source(by_meaning)
    for scene in scenes:
        with remembered(scene, model) as memory:
            for case in scene.cases:
                evidence = Evidence(Request(case.question), memory)
                question = evidence.question
                sentences = match_sentences(question, sources_to_quote(evidence))
                if question.concepts and sentences and question.english == english:
                    yield Example(group, case, question, sentences)


def main() -> None:
    for by_meaning in (False, True):
        embedder = model_source(by_meaning).embedder()
        examples = [
            *_collect("short", short_pages("short_pages"), by_meaning),
            *_collect("short", short_pages("short_pages_harder"), by_meaning),
            *_collect("small", small_xquad(half=0), by_meaning),
            *_collect("xquad", [xquad(half=0)], by_meaning),
            *_collect("hotpot", [hotpot(half=0)], by_meaning=False),
        ]
        examples += without_answers([example for example in examples if example.group == "xquad"])
        fit(examples, embedder and RememberingEmbedder(embedder))
    languages = ("de", "ru", "zh")
    fit([e for code in languages for e in _collect(code, [xquad(code, half=0)], False, english=False)], None)
    resource(*WEIGHTS_FILE).write_text(json.dumps(shipped_weights(), indent=2) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
