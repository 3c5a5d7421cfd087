"""Settings for sanitizing."""

from dataclasses import dataclass

from browser.settings.fields import setting


@dataclass(frozen=True)
class SanitizeSettings:
    verbosity: str = setting(
        "full",
        "Verbosity",
        "How much of the article to keep.",
        choices={"brief": "Brief", "standard": "Standard", "full": "Full"},
    )
