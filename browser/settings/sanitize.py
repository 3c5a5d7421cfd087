"""Settings for sanitizing."""

from dataclasses import dataclass

from browser.settings.fields import setting

VERBOSITIES = {"brief": "Brief", "standard": "Standard", "full": "Full"}


@dataclass(frozen=True)
class SanitizeSettings:
    verbosity: str = setting("full", "Verbosity", "How much of the article to keep.", choices=VERBOSITIES)
    language: str = setting(
        "", "Language", "A model translates into it. Leave it empty to keep the article's own."
    )
    fact_check: bool = setting(
        False, "Check facts", "Needs a model. Keywords from the article's claims go to a web search."
    )
    prompt: str = setting("", "Instructions", "What the model is told before each article.", multiline=True)
    text_size: int = setting(18, "Text size", "Of the reading view, in pixels.", limits=(14, 28), hidden=True)
    serif: bool = setting(True, "Serif type", "In the reading view.", hidden=True)
