import time

from PySide6.QtCore import QUrl

from browser.memory import Memory
from browser.settings import SettingsStore
from tests.support.library import OwnPage
from tests.support.site import article


def test_the_first_run_holds_downloads_back_until_its_switches_were_seen(clew, evaluate, profile):
    page = OwnPage(clew, evaluate, "newtab")
    page.click("#lists")
    page.click("#model")
    clew.wait(lambda: not SettingsStore(profile).current.memory.download_model)
    saved = SettingsStore(profile).current
    assert not saved.blocking.download_lists and not saved.privacy.welcomed
    assert len(page.texts(".welcome li")) == 3
    page.click("#done")
    page.expect(".welcome", [])
    assert SettingsStore(profile).current.privacy.welcomed


def test_leaving_the_first_run_page_by_its_search_box_ends_the_welcome(clew, evaluate, site):
    url = site.add("/a", article("Arrived"))
    page = OwnPage(clew, evaluate, "newtab")
    page.fill("#query", url.removeprefix("http://"))
    page.press_enter("#query")
    clew.wait(lambda: page.tab.title() == "Arrived")
    assert clew.services.settings.current.privacy.welcomed


def test_sites_and_tasks_are_offered_but_not_in_a_private_window(start_clew, evaluate, profile, site):
    urls = [site.add(f"/{n}", article(f"Rye {n}")) for n in range(2)]
    with Memory(profile) as memory, memory.db.write() as sql:
        sql.execute("INSERT INTO tasks (id, name) VALUES (1, '<b>Baking</b>')")
        for url in urls:
            memory.history.record(url, "Rye", time.time())
            page_id = memory.add(url, "Rye", "Feed the rye starter.").id
            sql.execute("INSERT INTO task_pages (page_id, task_id) VALUES (?, 1)", (page_id,))
    clew = start_clew("about:blank")
    page = OwnPage(clew, evaluate, "newtab")
    page.expect(".site .ellipsis, .task h3", ["127.0.0.1", "<b>Baking</b>"])
    page.click(".resume")
    clew.wait(lambda: {tab.url() for tab in clew.window.tabs()} >= set(map(QUrl, urls)))

    private = OwnPage(clew, evaluate, "newtab", clew.browser.open_window(private=True))
    private.expect("h2, .site", ["This window is private"])
