"""Browse in the real process, quit, and ask from a terminal."""

import json
import signal

import pytest

from browser.errors import ClewError
from browser.memory import Memory
from tests.support.process import wait_until
from tests.support.site import article

STATIC = article(
    "The Skarvik lighthouse",
    "The lighthouse at Skarvik was built in 1871 from red granite.",
    "Its first keeper, Ingrid Holm, rowed out every Monday with oil for the lamp.",
)
LATE = """<title>Loading</title><body><p>Loading…</p><script>
setTimeout(() => {
  document.title = "Rye starter notes";
  document.body.innerHTML = `<article><h1>Rye starter notes</h1>
    <p>A rye starter should be fed every twelve hours while it is young.</p>
    <p>It is ready to bake with once it doubles in height.</p></article>`;
}, 1500);
</script>"""
# The address changes at once and the content a second and a half later, as with a slow request.
APP = """<title>Ferries</title><main><h1>Ferries</h1>
<p>The morning ferry to Lindholm leaves from the north pier and carries forty bicycles.</p></main><script>
setTimeout(() => history.pushState({}, "", "/app/trams"), 1500);
setTimeout(() => {
  document.title = "Trams";
  document.querySelector("main").innerHTML =
    "<h1>Trams</h1><p>A night tram ticket in Ostvale costs eleven crowns and lasts ninety minutes.</p>";
}, 3000);
</script>"""


def stored_text(profile, url):
    try:
        with Memory(profile, read_only=True) as memory:
            page = memory.get(url)
    except ClewError:  # the window has not created the profile yet
        return ""
    return page.text if page else ""


def test_pages_read_in_the_window_answer_questions_in_the_terminal(spawn_clew, run_clew, site, profile):
    static, late, app = site.add("/static", STATIC), site.add("/late", LATE), site.add("/app/ferries", APP)
    trams = site.url("/app/trams")
    expected = {
        "When was the Skarvik lighthouse built?": (static, "The Skarvik lighthouse", "1871"),
        "How often should a rye starter be fed?": (late, "Rye starter notes", "twelve hours"),
        "How much does a night tram ticket cost in Ostvale?": (trams, "Trams", "eleven crowns"),
    }
    clew = spawn_clew(static, late, app)
    wait_until(lambda: all(fact in stored_text(profile, url) for url, _, fact in expected.values()))
    clew.quit()

    for question, (url, title, fact) in expected.items():
        reply = json.loads(run_clew("ask", question, "--json").stdout)
        assert fact in reply["answer"]
        assert (reply["citations"][0]["url"], reply["citations"][0]["title"]) == (url, title)
    assert "ferry" not in stored_text(profile, trams)
    assert "tram" not in stored_text(profile, app)
    assert "Loading" not in stored_text(profile, late)
    assert json.loads(run_clew("ask", "Who painted the Sistine Chapel?", "--json").stdout)["citations"] == []
    assert "127.0.0.1" not in clew.errors
    assert [path for path in (profile, *profile.rglob("*")) if path.stat().st_mode & 0o077] == []


def test_forgetting_in_the_terminal_leaves_no_trace_in_the_whole_profile(spawn_clew, run_clew, site, profile):
    def holders():
        files = (path for path in profile.rglob("*") if path.is_file())
        return {
            path.relative_to(profile).parts[0] for path in files if b"skarvik" in path.read_bytes().lower()
        }

    url = site.add("/skarvik", STATIC, headers={"Cache-Control": "max-age=3600"})
    clew = spawn_clew(url)
    wait_until(lambda: stored_text(profile, url))
    clew.quit()
    assert holders() >= {"engine", "memory.sqlite3", "session.json"}
    run_clew("forget", url)
    assert holders() == set()


@pytest.mark.parametrize("how", ["interrupt", "kill"])
def test_a_remembered_page_survives_the_end_of_the_process(spawn_clew, site, profile, how):
    url = site.add("/static", STATIC)
    clew = spawn_clew(url)
    wait_until(lambda: stored_text(profile, url))
    if how == "kill":
        clew.kill()
    else:
        clew.quit(signal.SIGINT)
    with Memory(profile) as memory:
        assert memory.search("Ingrid Holm")[0].url == url
        assert memory.integrity_problems() == []
