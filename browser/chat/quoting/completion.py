"""What must be quoted with a sentence for it to be an answer: its list, its steps or its code."""

from collections.abc import Iterator
from itertools import islice, takewhile

from browser.chat.quoting.sentences import EXACT, Sentence
from browser.chat.quoting.subjects import share_asked
from browser.chat.wording import Question

_MOST_LINES = 14
_FEWEST_STEPS = 3
_LONGEST_STEP = 300


def completed(question: Question, sentence: Sentence) -> list[Sentence]:
    """The sentence and those that complete it, in the page's order."""
    if question.asks_how and (steps := steps_at(sentence)):
        if sentence not in steps:
            return [sentence, *steps]
        if not _is_singled_out(sentence):
            return steps
    after = sentence.after
    if after is None or after.asks:
        return [sentence]
    if sentence.introduces:
        return [sentence, *_introduced(after)]
    if sentence.role == after.role == "item" and share_asked(question, sentence.text) == 1:
        return [sentence, *_alike(after)]  # a heading between two lists, such as "Cons"
    if after.role == "code":
        return [sentence, *_alike(after)]
    is_reply = sentence.before is not None and sentence.before.asks
    if (is_reply and not after.introduces) or _leaves_open(question, sentence, after):
        return [sentence, *completed(question, after)] if after.role == "lead_in" else [sentence, after]
    return [sentence]


def steps_at(sentence: Sentence) -> list[Sentence]:
    """The list of steps that the sentence is in, or introduces."""
    first = _line_start(sentence.after if sentence.introduces and sentence.after else sentence)
    if not _is_step(first):
        return []
    while first.before and _is_step(earlier := _line_start(first.before)):
        first = earlier
    steps = list(takewhile(lambda each: not each.starts_line or _is_step(each), _onward(first)))
    return steps if sum(each.starts_line for each in steps) >= _FEWEST_STEPS else []


def _is_step(first: Sentence) -> bool:
    if first.role in ("heading", "question", "row") or not first.instructs:
        return False
    return len(first.source.passage[first.start :].partition("\n")[0]) <= _LONGEST_STEP


def _is_singled_out(step: Sentence) -> bool:
    """Whether the question is about this step, and not about the whole job."""
    return any(own >= EXACT > above for own, above in zip(step.match.own, step.match.above, strict=True))


def _leaves_open(question: Question, sentence: Sentence, after: Sentence) -> bool:
    """Prose often states a thing, and then gives its cause or what to do about it."""
    kind = question.wants
    if kind is None or after.role not in ("prose", "lead_in"):
        return False
    if question.asks_how:
        return after.instructs and (not sentence.instructs or not after.starts_line)
    return kind.name == "reason" and not kind.is_in(sentence.text)


def _introduced(first: Sentence) -> list[Sentence]:
    if first.role in ("item", "row", "code"):
        return _alike(first)
    if first.introduces and first.after and not first.after.introduces:
        return [first, *_introduced(first.after)]
    return [first, first.after] if first.after and not first.after.starts_line else [first]


def _alike(first: Sentence) -> list[Sentence]:
    """The list, table or block of code that starts here."""
    lines = [first]
    for line in islice(_onward(first), 1, _MOST_LINES):
        gap = line.source.passage[lines[-1].end : line.start]
        if first.role == "code":
            belongs = gap.count("\n") < 2 and line.role != "prose"
        else:
            # A list's last line looks like the next heading, but headings tend to be shorter.
            belongs = line.role == first.role or (
                first.role == "item" and line.role == "heading" and line.text.count(" ") > 0
            )
        if not belongs:
            break
        lines.append(line)
    return lines


def _line_start(sentence: Sentence) -> Sentence:
    while sentence.before and not sentence.starts_line:
        sentence = sentence.before
    return sentence


def _onward(first: Sentence) -> Iterator[Sentence]:
    sentence: Sentence | None = first
    while sentence:
        yield sentence
        sentence = sentence.after
