import pytest

from browser.extract import extract
from tests.support.pages import SENTENCES, in_site, links, paragraphs

LOG_IN = '<form><input name="user"><input type="password"><button>Go</button></form>'
INBOX = "".join(
    f"<tr><td><input type=checkbox><td>Ann {n}<td><a href=/m/{n}>Lunch on Friday?</a><td>10:{n}"
    for n in range(20)
)
CARDS = "".join(f"<div class=card><h3>Sales {n}</h3><p>${n},204</p></div>" for n in range(4))
FORM = "<h1>Profile</h1><p>Tell us about yourself.</p><form>" + "<label>Name <input></label>" * 4 + "</form>"


@pytest.mark.parametrize(
    ("html", "kind"),
    [
        (f"<main><table>{INBOX}</table></main>", "app"),
        (f"<main><h1>Dashboard</h1>{CARDS}<button>Export</button></main>", "app"),
        (in_site(f"<h1>Dashboard</h1>{CARDS}"), "app"),
        (f"<main>{FORM}</main>", "app"),
        ("<table>" + f"<tr><td>Ann<td>{SENTENCES[0]} {SENTENCES[1]}<td><button>Archive</button>" * 40, "app"),
        (links("Story", 40), "app"),
        (in_site(f"<article>{paragraphs(1)}</article>", header=LOG_IN), "article"),
        (f"<div>{paragraphs(8)}</div>{FORM}", "article"),
        ("<h1>Fog</h1><p>The fog comes<br>over the hill<br>and stays</p>", "article"),
        ("<p>Hello.</p>", "article"),
    ],
)
def test_routing(html, kind):
    assert extract(html).kind == kind


def test_a_mode_can_be_forced():
    assert extract(f"<main>{FORM}</main>", mode="article").content.startswith("# Profile")
    assert extract(paragraphs(9), mode="app").content.startswith("<p>The harbour")


def test_the_walker_keeps_structure_and_controls_but_no_values():
    page = extract(
        """<div class=a><div>
        <nav aria-label="Main"><a href=/in onclick="x()">In   <span>box</span></a></nav></div>
        <script>x()</script><svg><text>icon</text></svg><p></p><div role=alert>1 &lt; 2</div>
        <input type=hidden value=secret><input type=text placeholder='Say "hi"' value=secret>
        <textarea>secret</textarea><input type=submit value=Send><pre>a\n   b</pre></div>""",
        "https://example.com/",
        mode="app",
    )
    assert page.content.split("\n") == [
        '<nav aria-label="Main"><a href="https://example.com/in">In box</a></nav>',
        '<div role="alert">1 &lt; 2</div>',
        '<input type="text" placeholder="Say &quot;hi&quot;"> <textarea></textarea>'
        '<button type="submit">Send</button>',
        "<pre>a",
        "   b</pre>",
    ]


@pytest.mark.parametrize(
    ("html", "sensitive"),
    [
        (LOG_IN, "sign-in"),
        (in_site(f"<h1>Welcome back</h1>{LOG_IN}"), "sign-in"),
        ("<title>Sign in</title><form><input type=email><button>Next</button></form>", "sign-in"),
        ('<p>Enter the code.</p><input autocomplete="one-time-code">', "sign-in"),
        (in_site('<h1>Checkout</h1><input autocomplete="cc-number">'), "payment"),
        ("<h1>Pay</h1><label>Card number <input name=n></label>", "payment"),
        ('<h1>Pay</h1><iframe title="Secure card payment input frame"></iframe>', "payment"),
        (in_site(f"<article>{paragraphs(1)}</article>", header=LOG_IN), None),
        (f"<div>{LOG_IN}</div><div>{paragraphs(5)}</div>", None),
        (f"<title>How to log in</title><h1>How to log in</h1>{paragraphs(5)}<input type=email>", None),
        (f"<main>{FORM}</main>", None),
    ],
)
def test_sign_in_and_payment_pages(html, sensitive):
    assert extract(html).metadata["sensitive"] == sensitive


def test_a_story_in_a_misleadingly_named_box_is_an_article():
    story = f'<div class="above-footer"><h1>The north pier</h1>{paragraphs(4)}<button>Share</button></div>'
    assert extract(in_site(story)).kind == "article"


def test_long_menus_leave_room_for_the_app():
    page = extract(f"<nav>{links('Folder', 300)}</nav><main>{FORM}</main>", mode="app", max_tokens=400)
    assert page.truncated
    assert "Folder 0" in page.content and "<h1>Profile</h1>" in page.content
