import json
import sys

import pytest

from browser.errors import ClewError
from browser.settings import SettingsStore
from browser.settings.privacy import PrivacySettings


def test_a_change_survives_a_restart_and_is_announced(profile):
    store, heard = SettingsStore(profile), []
    store.subscribe(lambda: heard.append(store.current.privacy.retention_days))
    store.update("privacy", retention_days=30, excluded_sites=["a.example"])
    assert heard == [30]
    assert SettingsStore(profile).current.privacy.excluded_sites == ("a.example",)
    assert sys.platform == "win32" or store.path.stat().st_mode & 0o077 == 0


def test_two_processes_keep_each_others_changes_and_unknown_fields(profile):
    profile.mkdir()
    (profile / "settings.json").write_text('{"future": {"x": 1}}', encoding="utf-8-sig")
    first, second = SettingsStore(profile), SettingsStore(profile)
    first.update("privacy", paused=True)
    second.update("privacy", retention_days=7)
    stored = json.loads(first.path.read_bytes())
    assert stored == {"future": {"x": 1}, "privacy": {"paused": True, "retention_days": 7}}


@pytest.mark.parametrize("value", [-1, "7", True, 1.5])
def test_a_bad_value_is_refused_by_name(profile, value):
    with pytest.raises(ClewError, match="Forget after"):
        SettingsStore(profile).update("privacy", retention_days=value)


@pytest.mark.parametrize("damaged", [b'{"privacy": {"pau', b"\xff\x00\x01", b"[]", b'{"privacy": 3}'])
def test_a_damaged_file_is_reported_and_kept(profile, damaged):
    profile.mkdir()
    (profile / "settings.json").write_bytes(damaged)
    store = SettingsStore(profile)
    assert "settings.json is damaged" in store.problem
    store.update("privacy", paused=True)
    assert store.problem is None
    assert [copy.read_bytes() for copy in profile.glob("settings.damaged-*")] == [damaged]


def test_good_values_are_salvaged_beside_a_bad_one(profile):
    profile.mkdir()
    (profile / "settings.json").write_text(
        '{"privacy": {"paused": true, "retention_days": "soon"}}', encoding="utf-8"
    )
    store = SettingsStore(profile)
    assert store.current.privacy.paused
    assert "privacy.retention_days must be a whole number" in store.problem


def test_an_unwritable_profile_says_so_and_the_setting_holds_for_now(profile):
    profile.write_text("a file where the folder should be", encoding="utf-8")
    store = SettingsStore(profile)
    with pytest.raises(ClewError, match="could not be written"):
        store.update("privacy", paused=True)
    assert store.current.privacy.paused


@pytest.mark.parametrize(
    ("url", "excluded"),
    [
        ("https://mail.google.com/mail/u/0", True),
        ("https://secure.CHASE.com:443/", True),
        ("https://mychart.clinic.example/", True),
        ("https://first.bank/", True),
        ("https://purchase.com/", False),
        ("https://news.example/chase.com", False),
        ("file:///notes.html", False),
    ],
)
def test_sensitive_sites_are_excluded_by_default(url, excluded):
    assert PrivacySettings().excludes(url) is excluded


def test_excluded_sites_may_be_typed_as_addresses():
    privacy = PrivacySettings(excluded_sites=(" https://www.Example.org/inbox ", "bücher.example", "", "["))
    assert privacy.excludes("http://a.example.org/")
    assert privacy.excludes("http://xn--bcher-kva.example/")
    assert not privacy.excludes("http://other.example/")
