import os

import pytest
from keyring.backend import KeyringBackend
from keyring.backends import fail, null

from browser.errors import ClewError
from browser.settings.keys import GEMINI_KEY, KeyStore


class MemoryKeyring(KeyringBackend):
    priority = 1

    def __init__(self):
        super().__init__()
        self.saved = {}

    def get_password(self, service, username):
        return self.saved.get((service, username))

    def set_password(self, service, username, password):
        self.saved[service, username] = password

    def delete_password(self, service, username):
        del self.saved[service, username]


def test_a_key_goes_into_the_keyring_and_not_the_profile(profile):
    keyring = MemoryKeyring()
    KeyStore(profile, keyring).set(GEMINI_KEY, " secret-1\n")
    keys = KeyStore(profile, keyring)
    assert (keys.get(GEMINI_KEY), keys.places()) == ("secret-1", {"gemini": "keyring"})
    assert all(b"secret-1" not in path.read_bytes() for path in profile.iterdir())
    keys.set(GEMINI_KEY, "")
    assert (keyring.saved, keys.places()) == ({}, {})


@pytest.mark.parametrize("keyring", [fail.Keyring(), null.Keyring()])
def test_without_a_keyring_it_goes_into_an_owner_only_file(profile, keyring):
    keys = KeyStore(profile, keyring)
    keys.set(GEMINI_KEY, "secret-1")
    assert (keys.get(GEMINI_KEY), keys.places(), keys.has_keyring()) == (
        "secret-1",
        {"gemini": "file"},
        False,
    )
    assert os.name == "nt" or keys.path.stat().st_mode & 0o777 == 0o600


def test_a_saved_key_wins_over_the_environment(profile, monkeypatch):
    monkeypatch.setenv("GOOGLE_API_KEY", "given")
    keys = KeyStore(profile)
    assert keys.get(GEMINI_KEY) == "given"
    keys.set(GEMINI_KEY, "saved")
    assert keys.get(GEMINI_KEY) == "saved"


def test_a_mangled_key_is_refused_and_the_old_one_kept(profile):
    keys = KeyStore(profile)
    keys.set(GEMINI_KEY, "good")
    with pytest.raises(ClewError, match="Copy it again"):
        keys.set(GEMINI_KEY, "bad…key")
    assert keys.get(GEMINI_KEY) == "good"


def test_a_damaged_file_is_reported_and_kept(profile):
    keys = KeyStore(profile)
    profile.mkdir()
    keys.path.write_bytes(b'{"brave": "half')
    assert (keys.get(GEMINI_KEY), "damaged" in keys.problem) == ("", True)
    keys.set(GEMINI_KEY, "new")
    assert [path.read_bytes() for path in profile.glob("keys.damaged-*")] == [b'{"brave": "half']
    assert keys.problem is None
