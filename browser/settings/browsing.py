"""Settings for the window and tabs."""

from dataclasses import dataclass

from browser.settings.fields import setting


@dataclass(frozen=True)
class BrowsingSettings:
    theme: str = setting(
        "system",
        "Theme",
        "Light, dark, or as the system is.",
        choices={"system": "Follow the system", "light": "Light", "dark": "Dark"},
    )
