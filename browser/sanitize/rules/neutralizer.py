"""Run the rules over a text."""

from dataclasses import replace

from browser.sanitize.findings import Finding, Neutralized, apply_findings
from browser.sanitize.language import is_english
from browser.sanitize.rules.editing import edit_sentence, with_others
from browser.sanitize.rules.lexicon import When, load_lexicon
from browser.sanitize.rules.matching import Match, find_matches
from browser.sanitize.rules.sentence import Sentence, read_sentences
from browser.sanitize.rules.typography import find_scare_quotes, find_shouting

# A text is slanted as a whole when it has this many unmistakable findings, this close together.
_SLANTED_FINDINGS = 3
_SLANTED_WORDS_PER_FINDING = 50
# What an arguable word, or the voice of a news report, weighs. Each lesser sign weighs one.
_WEIGHTY = 3


def neutralize(text: str) -> Neutralized:
    """Find loaded language in English text or Markdown, and soften it where that is safe.

    Quotations, names, numbers, negation, code and addresses are left as they are.
    """
    if not is_english(text):
        return Neutralized(text, [], covered=False)
    lexicon = load_lexicon()
    read = [(sentence, find_matches(sentence, lexicon)) for sentence in read_sentences(text, lexicon.classes)]
    certain = sum(match.certain for _, matches in read for match in matches)
    words = sum(len(sentence.words) for sentence, _ in read)
    slanted_text = certain >= max(_SLANTED_FINDINGS, words / _SLANTED_WORDS_PER_FINDING)
    findings: list[Finding] = []
    for sentence, matches in read:
        slanted = (
            slanted_text
            or any(match.certain for match in matches)
            or "!!" in sentence.gap(len(sentence.words))
        )
        worded = edit_sentence(sentence, _loaded(sentence, matches, slanted_text), slanted)
        edits = [finding for finding in worded if finding.replacement is not None]
        edits = with_others(find_scare_quotes(sentence), edits)
        found = with_others(edits, find_shouting(sentence, lexicon, slanted) + worded)
        for finding in found:
            # Two sentences removed in a row both claim the space between them.
            findings.append(replace(finding, start=max(finding.start, findings[-1].end if findings else 0)))
    return Neutralized(apply_findings(text, findings), findings)


def _loaded(sentence: Sentence, matches: list[Match], slanted_text: bool) -> list[Match]:
    """Ambiguous words count only when enough of them, or the sentence's voice, point the same way."""
    if any(match.certain for match in matches):
        return matches
    arguable = sum(match.entry.when is When.DEBATE for match in matches)
    evidence = _WEIGHTY * arguable + min(len(matches) - arguable, _WEIGHTY)
    evidence += (slanted_text or sentence.mentions("debate")) + sentence.mentions("opining")
    if sentence.mentions("reporting") and not slanted_text:
        evidence -= _WEIGHTY
    return matches if evidence > _WEIGHTY else []
