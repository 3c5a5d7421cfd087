"""Settings for the model that answers and rewrites."""

from dataclasses import dataclass

from browser.settings.fields import setting


@dataclass(frozen=True)
class AssistantSettings:
    provider: str = setting("quote", "Provider", "What answers your questions.")
