"""Guess which words of a text are names."""

import re

from browser.sanitize.rules.lexicon import load_lexicon
from browser.sanitize.rules.sentence import Sentence, read_sentences

# Above this share of capitalized words, a language such as German is capitalizing its nouns.
_NOUNS_CAPITALIZED = 0.25
_MONTHS = "january february august september october november december"
_SPELLED_OUT = {month[:3]: month for month in _MONTHS.split()}
_SPELLED_OUT |= {"sept": "september", "gop": "republican", "r": "republican", "d": "democrat"}
_COMMON_ENDING = re.compile(r"(?:ing|ed|ly|ion|ment|ness|ity|[ae]nce|ure|ism|[^ns]s|ions)$")


def name_key(word: str) -> str:
    """The same for "U.S." and "US", and for "Democrat", "Democrats" and "Democrat's"."""
    key = word.lower().replace("’", "'").removesuffix("'s").replace(".", "").removesuffix("s")
    return _SPELLED_OUT.get(key, key)


def could_be_name(word: str, opens: bool) -> bool:
    """At the start of a sentence only a word that looks like no everyday one could be."""
    lexicon, key = load_lexicon(), word.lower()
    if not word.istitle() or key in lexicon.classes["title"] or key in lexicon.classes["function"]:
        return False
    everyday = (key,) in lexicon.entries or any(key in words for words in lexicon.classes.values())
    return not opens or not (everyday or _COMMON_ENDING.search(key))


def read_names(text: str, english: bool) -> dict[str, str]:
    """Names as written, by `name_key`."""
    sentences = [each for each in read_sentences(text, load_lexicon().classes) if not each.title_case]
    words = [word for sentence in sentences for word in sentence.words[1:]]
    runs_only = not english and sum(word.capitalized for word in words) > _NOUNS_CAPITALIZED * len(words)
    lower_case = {word.key for word in words if not word.capitalized}
    names: dict[str, str] = {}
    for sentence in sentences:
        for index, word in enumerate(sentence.words):
            if word.key not in lower_case and _is_name(sentence, index, runs_only):
                pieces = [piece for piece in word.text.split("-") if piece[1:] and piece[0].isupper()]
                names |= {name_key(piece): piece.removesuffix("'s").removesuffix("’s") for piece in pieces}
    return names


def _is_name(sentence: Sentence, index: int, runs_only: bool) -> bool:
    word, after = sentence[index], sentence[index + 1]
    if not word.capitalized or len(word.text) < 2 or sentence.is_a(index, "title") or word.key[:2] == "i'":
        return False
    if word.shouted:
        ordinary = sentence.is_a(index, "stressed") or sentence.is_a(index, "function")
        return sentence.is_a(index, "acronym") or (len(word.text) <= 5 and not ordinary)
    if sentence.is_a(index, "function") and word.key != "may":
        return False
    in_run = sentence.joined(index + 1) and after.capitalized
    if not sentence.opens(index) and not any(mark in sentence.gap(index) for mark in '"“‘|'):
        return not runs_only or (index > 1 and sentence.joined(index) and sentence[index - 1].capitalized)
    # Any word has a capital here, so ask for more: "Okafor said", "Okafor's", "Dana Okafor".
    common = any(
        sentence.is_a(index, name) for name in ("people", "statement", "plain-adjective", "reporting")
    )
    if common or runs_only or word.key == "may" or (word.key,) in load_lexicon().entries:
        return False
    if word.key.endswith("'s") or (in_run and not word.key.endswith(("ing", "ed", "ly"))):
        return not sentence.is_a(index + 1, "people")
    return after.key in ("said", "says", "told", "added", "wrote") and not word.key.endswith(
        ("ts", "rs", "ls")
    )
