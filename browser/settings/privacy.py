"""Settings for what is remembered."""

from dataclasses import dataclass

from browser.paths import resource
from browser.settings.fields import setting


def _sensitive_sites() -> tuple[str, ...]:
    lines = resource("sensitive-sites.txt").read_text(encoding="utf-8").splitlines()
    return tuple(site for line in lines if not line.startswith("#") for site in line.split())


@dataclass(frozen=True)
class PrivacySettings:
    paused: bool = setting(
        False, "Pause remembering", "Pages stay out of memory and history until you resume."
    )
    retention_days: int = setting(
        0,
        "Forget after (days)",
        "Forget pages that you have not visited for this long. 0 keeps everything.",
        limits=(0, 36_500),
    )
    excluded_sites: tuple[str, ...] = setting(
        _sensitive_sites(),
        "Never remember",
        "One site a line; its subdomains count too, and * stands for any text. "
        "The list starts with webmail, banking and health portals.",
        multiline=True,
    )
    site_modes: dict[str, str] = setting(
        {}, "Reading mode by site", "The extraction mode chosen in a tab's menu.", hidden=True
    )
    welcomed: bool = setting(False, "Welcome seen", "The first-run page has been shown.", hidden=True)
