"""The kind of thing that an English question asks for: a date, a price, a name."""

import re
from dataclasses import dataclass

_NUMBER = (
    r"\d+|\b(?:one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|\w+teen|twenty|thirty|forty"
    r"|fifty|sixty|seventy|eighty|ninety|hundred|thousand|million|billion|dozen|half|twice|once)s?\b"
)
_SPAN = r"\b(?:second|minute|hour|day|week|month|year|decade|centur(?:y|ie))s?\b"
_LENGTH = (
    r"\b(?:(?:kilo|centi|milli)?met(?:re|er)s?|feet|foot|ft|miles?|inch(?:es)?|yards?|stor(?:eys|ies))\b"
    r"|\d ?[kcm]?m\b"
)
_MONEY = r"[$€£¥₹]|\b(?:dollars?|euros?|pounds?|cents?|yen|francs?|crowns?|kron\w+|rupees?|usd|eur|free)\b"
_DATE = (
    r"\b(?:1\d|20)\d\ds?\b|\d:\d\d|\d ?(?:[ap]\.?m|bce?|ad|ce)\b|\b(?:january|february|march|april|(?-i:May)"
    r"|june|july|august|september|october|november|december|(?:mon|tues|wednes|thurs|fri|satur|sun)days?"
    rf"|spring|summer|autumn|winter|noon|midnight|dawn|dusk|morning|evening|night)\b|{_SPAN}"
)
_REASON = (
    r"\b(?:because|since|due to|owing to|so that|in order to|as a result|thanks to|after|caused?|reason"
    r"|means?)\b"
)
_WEIGHT = r"\b(?:(?:kilo|milli)?gram(?:me)?s?|kilos?|ton(?:ne)?s?|pounds?|ounces?)\b|\d ?(?:[km]?g|lbs?|oz)\b"
_COLOUR = r"\b(?:red|green|blue|yellow|orange|purple|violet|black|white|brown|gr[ae]y|pink|gold|silver)\b"
_OPENING = r"^\W*(?:(?:and|so|but|in|to|by|from|since) )?"

# The first pattern that matches a question says what its answer looks like; None stands for a name.
_KINDS = (
    (r"\bhow (?:tall|high|deep|wide|thick)\b|\b(?:height|depth|width|altitude|elevation)\b", _LENGTH),
    (r"\bhow (?:long|far|often|old|soon)\b", rf"{_SPAN}|{_LENGTH}|\b(?:daily|\w+(?:k|th|r|al)ly|aged?)\b"),
    (r"\bhow heavy\b|\bweighs?\b", _WEIGHT),
    (r"\bhow much (?:is|are|was|were)\b|\b(?:cost|price|fee|fare)s?\b|\bhow expensive\b", _MONEY),
    (r"\btemperature\b|\bhow (?:hot|cold|warm)\b", r"°|\b(?:degrees?|celsius|fahrenheit|kelvin)\b"),
    (r"\b(?:what|which) colou?rs?\b", _COLOUR),
    (r"\b(?:tele)?phone number\b", r"\d[\d ()-]{6,}"),
    (r"\bhow (?:many|much|big|large|fast)\b|\b(?:what|which) (?:percent\w*|number|port|version)\b", _NUMBER),
    (rf"{_OPENING}when\b|\b(?:what|which) (?:year|date|day|month|time|century|decade)\b", _DATE),
    (rf"{_OPENING}why\b", _REASON),
    (rf"{_OPENING}(?:who|whom|whose|where)\b|\b(?:what|which) (?:city|town|country|company)\b", None),
)


@dataclass(frozen=True)
class AnswerKind:
    cue: str
    """The words of the question that ask for it, such as "how tall"."""
    pattern: re.Pattern[str] | None
    """What a sentence with such an answer contains. None stands for a name."""


def answer_kind(question: str) -> AnswerKind | None:
    for asked, answer in _KINDS:
        if cue := re.search(asked, question[:500], re.IGNORECASE):
            return AnswerKind(cue[0], re.compile(answer, re.IGNORECASE) if answer else None)
    return None
