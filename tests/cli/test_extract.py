import json

from tests.support.pages import SENTENCES, paragraphs


def test_standard_input_and_formats(run_clew):
    html = f"<h1>Pier</h1>{paragraphs(9)}<p>\x9b2J</p>"
    content = run_clew("extract", "-", "--max-tokens", 60, input=html).stdout
    assert content.startswith("# Pier") and content.endswith("[Content truncated]\n")
    text = run_clew("extract", "-", "--format", "text", input=html).stdout
    assert text.startswith(f"Pier\n\n{SENTENCES[0]}") and "\x9b" not in text


def test_many_files_come_in_order_and_a_bad_one_stops_nothing(run_clew, tmp_path):
    files = [tmp_path / f"{n}.html" for n in range(17)]
    for n, file in enumerate(files[1:]):
        file.write_text(f"<p>Page {n}.</p>", encoding="utf-8")
    result = run_clew("extract", "--json", *files, check=False)
    assert [json.loads(line)["text"] for line in result.stdout.splitlines()] == [
        f"Page {n}." for n in range(16)
    ]
    assert result.returncode == 1
    assert result.stderr.count("\n") == 1 and "no file" in result.stderr


def test_a_missing_page_is_one_line(run_clew, site):
    result = run_clew("extract", site.url("/gone"), check=False)
    assert (result.returncode, result.stdout) == (1, "")
    assert "404" in result.stderr and result.stderr.count("\n") == 1


def test_render_runs_the_pages_scripts(run_clew, site):
    url = site.add("/", "<body><script>document.body.innerHTML = '<p>Drawn by a script.</p>'</script>")
    assert run_clew("extract", "--render", url).stdout == "Drawn by a script.\n"
