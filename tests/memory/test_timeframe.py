from datetime import datetime
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given
from hypothesis import strategies as st

from browser.memory.timeframe import parse_timeframe

ZONE = ZoneInfo("America/New_York")
NOW = datetime(2026, 3, 11, 0, 30, tzinfo=ZONE)  # a Wednesday, three days after the clocks changed


def at(written):
    return written and datetime.fromisoformat(written).replace(tzinfo=ZONE).timestamp()


@pytest.mark.parametrize(
    ("phrase", "since", "until"),
    [
        ("today", "2026-03-11", "2026-03-12"),
        ("Yesterday", "2026-03-10", "2026-03-11"),
        ("yesterday morning", "2026-03-10", "2026-03-10 12:00"),
        ("the day before yesterday", "2026-03-09", "2026-03-10"),
        ("three days ago", "2026-03-08", "2026-03-09"),
        ("last week", "2026-03-02", "2026-03-09"),
        ("this week", "2026-03-09", "2026-03-16"),
        ("last weekend", "2026-03-07", "2026-03-09"),
        ("in the last 2 days", "2026-03-09 00:30", "2026-03-12"),
        ("in the past week", "2026-03-04 00:30", "2026-03-12"),
        ("last month", "2026-02-01", "2026-03-01"),
        ("on Monday", "2026-03-09", "2026-03-10"),
        ("last Wednesday", "2026-03-04", "2026-03-05"),
        ("since Monday", "2026-03-09", None),
        ("before yesterday", None, "2026-03-10"),
        ("in December", "2025-12-01", "2026-01-01"),
        ("on 3 March", "2026-03-03", "2026-03-04"),
        ("on 2026-01-05", "2026-01-05", "2026-01-06"),
        ("gestern", "2026-03-10", "2026-03-11"),
        ("昨天", "2026-03-10", "2026-03-11"),
    ],
)
def test_periods_are_read_in_the_users_zone(phrase, since, until):
    frame = parse_timeframe(f"rust I read {phrase}", NOW)
    assert (frame.since, frame.until, frame.topic) == (at(since), at(until), "rust I read")


@pytest.mark.parametrize(
    "question",
    [
        "What happened in May 2019?",
        "the last week of the war",
        "Who owns USA Today?",
        "past mınute",
        "what I read on node.js",
        "Who was born on 3 March?",
        "I read on 31 February",
    ],
)
def test_dates_of_events_are_not_visits(question):
    frame = parse_timeframe(question, NOW)
    assert (frame.is_timed, frame.topic) == (False, question)


@pytest.mark.parametrize("phrase", ["on github.com", "site:www.GitHub.com", "from https://github.com/"])
def test_sites(phrase):
    frame = parse_timeframe(f"lifetimes {phrase} yesterday", NOW)
    assert (frame.site, frame.topic, frame.is_timed) == ("github.com", "lifetimes", True)


WORDS = "I read last past the 0 999 few years days ago since on in may 31 0000-00-00 9999-12-31 İ ſ a.b site:"


@given(st.lists(st.sampled_from(WORDS.split()) | st.text(max_size=4), max_size=8).map(" ".join))
def test_any_text_parses(question):
    frame = parse_timeframe(question, NOW)
    assert frame.since is None or frame.until is None or frame.since <= frame.until
