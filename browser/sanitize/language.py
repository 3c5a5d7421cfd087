"""Tell English, which the rules cover, from other languages."""

import re

from browser.sanitize.markup import mask_markup

_ENGLISH = re.compile(
    r"\b(?:the|and|of|to|is|that|for|with|it|this|are|be|by|from|have|has|not|they|you|his|her|at|on|were|"
    r"he|she|who|which|their|its|been|would|said|as|in|a|an|was)\b"
)
# The commonest words of the larger languages in Latin script, less those that are English too.
_OTHER = re.compile(
    r"\b(?:el|la|los|las|del|que|una?|por|para|con|se|es|y|su|le|les|des|du|est|une|dans|pour|qui|au|sur|et|"
    r"der|und|ist|nicht|das|den|dem|mit|ein|eine|von|zu|auf|für|sich|il|di|che|della|gli|è|não|uma|os|da|em|"
    r"de|en|het|een|niet|och|att|är|på|og|ikke|się|nie|jest|na|że|je|ve|bir|için|bu|ja|että|și|în|az|hogy|"
    r"yang|dan|untuk|và|của|là|không)\b"
)
_SAMPLE = 20_000
_WORDS_TO_JUDGE_BY_ABSENCE = 40


def is_english(text: str) -> bool:
    """Text too short to tell counts as English."""
    sample = mask_markup(text[:_SAMPLE])
    letters = [character for character in sample if character.isalpha()]
    if sum(letter > "\u024f" for letter in letters) > len(letters) * 0.4:
        return False
    english, other = len(_ENGLISH.findall(sample.lower())), len(_OTHER.findall(sample.lower()))
    words = len(re.findall(r"\b[a-z]\w+", sample))
    if words > _WORDS_TO_JUDGE_BY_ABSENCE and english < words * 0.04:
        return False
    return other < 2 or english >= other
