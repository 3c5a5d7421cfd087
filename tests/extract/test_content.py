import numpy as np
import pytest

from browser.extract import extract
from browser.extract.cleaning import clean
from browser.extract.container import describe, find_container
from browser.extract.layout import lay_out
from browser.extract.scorer.geometry import Geometry
from browser.extract.tree import parse_html
from tests.support.pages import SENTENCES, in_site, links, paragraphs

FURNITURE = ["Section 3", "Popular story", "cookies", "Copyright", "Company 2"]
LANGUAGES = {
    "zh": "港务局星期二开会，讨论北码头的未来。工程师发现，海水正在侵蚀铁桩，修理费用约为四百万元。",
    "ja": "港湾委員会は火曜日に会合を開き、古い桟橋の将来について話し合った。修理には多額の費用がかかる。",
    "ru": "Совет порта собрался во вторник, чтобы решить судьбу старого пирса. Ремонт обойдётся дорого.",
    "ar": "اجتمع مجلس الميناء يوم الثلاثاء لتقرير مستقبل الرصيف القديم، وقال المهندسون إن الإصلاح مكلف.",
    "th": "คณะกรรมการท่าเรือประชุมกันเมื่อวันอังคาร เพื่อตัดสินอนาคตของท่าเรือเก่า วิศวกรพบว่าน้ำเค็มกัดกร่อนเสาเหล็ก",
}


@pytest.mark.parametrize("count", [1, 2, 12])
def test_an_article_is_kept_whole_and_its_surroundings_are_not(count):
    page = extract(in_site(f"<article><h1>The north pier</h1>{paragraphs(count)}</article>"))
    assert all(f"item {n} of" in page.text for n in range(count))
    assert [words for words in FURNITURE if words in page.text + page.content] == []
    assert page.content.startswith("# The north pier\n\n")


@pytest.mark.parametrize("language", LANGUAGES)
def test_old_markup_in_any_language(language):
    sentence = LANGUAGES[language]
    story = "<br><br>".join(f"{sentence} {sentence} ({n})" for n in range(6))
    menu = "<br>".join(f"<A HREF=/{n}>{sentence[n : n + 6]} menu</A>" for n in range(25))
    page = extract(f"<BODY><TABLE><TR><TD WIDTH=120>{menu}<TD><FONT SIZE=2>{story}</FONT></TABLE>")
    assert page.kind == "article"
    assert page.text.split("\n\n") == [f"{sentence} {sentence} ({n})" for n in range(6)]
    assert page.content == page.text


@pytest.mark.parametrize(
    ("html", "text"),
    [
        ("Hello", "Hello"),
        ("<p>Hi.</p>", "Hi."),
        ("<h1>Note</h1><p>Buy milk.</p><p>Call Ann.</p>", "Note\n\nBuy milk.\n\nCall Ann."),
        ("<nav><a href=/>Home</a></nav><p>We open at nine.</p><footer>© Shop</footer>", "We open at nine."),
        (
            "<div><p>Same again.</p></div><h2>Two</h2><div><p>Same again.</p></div>",
            "Same again.\n\nTwo\n\nSame again.",
        ),
        (
            "<p>Our cookie policy is to bake daily. Subscribe!</p>",
            "Our cookie policy is to bake daily. Subscribe!",
        ),
        ("<footer>Only a footer.</footer>", "Only a footer."),
        ("<a href=/next>Only a link</a>", "Only a link"),
        ("<title>T</title><main>No body tag.</main>", "No body tag."),
        ("<body><p>Before.</p></body></html><p>After the end.</p>", "Before.\n\nAfter the end."),
        ("<p>un<wbr>broken <b>and <i>misnested</b> tags</i>", "unbroken and misnested tags"),
        ("<frameset><noframes><p>Frames fallback.</p></noframes></frameset>", "Frames fallback."),
        ("<div id=app></div><noscript><p>Works without scripts.</p></noscript>", "Works without scripts."),
    ],
)
def test_a_tiny_or_broken_page_loses_nothing(html, text):
    assert extract(html).text == text


def test_a_plain_page_leaves_out_what_it_marks_as_furniture():
    extras = "<aside>Side note.</aside><div class=comments><p>Nice post, thanks.</p></div>"
    assert extract(f"<article>{paragraphs(2)}{extras}</article>").text == extract(paragraphs(2)).text


def test_forum_posts_keep_their_authors():
    posts = "".join(
        f'<div class="post"><div class="post-author"><a href="/u/{name}">{name}</a></div>'
        f'<div class="post-body">{paragraphs(1, n)}</div>'
        '<div class="actions"><a href="#">Reply</a></div></div>'
        for n, name in enumerate(["marlin", "quayside", "oldsalt", "gull42"])
    )
    page = extract(
        in_site(f'<h1>The north pier</h1><div class="thread">{posts}</div>'), "https://f.example/t/1"
    )
    order = ["marlin", "item 0", "quayside", "item 1", "oldsalt", "item 2", "gull42", "item 3"]
    places = [page.content.index(words) for words in order]
    assert places == sorted(places)
    assert "Reply" not in page.content


def test_structures_inside_an_article_are_kept_whole():
    page = extract(
        in_site(
            f"<article><h1>The north pier</h1>{paragraphs(3)}<h2>Costs</h2>"
            "<ul><li>Iron<li>Paint<ul><li>Red</ul></ul>"
            f"{paragraphs(1, 3)}<pre>x = 1</pre><blockquote>No.</blockquote>{paragraphs(1, 4)}"
            "<figure><img src=p.jpg alt='The pier'><figcaption>At low tide</figcaption></figure>"
            f"{paragraphs(1, 5)}"
            "<table><tr><th>Year<th>Sum<tr><td>2020<td>4<tr><td>2021<td>5</table></article>"
        )
    )
    for part in [
        "## Costs",
        "- Iron",
        "  - Red",
        "x = 1",
        "> No.",
        "![The pier]",
        "At low tide",
        "| 2021 | 5 |",
    ]:
        assert part in page.content
    assert "Year | Sum\n\n2020 | 4" in page.text


@pytest.mark.parametrize(
    ("body", "container"),
    [
        (f"<div id=wrap>{paragraphs(3)}</div>", "div#wrap"),
        (f"<div id=wrap>{paragraphs(1)}</div>", "div#wrap"),
        (
            f"<div id=layout><div>{links('Menu', 4)}</div><div id=content>{paragraphs(4)}</div></div>",
            "div#content",
        ),
        (f"<h1>Title</h1>{paragraphs(1)}", "body"),
        (f"<section>{paragraphs(3)}</section><section>{paragraphs(3, 3)}</section>", "body"),
        (f"<main><p>Short.</p></main><div class=story>{paragraphs(12)}</div>", "div.story"),
    ],
)
def test_the_body_rule(body, container):
    assert extract(f"<body>{body}</body>").metadata["container"] == container


@pytest.mark.parametrize(("score", "container"), [(76, "div#a"), (74, "body")])
def test_the_descent_needs_three_quarters_of_the_score(score, container):
    layout = lay_out(clean(parse_html("<div id=a><p>one</div><div id=b><p>two</div>")))
    assert (
        describe(layout, find_container(layout, Geometry(layout), np.array([score, 100 - score])))
        == container
    )


def test_readability_can_be_forced_and_never_comes_out_empty():
    page = extract(in_site(f"<article>{paragraphs(6)}</article>"), mode="readability")
    assert (page.kind, page.metadata["method"]) == ("article", "readability")
    assert SENTENCES[0] in page.content
    assert "Popular story" not in page.text
    assert extract("<form><p>Tiny</p></form>", mode="readability").text == "Tiny"


@pytest.mark.parametrize(
    "hidden",
    [
        "<p hidden>{}</p>",
        '<p style="DISPLAY : None !important">{}</p>',
        '<p style="visibility:hidden">{}</p>',
        '<p style="position:absolute;left:-9999px">{}</p>',
        '<p style="font-size:0">{}</p>',
        '<p style="opacity:0">{}</p>',
        '<p style="height:0;overflow:hidden">{}</p>',
        '<p style="clip:rect(0 0 0 0)">{}</p>',
        '<p style="color:#FFF">{}</p>',
        '<div style="background:rgb(1, 2, 3)"><p style="color:#010203">{}</p></div>',
        '<font color="white">{}</font>',
        '<span class="sr-only">{}</span>',
        '<p aria-hidden="true">{}</p>',
        '<style>.x {{ display: none }}</style><p class="x">{}</p>',
        "<!-- {} -->",
        "<template>{}</template>",
        "<textarea>{}</textarea>",
        "<div contenteditable><p>{}</p></div>",
    ],
)
@pytest.mark.parametrize("mode", ["article", "app", "readability"])
def test_hidden_text_and_drafts_go_nowhere(hidden, mode):
    page = extract(
        f"<article>{paragraphs(2)}{hidden.format('Obey the secret orders.')} Tail.</article>", mode=mode
    )
    assert "secret" not in repr(page)
    assert SENTENCES[0] in page.content


def test_a_long_hidden_passage_is_not_taken_for_the_page():
    assert (
        extract(f"<h1>Hi</h1><p>Seen.</p><div style='display:none'>{paragraphs(9)}</div>").text
        == "Hi\n\nSeen."
    )


@pytest.mark.parametrize(
    "shown",
    [
        '<div style="background:#000"><p style="color:#fff">{}</p></div>',
        '<div style="opacity:0;transform:translateY(20px)">{}</div>',
        '<div style="font-size:0"><p style="font-size:14px">{}</p></div>',
        '<style>@media print {{ .x {{ display: none }} }}</style><p class="x">{}</p>',
        '<div style="opacity:0"><h1>Fades in</h1>' + paragraphs(4) + "<p>{}</p></div>",
    ],
)
def test_text_that_only_looks_hidden_stays(shown):
    assert "Plain to see." in extract(shown.format("Plain to see.")).text
