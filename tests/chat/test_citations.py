import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from browser.chat import Source
from browser.chat.citations import check_answer
from tests.support.invented_pages import ENGINEER, LIGHTHOUSE

SOURCES = [Source(*LIGHTHOUSE, n=1), Source(*ENGINEER, n=2, content="Her estate came to 1,200 guineas.")]


@pytest.mark.parametrize(
    ("written", "kept"),
    [
        ("Yes [1] and no [9].", "Yes [1] and no."),
        ("Both [1, 2, 7].", "Both [1][2]."),
        ("All [1-3].", "All [1][2]."),
        ("So [9][Source 2] 【1】.", "So [2] [1]."),
        ("Look [1](https://evil.example).", "Look [1]."),
        ("Use `a[9]` [1].\n```\nb[7]\n```", "Use `a[9]` [1].\n```\nb[7]\n```"),
        ("Use items[0] there [1].", "Use items[0] there [1]."),
    ],
)
def test_markers_are_tidied_and_invented_ones_dropped(written, kept):
    assert check_answer(written, SOURCES).text == kept


def test_missing_citations_are_attached_by_matching_sentences():
    checked = check_answer("The tower rises 38 metres. She was born in Quenby. Bananas are yellow.", SOURCES)
    assert checked.text == "The tower rises 38 metres [1]. She was born in Quenby [2]. Bananas are yellow."
    assert checked.citations[0].quote == "The tower rises 38 metres above the sea."


def test_a_citation_points_at_the_part_of_the_page_that_was_used():
    [citation] = check_answer("She left an estate of 1200 guineas. [2] That is all.", SOURCES).citations
    assert citation.passage == "Her estate came to 1,200 guineas."


def test_figures_and_quotations_in_no_source_are_marked():
    text = (
        "1. Built in 1863 for 4,500 pounds [1], it is 3 metres tall.\n"
        '2. It "burned whale oil", and she called it “my finest work”. She left 1200 guineas in 2031.'
    )
    assert check_answer(text, SOURCES, "And in 2031?").unsupported == ("4,500", "3", "my finest work")


_PIECES = st.sampled_from(["[1]", "[9]", "[", "]", "1", "-", ", ", '"', "\n", ". ", "tower rises", " "])


@given(st.lists(_PIECES | st.text(max_size=4)).map("".join))
def test_every_citation_has_a_source_and_a_marker(text):
    checked = check_answer(text, SOURCES)
    assert {c.n for c in checked.citations} <= {1, 2} & set(map(int, re.findall(r"\[(\d)\]", checked.text)))
