from PySide6.QtCore import Qt, QUrl
from PySide6.QtTest import QTest

from tests.support.browsing import not_remembering, script, shows, titled, type_address  # noqa: F401


def press(window, key):
    QTest.keyClick(window.address.field, key)


def rows(window):
    return window.address.suggestions.list.rows


def test_an_address_loads_and_other_text_is_searched(clew, site):
    window, tab = clew.window, clew.window.current_tab()
    clew.services.settings.update(
        "browsing", search_engine="custom", custom_search=titled(site, "results") + "?q=%s"
    )
    type_address(window, titled(site, "typed").removeprefix("http://"))
    press(window, Qt.Key.Key_Return)
    shows(clew, tab, "typed")
    type_address(window, "c++ & wool")
    press(window, Qt.Key.Key_Return)
    shows(clew, tab, "results")
    assert script(clew, tab, "new URLSearchParams(location.search).get('q')") == "c++ & wool"


def test_suggestions_cover_tabs_bookmarks_history_page_text_and_asking(clew, site):
    def fill(memory):
        memory.history.record("https://history.test/", "Merino sheep", 1e9)
        memory.bookmarks.add("https://bookmark.test/", "Merino socks")
        memory.add(
            url="https://text.test/", title="Fibres", text="The finest merino is under twelve microns."
        )

    window, filled, asked = clew.window, [], []
    clew.services.memory.run(fill, done=filled.append)
    open_tab = clew.visit(titled(site, "merino-care"), background=True)
    clew.wait(lambda: filled)
    window.ask_requested.connect(asked.append)

    type_address(window, "merino")
    assert [row.hint for row in rows(window)] == ["Search DuckDuckGo", "Switch to tab", "Ask Clew"]
    clew.wait(lambda: {"Merino sheep", "Merino socks", "Fibres"} <= {row.title for row in rows(window)})
    assert "twelve microns" in next(row.detail for row in rows(window) if row.title == "Fibres")
    press(window, Qt.Key.Key_Down)
    press(window, Qt.Key.Key_Return)
    assert window.current_tab() is open_tab

    type_address(window, "how fine is merino")
    press(window, Qt.Key.Key_Up)
    press(window, Qt.Key.Key_Return)
    assert asked == ["how fine is merino"]


def test_a_known_site_is_completed_and_backspace_takes_the_completion_away(clew):
    window, field, filled = clew.window, clew.window.address.field, []
    clew.services.memory.run(
        lambda m: m.history.record("https://www.weaving.test/a", "Looms", 1e9), done=filled.append
    )
    clew.wait(lambda: filled)
    type_address(window, "wea")
    clew.wait(lambda: field.text() == "weaving.test")
    assert rows(window)[0].address == "https://www.weaving.test/"
    QTest.keyClicks(field, "v")
    assert (field.text(), field.selectedText()) == ("weaving.test", "ing.test")
    press(window, Qt.Key.Key_Backspace)
    assert field.text() == "weav" and rows(window)[0].hint == "Search DuckDuckGo"


def test_typing_survives_navigation_and_a_change_of_tab(clew, site):
    window, field = clew.window, clew.window.address.field
    tab = clew.visit(titled(site, "restless"))
    window.activateWindow()
    type_address(window, "half a thought")
    clew.wait(field.hasFocus)
    script(clew, tab, "history.pushState(0, '', '/moved')")
    clew.wait(lambda: tab.url() == QUrl(site.url("/moved")))
    window.show_tab(window.tabs()[0])
    window.show_tab(tab)
    assert field.text() == "half a thought"
    press(window, Qt.Key.Key_Escape)
    assert field.text() == site.url("/moved")
