import pytest
from hypothesis import given
from hypothesis import strategies as st

from browser.memory.topics import keywords
from browser.memory.topics.folding import fold
from browser.memory.topics.subject import blend
from tests.support.subjects import APOLLO, address, read

NEWS = """OSLO — A tanker ran aground near Bergen on Monday, causing the worst oil spill in decades.
The Nordic Star, owned by Halden Shipping, lost its crude oil after striking a reef, the Coast Guard said.
Salvage crews laid booms around the oil spills to protect salmon farms along the coast.
Environment Minister Ingrid Solvang promised an inquiry. Solvang blamed the single hull of the tanker.
The Coast Guard expects the oil spill to reach more salmon farms, and Halden Shipping faces a large fine."""


def test_news_gets_noun_phrases_and_names(memory):
    found = keywords("Tanker Runs Aground Off Norway | The Daily Example", NEWS, memory.embedder)
    assert 8 <= len(found) <= 12
    assert {"oil spill", "Halden Shipping", "Coast Guard", "salmon farms"} <= set(found)
    assert all(len(keyword.split()) <= 3 for keyword in found)
    assert not {"ran", "runs", "said", "monday", "the", "example"} & set(" ".join(found).lower().split())


def test_variants_count_as_one_keyword():
    found = keywords("", NEWS)
    assert "oil spills" not in found
    assert "Ingrid Solvang" in found
    assert "Solvang" not in found


def test_an_acronym_counts_towards_its_name():
    text = "The World Health Organization issued a warning. Doctors trust the WHO, and the WHO has data."
    found = keywords("", text)
    assert found[0] == "World Health Organization"
    assert "WHO" not in found


def test_dates_events_and_identifiers_are_kept_whole():
    assert {"Apollo 11", "July 1969", "Neil Armstrong"} <= set(keywords(*APOLLO[0]))
    assert {"useEffect", "C++"} <= set(keywords("", "We call useEffect from the app that is written in C++."))


def test_the_model_changes_the_ranking(memory):
    assert (keywords("", NEWS, memory.embedder) != keywords("", NEWS)) == (memory.embedder is not None)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "Der Sauerteig braucht Mehl und Wasser. Ein guter Sauerteig ist nach einer Woche reif.",
            "Sauerteig",
        ),
        ("Закваска растёт на муке и воде. Закваска нужна для хлеба.", "Закваска"),
        ("长城是中国古代的防御工程。长城很长，游客喜欢长城。", "长城"),
        ("コーヒーは人気の飲み物です。毎朝コーヒーを飲みます。", "コーヒー"),
        ("हिमालय एक पर्वत है। हिमालय में बर्फ रहती है।", "हिमालय"),
        ("กรุงเทพเป็นเมืองใหญ่ คนชอบกรุงเทพมาก", "กรุงเทพ"),
    ],
)
def test_other_languages(text, expected):
    assert expected in keywords("", text)[:3]


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Oil Spills", "oil spill"),
        ("cities", "City"),
        ("cookies", "cookie"),
        ("viruses", "virus"),
        ("caches", "cache"),
        ("APIs", "API"),
        ("café", "Cafe"),
        ("water-vapor", "water vapor"),
        ("U.S.", "US"),
        ("NASA’s", "NASA"),
    ],
)
def test_spellings_fold_together(one, other):
    assert fold(one) == fold(other)


@pytest.mark.parametrize(("one", "other"), [("news", "new"), ("C++", "C"), ("Mars", "mar")])
def test_different_words_stay_apart(one, other):
    assert fold(one) != fold(other)


def test_a_models_keywords_are_cleaned_and_topped_up():
    usual = [f"word{number}" for number in range(10)]
    blended = blend([" oil\nspill ", "Oil spills", "", "-", "x" * 99, "\x1b[31m"], usual)
    assert blended == ["oil spill", *usual[:9]]


def test_picked_keywords_are_stored_first(memory):
    memory.keyword_picker = lambda title, text: ["space race"]
    read(memory, APOLLO[0])
    stored = memory.get(address(APOLLO[0][0])).keywords
    assert stored[0] == "space race"
    assert len(stored) >= 8


WORDS = [
    "the",
    "of",
    "New",
    "York",
    "U.S.",
    "May",
    "11",
    "Dr.",
    "n't",
    "'s",
    "big",
    "oil",
    "-",
    "\n",
    "长城",
    "_",
    "…",
]


@given(
    st.text(max_size=30), st.lists(st.sampled_from(WORDS) | st.text(max_size=6), max_size=60).map(" ".join)
)
def test_any_text_gives_distinct_short_keywords(title, text):
    found = keywords(title, text)
    assert len(found) <= 12
    assert len({fold(keyword) for keyword in found}) == len(found)
    assert all(fold(keyword) and "\n" not in keyword for keyword in found)
