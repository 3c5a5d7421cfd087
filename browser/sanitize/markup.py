"""The parts of a Markdown text that are not prose."""

import re

CODE_BLOCK = re.compile(r"^[ \t]*(```|~~~).*?(?:^[ \t]*\1[`~]*[ \t]*$|\Z)", re.M | re.S)
_DESTINATION = r"\((?:[^()\n]|\([^()\n]*\)){0,2000}\)"
_INLINE = re.compile(
    rf"""
      `[^`\n]+`
    | !\[[^\]\n]{{0,500}}\](?=\()
    | (?<=\]){_DESTINATION}
    | (?:https?://|www\.)[^\s<>]*[^\s<>.,;:!?)\]"'”’]
    | (?<![\w.+-])[\w.+-]+@[\w.-]*\w
    | (?<!\w)[@\#]\w+
    """,
    re.X,
)
LINE_MARKER = re.compile(r"^(?:[ \t]*(?:>|\#{1,6}(?= )|[-*+](?= )|\d{1,3}[.)](?= )))+[ \t]*", re.M)
MASK = "\x1a"


def mask_markup(text: str) -> str:
    """`text` at its own length, with code, addresses and handles replaced by MASK."""
    for pattern in (CODE_BLOCK, _INLINE):
        text = pattern.sub(lambda match: re.sub(r"[^\n]", MASK, match[0]), text)
    return text


def mask_line_markers(text: str) -> str:
    """`text` at its own length, with heading, list and quotation markers replaced by spaces."""
    return LINE_MARKER.sub(lambda match: " " * len(match[0]), text)


def plain_text(markdown: str) -> str:
    """The prose alone: no code blocks, link addresses, markers or emphasis."""
    text = LINE_MARKER.sub("", CODE_BLOCK.sub("", markdown))
    return re.sub(rf"\\(\S)|\]{_DESTINATION}|\[(?=[^\[\]\n]*\]\()|\*+", r"\1", text)
