"""Ranks the ways to answer: one sentence, or two that a name joins."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise

from browser.chat.quoting.sentences import Match, Sentence, coverage
from browser.chat.quoting.weights import Measures, Situation, score
from browser.chat.wording import Question
from browser.memory.embedding import Embedder
from browser.memory.names import subject_names
from browser.memory.terms import stem

_KEPT = 12
_FIRST_HOPS, _SECOND_HOPS = 3, 2
_MATCHED = 0.65
_IN_FOCUS = 0.7  # in log odds


@dataclass
class Candidate:
    sentences: tuple[Sentence, ...]
    match: Match
    measures: Measures
    in_focus: bool
    score: float = 0.0
    """The log odds, against the other candidates, that it holds the answer."""

    @property
    def is_complete(self) -> bool:
        """Whether every word of the question is in or near it."""
        return min(self.match.near) >= _MATCHED

    @property
    def text(self) -> str:
        before = self.sentences[0].before
        asked = [before] if before and before.asks else []
        return " ".join(sentence.text[:500] for sentence in (*asked, *self.sentences))


def situation_of(question: Question, embedder: Embedder | None) -> Situation:
    return "other_languages" if not question.english else "meaning" if embedder else "words"


def rank_candidates(
    question: Question, sentences: Sequence[Sentence], embedder: Embedder | None, focus: Collection[str]
) -> list[Candidate]:
    """The best first. Pages whose URL is in `focus` win near ties."""
    by_words = situation_of(question, None)
    singles = _ranked([_candidate(question, focus, sentence) for sentence in sentences], by_words)
    pairs = []
    for first in (single.sentences[0] for single in singles[:_FIRST_HOPS]):
        found = [_candidate(question, focus, first, s) for s in _second_hops(question, first, sentences)]
        pairs += _ranked(found, by_words)[:_SECOND_HOPS]
    ranked = _ranked(singles[:_KEPT] + pairs, by_words)
    if embedder is None or not question.english or not ranked:
        return ranked
    # The title says what "it" and "she" stand for. The gist shows what is asked about them.
    texts = [f"{candidate.sentences[0].source.title[:80]}: {candidate.text}" for candidate in ranked]
    gists = [question.without(candidate.sentences[0].source.title) for candidate in ranked]
    distinct = list(dict.fromkeys([question.text, *texts, *gists]))
    vectors = dict(zip(distinct, embedder.embed(distinct), strict=True))
    for candidate, text, gist in zip(ranked, texts, gists, strict=True):
        candidate.measures["similarity"] = float(vectors[text] @ vectors[question.text])
        candidate.measures["gist_similarity"] = float(vectors[text] @ vectors[gist])
    return _ranked(ranked, "meaning")


def _ranked(candidates: list[Candidate], situation: Situation) -> list[Candidate]:
    for candidate in candidates:
        candidate.score = score("ranking", situation, candidate.measures) + _IN_FOCUS * candidate.in_focus
    return sorted(candidates, key=lambda candidate: -candidate.score)


def _candidate(question: Question, focus: Collection[str], *sentences: Sentence) -> Candidate:
    first, last = sentences[0], sentences[-1]
    match = first.match | last.match
    phrases = set(pairwise(concept.term for concept in question.concepts))
    right_kind = _has_right_kind(question, last)
    measures = {
        "in_sentence": coverage(question, match.own),
        "telling": coverage(question, match.telling),
        "nearby": coverage(question, match.near),
        "in_passage": coverage(question, match.passage),
        "phrases": len(phrases & (first.phrases | last.phrases)) / (len(phrases) + 1),
        "right_kind": float(right_kind),
        "wrong_kind": float(question.wants is not None and not right_kind),
        "two_hops": float(first is not last),
        "hop_to_its_subject": float(first is not last and _leads_to(first, last)),
        "hop_completes": float(first is not last and min(match.near) >= _MATCHED),
        "search_rank": 1 / (1 + min(first.rank, last.rank)),
        "heading": float(last.introduces),
    }
    return Candidate(sentences, match, measures, first.source.url in focus)


def _has_right_kind(question: Question, sentence: Sentence) -> bool:
    """Whether it has the date, number or name that the question asks for."""
    if question.wants is None:
        return False
    if question.wants.pattern is None:
        return bool(_new_names(question, sentence))
    found = question.wants.pattern.findall(sentence.text)
    return any(len(each) < 3 or not each.isdigit() or each not in question.text for each in found)


def _new_names(question: Question, sentence: Sentence) -> set[str]:
    asked = {concept.term for concept in question.concepts}
    return {name for name in sentence.names if not any(stem(word) in asked for word in name.split("_"))}


def _leads_to(first: Sentence, second: Sentence) -> bool:
    """Whether `second` is on another page, which is about a name in `first`."""
    subjects = _subjects(second.source.title, second.source.passage[:300])
    return second.source.url != first.source.url and not first.names.isdisjoint(subjects)


@lru_cache(maxsize=64)
def _subjects(title: str, opening: str) -> list[str]:
    return subject_names(title, opening)


def _second_hops(question: Question, first: Sentence, sentences: Sequence[Sentence]) -> Iterator[Sentence]:
    """Sentences that add what `first` lacks, about a name in it or about another name in the question."""
    lacking = [index for index, credit in enumerate(first.match.near) if credit < _MATCHED]
    if not lacking and (question.wants is None or _has_right_kind(question, first)):
        return
    names = _new_names(question, first)
    named = [index for index, concept in enumerate(question.concepts) if concept.is_name]
    other_names = [index for index in named if index in lacking]
    for second in sentences:
        adds = any(second.match.own[index] >= _MATCHED for index in lacking)
        if _leads_to(first, second):
            is_hop = adds or _has_right_kind(question, second) or second.before is None
        else:
            antecedent = second.before if second.before and second.refers_back else second
            is_hop = adds and bool(names & (second.names | antecedent.names))
        is_comparison = (
            second.source.url != first.source.url
            and 0 < len(other_names) < len(named)
            and all(second.match.near[index] >= _MATCHED for index in other_names)
        )
        needs_first = any(
            one >= _MATCHED > two for one, two in zip(first.match.near, second.match.near, strict=True)
        )
        if needs_first and (is_hop or is_comparison):
            yield second
