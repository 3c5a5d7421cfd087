import json

from tests.support.model_servers import OpenAIServer, Refusal
from tests.support.slanted import faithful, slanted_page


def test_standard_input_with_changes_marked(run_clew):
    result = run_clew("sanitize", "-", "--changes", input="The senator slammed the bill.\x1b[2J")
    assert result.stdout.startswith("The senator [-slammed-]{+criticized+} the bill.")
    assert "\x1b" not in result.stdout


def test_an_address_as_json_and_a_key_alone_sends_nothing(run_clew, site):
    with OpenAIServer() as server:
        url = site.add("/budget", slanted_page())
        result = json.loads(run_clew("sanitize", url, "--json", env=server.environment()).stdout)
    assert server.paths == []
    assert result["text"].startswith("# Mayor Criticizes Critics Over Budget\n")
    assert "[the budget office](https://example.org/budget)" in result["text"]
    assert sum(result["counts"].values()) == len(result["findings"]) > 10


def test_a_chosen_model_rewrites_and_its_fault_is_one_line(run_clew, tmp_path):
    page = tmp_path / "budget.html"
    page.write_text(slanted_page(), encoding="utf-8")
    with OpenAIServer() as server:
        server.respond = faithful
        arguments = ("sanitize", page, "--provider", "openai")
        assert "rebuked council" in run_clew(*arguments, env=server.environment()).stdout
        server.queue(Refusal("bad_key"))
        failed = run_clew(*arguments, env=server.environment(), check=False)
    assert failed.returncode == 1 and failed.stderr.count("\n") == 1 and "API key" in failed.stderr


def test_another_language_points_to_a_model(run_clew):
    text = "El senado rechazó el plan de la alcaldesa por siete votos."
    result = run_clew("sanitize", "-", input=text)
    assert result.stdout == text + "\n"
    assert "English only" in result.stderr and "model" in result.stderr


def test_a_page_with_no_article_says_so(run_clew):
    result = run_clew("sanitize", "-", input="<html><button>Go</button><input>", check=False)
    assert result.returncode == 1 and "no article" in result.stderr
