"""Answers a question by choosing sentences to quote, or finds that none answers it."""

from browser.chat.quoting.choose import Quote, choose_quotes, is_on_subject, missing_words, quote_on_subject

__all__ = ["Quote", "choose_quotes", "is_on_subject", "missing_words", "quote_on_subject"]
