"""The sentences of the sources, each with how much of the question it matches."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from functools import cached_property, partial
from itertools import pairwise

from browser.chat.request import Source
from browser.chat.wording import Question
from browser.memory.names import mentioned_names
from browser.memory.terms import terms, words
from browser.text import sentence_spans

# What a word of the question earns when it is not in the sentence itself, but nearby.
_IN_TITLE, _IN_ANTECEDENT, _IN_NEIGHBOUR, _IN_PASSAGE, _IN_PAGE = 0.95, 0.85, 0.6, 0.5, 0.35
_IMPLIED = 0.75
EXACT = 0.8  # the least credit for the word itself, in any form
_REFERS_BACK = re.compile(
    r"\W*(?:(?:\w+,? ){0,3}?(?:he|she|they|his|her|their)"
    r"|(?:\w+, |in \d+,? )?(?:it|its|this|these|those|such))\b",
    re.IGNORECASE,
)
_FINISHED = re.compile(r"[.!…。！।۔][\"'”’»)\]]*(?:\[\w{1,3}\])*$")

Credits = tuple[float, ...]
"""For each word of the question, how well it is matched: from 0 to 1."""


@dataclass(frozen=True)
class Match:
    own: Credits
    """In the sentence itself."""
    telling: Credits
    """In the sentence, counting for less the words that titles and its neighbours also have."""
    near: Credits
    """In the sentence or, for less credit, around it."""
    passage: Credits
    page: Credits

    def __or__(self, other: "Match") -> "Match":
        return Match(*(best_of(mine, vars(other)[name]) for name, mine in vars(self).items()))


@dataclass(eq=False)
class Sentence:
    source: Source
    rank: int
    """Its page's place in the search; 0 for an open page."""
    start: int
    end: int
    match: Match = field(init=False)
    before: "Sentence | None" = field(default=None, repr=False)
    after: "Sentence | None" = field(default=None, repr=False)

    @property
    def text(self) -> str:
        return self.source.passage[self.start : self.end]

    @cached_property
    def terms(self) -> frozenset[str]:
        return frozenset(terms(self.text, keep_stop_words=True))

    @cached_property
    def phrases(self) -> frozenset[tuple[str, str]]:
        asked = self.before.text if self.before and self.before.asks else ""
        return frozenset(pairwise(terms(f"{asked} {self.text}")))

    @cached_property
    def names(self) -> frozenset[str]:
        """The names it mentions. A capital at its start alone does not make one."""
        first = "".join(words(self.text)[:1]).lower()
        return frozenset(name for name in mentioned_names(self.text) if name != first)

    @property
    def refers_back(self) -> bool:
        return self.before is not None and bool(_REFERS_BACK.match(self.text))

    @property
    def asks(self) -> bool:
        return self.text.endswith(("?", "？"))

    @property
    def introduces(self) -> bool:
        """Whether it is a heading, a question or a lead-in, whose point is in what follows."""
        if self.after is None or _FINISHED.search(self.text):
            return False
        return self.asks or self.text.endswith((":", "：")) or (len(self.text) < 70 and ":" not in self.text)


def match_sentences(question: Question, sources: Sequence[Source]) -> list[Sentence]:
    found = list(dict.fromkeys(source.url for source in sources if source.origin == "memory"))
    passages = [_sentences(s, found.index(s.url) if s.origin == "memory" else 0) for s in sources]
    titles = {source.url: terms(source.title, keep_stop_words=True) for source in sources}
    pages = {url: set(title) for url, title in titles.items()}
    every_sentence = [sentence for sentences in passages for sentence in sentences]
    for sentence in every_sentence:
        pages[sentence.source.url] |= sentence.terms
    vocabulary = set[str]().union(*pages.values())
    variants = [concept.variants(vocabulary, question.english) for concept in question.concepts]

    in_any_title = _credits(variants, set[str]().union(*titles.values()))

    for source, sentences in zip(sources, passages, strict=True):
        page = pages[source.url]
        credits = partial(_credits, [_for_page(each, page) for each in variants])
        own = {s: best_of(credits(s.terms), _implied(question, s.text)) for s in sentences}
        for first, second in pairwise(sentences):
            if first.asks:  # the reply to a question stands for that question's words
                own[second] = best_of(own[second], own[first])
        _match_passage(own, credits(titles[source.url]), in_any_title, credits(page))
    return [sentence for sentence in every_sentence if not sentence.asks]


def best_of(*credits: Credits) -> Credits:
    return tuple(map(max, zip(*credits, strict=True)))


def coverage(question: Question, credits: Credits, least: float = 0.0) -> float:
    """The share of the question, by weight, that `credits` of at least `least` match."""
    total = sum(concept.weight for concept in question.concepts)
    pairs = zip(question.concepts, credits, strict=True)
    return sum(concept.weight * credit for concept, credit in pairs if credit >= least) / (total or 1)


def _for_page(variants: dict[str, float], page: Collection[str]) -> dict[str, float]:
    """A page that uses the very word probably means something else by a related one."""
    present = {term: credit for term, credit in variants.items() if term in page}
    if 1.0 not in present.values():
        return present
    return {term: credit if credit >= EXACT else credit * 0.6 for term, credit in present.items()}


def _credits(variants: list[dict[str, float]], bag: Collection[str]) -> Credits:
    return tuple(max((each[term] for term in each if term in bag), default=0.0) for each in variants)


def _implied(question: Question, text: str) -> Credits:
    """A sentence with a price speaks of cost, whatever its words."""
    kind = question.wants
    cue = kind.cue if kind and kind.pattern and kind.pattern.search(text) else ""
    return tuple(_IMPLIED * (concept.word in cue) for concept in question.concepts)


def _match_passage(
    own: dict[Sentence, Credits], in_title: Credits, in_any_title: Credits, in_page: Credits
) -> None:
    in_passage = best_of(in_title, *own.values())
    counts = [max(1.0, sum(each)) for each in zip(in_title, in_any_title, *own.values(), strict=True)]
    for sentence, credits in own.items():
        nearby = [(1.0, credits), (_IN_TITLE, in_title), (_IN_PASSAGE, in_passage), (_IN_PAGE, in_page)]
        if before := sentence.before:
            leads_in = sentence.refers_back or before.introduces
            nearby.append((_IN_ANTECEDENT if leads_in else _IN_NEIGHBOUR, own[before]))
        if sentence.after:
            nearby.append((_IN_NEIGHBOUR, own[sentence.after]))
        near = best_of(*(tuple(share * credit for credit in found) for share, found in nearby))
        telling = tuple(credit / count for credit, count in zip(credits, counts, strict=True))
        sentence.match = Match(credits, telling, near, in_passage, best_of(in_page, in_passage))


def _sentences(source: Source, rank: int) -> list[Sentence]:
    sentences = [Sentence(source, rank, start, end) for start, end in sentence_spans(source.passage)]
    if len(sentences) > 1 and sentences[0].text in source.title:
        del sentences[0]  # the page's own heading, which counts as its title
    for first, second in pairwise(sentences):
        first.after, second.before = second, first
    return sentences
