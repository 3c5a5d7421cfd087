"""The real `clew` process, started as a user starts it."""

import signal
import subprocess
import sys
import threading
import time

import pytest


def wait_until(condition, timeout=90):
    """Wait for a state that another process brings about and sends no event for. Returns its value."""
    deadline = time.monotonic() + timeout
    tick = threading.Event()
    while not (value := condition()):
        assert time.monotonic() < deadline, "the awaited state never came"
        tick.wait(0.05)
    return value


class ClewProcess:
    def __init__(self, arguments, errors_file):
        self._errors_file = errors_file
        with errors_file.open("wb") as errors:
            self.process = subprocess.Popen([sys.executable, "-m", "browser", *arguments], stderr=errors)

    @property
    def errors(self):
        return self._errors_file.read_text(encoding="utf-8", errors="replace")

    def quit(self, how=signal.SIGTERM):
        """Ask it to quit, and check that it does so cleanly."""
        self.process.send_signal(how)
        assert self.process.wait(60) == 0, self.errors
        assert "clew: " not in self.errors and "Traceback" not in self.errors, self.errors

    def kill(self):
        self.process.kill()
        self.process.wait()


@pytest.fixture
def spawn_clew(profile, tmp_path):
    if sys.platform == "win32":
        pytest.skip("these tests end the process with POSIX signals")
    started = []

    def spawn(*arguments):
        started.append(ClewProcess(arguments, tmp_path / f"stderr-{len(started)}.txt"))
        return started[-1]

    yield spawn
    for running in started:
        running.kill()
