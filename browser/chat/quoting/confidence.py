"""The evidence for and against the best candidate being an answer at all."""

import math

from browser.chat.quoting.candidates import Candidate
from browser.chat.quoting.sentences import coverage
from browser.chat.quoting.weights import Measures
from browser.chat.wording import Question, is_common


def confidence_measures(question: Question, best: Candidate) -> Measures:
    concepts, match = question.concepts, best.match
    absent = [concept for concept, credit in zip(concepts, match.page, strict=True) if not credit]
    present = [concept for concept in concepts if concept not in absent]
    total = sum(concept.weight for concept in concepts)
    exact = coverage(question, match.passage, least=0.8)
    names = sum(concept.is_name for concept in concepts)
    return {
        "bias": 1.0,
        **{name: value for name, value in best.measures.items() if name != "shortness"},
        "matched_weight": math.log1p(total * exact),
        "unmatched_weight": math.log1p(total * (1 - coverage(question, match.near))),
        # The more pages there are, the likelier it is that one matches part of a question by chance.
        "unmatched_among_many": question.crowding * (1 - exact),
        "names_absent": sum(concept.is_name for concept in absent) / max(names, 1),
        "any_name_absent": float(any(concept.is_name for concept in absent)),
        "rare_words_absent": math.log1p(sum(c.weight for c in absent if not is_common(c.term))),
        "only_names_match": float(bool(absent) and all(concept.is_name for concept in present)),
        "only_common_words_match": float(all(is_common(c.term) and not c.is_name for c in present)),
    }
