"""Plain-text tools that every layer shares."""

from browser.text.sentences import sentence_spans, split_sentences
from browser.text.terminal import printable
from browser.text.tokens import estimate_tokens

__all__ = ["estimate_tokens", "printable", "sentence_spans", "split_sentences"]
