import json

from tests.support.subjects import APOLLO, REACT, addresses, open_memory, read


def test_tasks_are_listed_and_renamed(profile, run_clew):
    assert "No tasks yet" in run_clew("tasks").stdout
    with open_memory(profile) as memory:
        read(memory, *REACT, *APOLLO)
    active, other = json.loads(run_clew("tasks", "--json").stdout)
    assert (set(active["urls"]), active["active"], other["active"]) == (addresses(APOLLO), True, False)
    listing = run_clew("tasks", "--rename", other["id"], "Front end").stdout
    assert f"[{other['id']}] Front end (5 pages)" in listing
    refused = run_clew("tasks", "--rename", 99, "Nothing", check=False)
    assert refused.returncode == 1
    assert "no task 99" in refused.stderr


def test_an_export_imports_into_another_profile(profile, run_clew, tmp_path):
    with open_memory(profile) as memory:
        read(memory, *APOLLO)
    archive = tmp_path / "memory.jsonl"
    assert "Exported 3 pages" in run_clew("export", archive).stdout
    assert run_clew("export").stdout == archive.read_text(encoding="utf-8")
    with open_memory(tmp_path / "other") as other:
        run_clew("import", archive, "--profile", other.profile)
        assert {page.url for page in other.recent()} == addresses(APOLLO)
