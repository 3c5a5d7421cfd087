"""The evidence for and against the best candidate being an answer at all."""

import math
from collections.abc import Sequence

from browser.chat.quoting.candidates import Candidate
from browser.chat.quoting.sentences import EXACT, coverage
from browser.chat.quoting.weights import Measures
from browser.chat.request import Source
from browser.chat.wording import Concept, Question, is_common, related_terms
from browser.memory.embedding import Embedder
from browser.memory.terms import content_words, terms

_WORDS_COMPARED, _SAME_MEANING = 4, 0.65
_CLEAR_LEAD = 5  # in log odds


def confidence_measures(
    question: Question, ranked: Sequence[Candidate], embedder: Embedder | None
) -> Measures:
    best = ranked[0]
    concepts, match = question.concepts, best.match
    absent = [concept for concept, credit in zip(concepts, match.page, strict=True) if not credit]
    present = [concept for concept in concepts if concept not in absent]
    total = sum(concept.weight for concept in concepts)
    exact = coverage(question, match.passage, least=EXACT)
    names = sum(concept.is_name for concept in concepts)
    name_absent = any(concept.is_name for concept in absent)
    known_word_absent = any(related_terms(concept.term) for concept in absent)
    title = set(terms(best.sentences[0].source.title))
    specific = [
        (c.weight, credit) for c, credit in zip(concepts, match.near, strict=True) if c.term not in title
    ]
    return {
        "bias": 1.0,
        **best.measures,
        "passage_similarity": passage_similarity(question, best.sentences[0].source, embedder),
        # Pages on one subject share their title's words, so the other words say more.
        "beyond_title": (0.1 + sum(w * credit for w, credit in specific))
        / (0.1 + sum(w for w, _ in specific)),
        "rarest_match": max((weight * credit for weight, credit in specific), default=0.5),
        "lead_among_many": question.crowding * (_lead(ranked) - 0.5),
        "complete": float(best.is_complete),
        "matched_weight": math.log1p(total * exact),
        "unmatched_weight": math.log1p(total * (1 - coverage(question, match.near))),
        # The more pages there are, the likelier it is that one matches part of a question by chance.
        "unmatched_among_many": question.crowding * (1 - exact),
        "absent_among_many": question.crowding * bool(absent),
        "meaning_absent": _distance(absent, best, embedder) if question.english else 0.0,
        "subject_named": float(any(concept.term in title for concept in concepts)),
        # A word whose synonyms are listed, and are missing too, is surely not there. Another may be.
        "known_word_absent": float(known_word_absent),
        "may_be_reworded": (1 - question.crowding)
        * (bool(present) and not (known_word_absent or name_absent)),
        "names_absent": sum(concept.is_name for concept in absent) / max(names, 1),
        "any_name_absent": float(name_absent),
        "rare_words_absent": math.log1p(sum(c.weight for c in absent if not is_common(c.term))),
        "only_names_match": float(bool(absent) and all(concept.is_name for concept in present)),
        "only_common_words_match": float(all(is_common(c.term) and not c.is_name for c in present)),
    }


def _lead(ranked: Sequence[Candidate]) -> float:
    """From 0 to 1: how far the best page stands out. When none has the answer, several match alike."""
    pages = {sentence.source.url for sentence in ranked[0].sentences}
    rival = next((other for other in ranked if other.sentences[0].source.url not in pages), None)
    return 1.0 if rival is None else min(1.0, (ranked[0].score - rival.score) / _CLEAR_LEAD)


def _distance(absent: Sequence[Concept], best: Candidate, embedder: Embedder | None) -> float:
    """How far in meaning the words that the page lacks are from any word of the candidate."""
    if embedder is None or not absent:
        return 0.0
    asked = [concept.word.lower() for concept in absent[:_WORDS_COMPARED]]
    said = list(dict.fromkeys(content_words(best.text.lower())))[: _WORDS_COMPARED * 6]
    vectors = embedder.embed([*asked, *said, best.text])
    nearest = (vectors[: len(asked)] @ vectors[len(asked) :].T).max(axis=1)
    return float((_SAME_MEANING - nearest).clip(0).sum()) / _SAME_MEANING


def passage_similarity(question: Question, source: Source, embedder: Embedder | None) -> float:
    if embedder is None or not question.english:
        return 0.0
    asked, passage = embedder.embed([question.text, f"{source.title[:80]}: {source.passage}"])
    return float(asked @ passage)
