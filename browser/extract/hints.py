"""What an element's tag, role and names say about the part it plays on a page."""

import re
from functools import lru_cache

_TAGS = {
    "nav": "nav menu",
    "header": "header",
    "footer": "footer",
    "aside": "aside",
    "main": "main",
    "article": "article",
    "form": "form",
    "control": "button label legend summary",
    "figure": "figure figcaption",
    "quote": "blockquote",
    "list": "li dd dt",
    "table": "table",
    "code": "pre",
    "dialog": "dialog",
}
_NAMES = {
    "nav": "nav navigation navbar menu menubar submenu breadcrumb breadcrumbs pagination pager toc skip",
    "header": "header masthead banner topbar",
    "footer": "footer foot contentinfo copyright colophon",
    "aside": "sidebar aside complementary rail",
    "dialog": "dialog modal popup cookie cookies consent gdpr overlay drawer",
    "comments": "comment comments reply replies disqus respond",
    "related": "related recommended recommendations popular trending similar recent upsell outbrain taboola",
    "promotion": "ad ads advert advertisement sponsor sponsored promo newsletter subscribe signup cta",
    "sharing": "share sharing social sharedaddy",
    "byline": "author byline meta date timestamp tags bio signature",
    "caption": "caption credit credits gallery",
    "prose": "article entry post story prose markdown articlebody rte richtext",
    "reviews": "review reviews testimonial testimonials",
    "concealed": "hidden hide mobile",
}
HINTS = {hint: 1 << bit for bit, hint in enumerate(dict.fromkeys([*_TAGS, *_NAMES]))}
TAG_HINTS = {tag: HINTS[hint] for hint, tags in _TAGS.items() for tag in tags.split()}
_NAME_HINTS = {name: HINTS[hint] for hint, words in _NAMES.items() for name in words.split()}
_NAME_WORD = re.compile(r"[A-Z]?[a-z]{2,}|[A-Z]{2,}(?![a-z])")
_CACHED_LENGTH = 300


def mask(*hints: str) -> int:
    """The bits of the named hints."""
    return sum(HINTS[hint] for hint in hints)


def read_names(attributes: str) -> tuple[tuple[str, ...], int]:
    """The words in an element's class, id and role, and the hints that they give."""
    return _read_names(attributes[:_CACHED_LENGTH])


@lru_cache(maxsize=4096)
def _read_names(attributes: str) -> tuple[tuple[str, ...], int]:
    words = tuple(dict.fromkeys(map(str.lower, _NAME_WORD.findall(attributes))))
    hints = 0
    for word in words:
        hints |= _NAME_HINTS.get(word, 0)
    return words, hints
