"""Checks an article's claims against a web search. Nothing here can see the memory."""

from browser.sanitize.factcheck.checker import check_claims
from browser.sanitize.factcheck.claims import Claim
from browser.sanitize.factcheck.engines import SearchResult
from browser.sanitize.factcheck.searcher import Searcher, create_searcher

__all__ = ["Claim", "SearchResult", "Searcher", "check_claims", "create_searcher"]
