"""What a conversation is made of: questions, answers and their evidence."""

from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True)
class Citation:
    n: int
    url: str
    title: str
    passage: str
    quote: str = ""
    """The sentence of the passage that the answer rests on, to highlight in the page."""
    version: int | None = None
    """The stored version of the page; None when the passage came from an open tab."""


@dataclass(frozen=True)
class Line:
    """A line of an answer that Clew put together itself. Its text is plain, never Markdown."""

    kind: Literal["note", "quote", "item"]
    text: str
    n: int | None = None


@dataclass(frozen=True)
class Sent:
    """Exactly what a model was given, and where it ran."""

    destination: str
    prompt: str


@dataclass(frozen=True)
class Answer:
    text: str
    provider: str
    citations: tuple[Citation, ...] = ()
    lines: tuple[Line, ...] = ()
    """The structure of `text` when no model wrote it."""
    notices: tuple[str, ...] = ()
    problem: str = ""
    """Why the chosen model gave no answer, or only part of one."""
    unsupported: tuple[str, ...] = ()
    """Figures and quotations in `text` that none of the sources has."""
    reasoning: str = ""
    sent: Sent | None = None
    drawn_from: tuple[str, ...] = ()
    """URLs of the pages, cited or not, whose words may be in `text`."""


@dataclass(frozen=True)
class Turn:
    question: str
    answer: Answer
    asked_at: float
    id: int | None = None
    """Set once the turn is saved."""


FORGOTTEN = Answer(
    text="This answer was removed, because it drew on a page that Clew has forgotten.",
    provider="",
    lines=(Line("note", "This answer was removed, because it drew on a page that Clew has forgotten."),),
)
