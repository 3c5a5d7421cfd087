"""The kind of thing that an English question asks for: a date, a price, a name."""

import re
from dataclasses import dataclass
from typing import Literal

_NUMBER = (
    r"\d+|\b(?:one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|\w+teen|twenty|thirty|forty"
    r"|fifty|sixty|seventy|eighty|ninety|hundred|thousand|million|billion|dozen|half|twice|once)s?\b"
)
_SPAN = r"\b(?:second|minute|hour|day|week|month|year|decade|centur(?:y|ie))s?\b"
_SHORT_SPAN = r"\d ?(?:ms|s|secs?|mins?|h|hrs?)\b|\b(?:milliseconds?|overnight|fortnight)\b"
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
_OCCASION = (
    rf"{_DATE}|\b(?:when(?:ever)?|after|before|during|once|until|if|every|as soon as)\b"
    r"|\b(?:at|on) (?!least)\w+"
)
_REASON = (
    r"\b(?:because|since|due to|owing to|so that|in order to|as a result|thanks to|after|cause[sd]?|reasons?"
    r"|means?|blame[sd]?|sign (?:of|that)|therefore|why|leads? to|led to)\b|, (?:so|as|which) "
)
_PLACE = r"\b(?:in|at|on|near|from|to|under|behind|inside|beside) (?:the |an? |your )?(?-i:[A-Z/~.])|\w/\w"
_WEIGHT = r"\b(?:(?:kilo|milli)?gram(?:me)?s?|kilos?|ton(?:ne)?s?|pounds?|ounces?)\b|\d ?(?:[km]?g|lbs?|oz)\b"
_COLOUR = r"\b(?:red|green|blue|yellow|orange|purple|violet|black|white|brown|gr[ae]y|pink|gold|silver)\b"
_OPENING = r"^\W*(?:(?:and|so|but|in|to|by|from|since) )?"

KindName = Literal["figure", "time", "reason", "name", "place", "method"]

# The first pattern that matches a question says what its answer looks like.
_KINDS: tuple[tuple[KindName, str, str | None], ...] = (
    (
        "figure",
        r"\bhow (?:tall|high|deep|wide|thick)\b|\b(?:height|depth|width|altitude|elevation)\b",
        _LENGTH,
    ),
    (
        "figure",
        r"\bhow often\b",
        rf"{_SPAN}|{_SHORT_SPAN}|\b(?:every|each|once|twice|daily|\w+(?:k|th|r|al)ly)\b",
    ),
    ("figure", r"\bhow (?:long|far|old|soon)\b", rf"{_SPAN}|{_SHORT_SPAN}|{_LENGTH}|\baged?\b"),
    ("figure", r"\b(?:life ?span|duration|(?<=battery )life|(?<=shelf )life)\b", rf"{_SPAN}|{_SHORT_SPAN}"),
    ("figure", r"\bhow heavy\b|\bweigh[st]?\b", _WEIGHT),
    ("time", rf"{_OPENING}when (?:do|does|is|are|should|can|must|to)\b", _OCCASION),
    ("time", rf"{_OPENING}when\b|\b(?:what|which) (?:year|date|day|month|time|century|decade)\b", _DATE),
    ("reason", rf"{_OPENING}(?:why|how come)\b", _REASON),
    ("name", rf"{_OPENING}(?:who|whom|whose)\b", None),
    ("figure", r"\bhow much (?:is|are|was|were)\b|\b(?:cost|price|fee|fare)s?\b|\bhow expensive\b", _MONEY),
    (
        "figure",
        r"\btemp(?:erature)?\b|\bhow (?:hot|cold|warm)\b",
        r"°|\b(?:degrees?|celsius|fahrenheit|kelvin)\b",
    ),
    ("figure", r"\bhow (?:loud|noisy|quiet)\b", r"\d ?db|\bdecibels?\b"),
    ("figure", r"\b(?:what|which) colou?rs?\b", _COLOUR),
    ("figure", r"\b(?:tele)?phone number\b", r"\d[\d ()-]{6,}"),
    (
        "figure",
        r"\b(?:what|which) (?:percent\w*|share|proportion)\b",
        r"%|\b(?:per ?cent|half|third|quarter)",
    ),
    (
        "figure",
        r"\bhow (?:many|much|big|large|small|fast|common)\b|\b(?:what|which) (?:number|port|version|size)\b",
        _NUMBER,
    ),
    ("place", rf"{_OPENING}where\b", _PLACE),
    ("name", r"\b(?:what|which) (?:city|town|country|company)\b", None),
    (
        "method",
        r"\bhow (?:to|(?:do|can|should|would) (?:i|you|we|one))\b|\b(?:steps|instructions) (?:to|for)\b",
        None,
    ),
)


@dataclass(frozen=True)
class AnswerKind:
    name: KindName
    cue: str
    """The words of the question that ask for it, such as "how tall"."""
    pattern: re.Pattern[str] | None
    """What a sentence with such an answer contains. No pattern finds a name or a method."""

    @property
    def is_strict(self) -> bool:
        """Whether a sentence without its marks can hardly be the answer. A reason needs no "because"."""
        return self.name in ("figure", "time", "name")

    def is_in(self, text: str) -> bool:
        return bool(self.pattern and self.pattern.search(text))


def answer_kind(question: str) -> AnswerKind | None:
    for name, asked, answer in _KINDS:
        if cue := re.search(asked, question[:500], re.IGNORECASE):
            return AnswerKind(name, cue[0], re.compile(answer, re.IGNORECASE) if answer else None)
    return None
