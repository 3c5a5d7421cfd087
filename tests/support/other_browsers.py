"""Profiles as Chromium, Firefox and Safari write them, left open as by a running browser."""

import json
import plistlib
import sqlite3

NOON = 1_750_000_000
TYPED_PAGE = 0x3000_0001


def chromium_time(seconds):
    return int((seconds + 11_644_473_600) * 1_000_000)


def chromium_profile(folder, visits, bar=(), other=(), bookmarks_file="Bookmarks"):
    """`visits` are (url, title, time[, transition]); bookmarks are (name, url or children)."""
    folder.mkdir(parents=True)
    sql = sqlite3.connect(folder / "History")
    sql.executescript(
        """PRAGMA locking_mode = EXCLUSIVE;
        CREATE TABLE urls (id INTEGER PRIMARY KEY, url LONGVARCHAR UNIQUE, title LONGVARCHAR,
            visit_count INTEGER DEFAULT 0, last_visit_time INTEGER, hidden INTEGER DEFAULT 0);
        CREATE TABLE visits (id INTEGER PRIMARY KEY, url INTEGER, visit_time INTEGER, transition INTEGER);"""
    )
    for url, title, at, *transition in visits:
        sql.execute(
            "INSERT OR IGNORE INTO urls (url, title, last_visit_time) VALUES (?, ?, ?)",
            (url, title, chromium_time(at)),
        )
        sql.execute(
            "INSERT INTO visits (url, visit_time, transition) SELECT id, ?, ? FROM urls WHERE url = ?",
            (chromium_time(at), transition[0] if transition else TYPED_PAGE, url),
        )
    sql.commit()

    def node(name, content):
        fields = {"name": name, "date_added": str(chromium_time(NOON))}
        if isinstance(content, str):
            return {**fields, "type": "url", "url": content}
        return {**fields, "type": "folder", "children": [node(*child) for child in content]}

    roots = {"bookmark_bar": node("Bar", bar), "other": node("Other", other), "synced": node("Mobile", [])}
    (folder / bookmarks_file).write_text(json.dumps({"roots": roots, "version": 1}), encoding="utf-8")
    return sql


def firefox_profile(folder):
    """All its rows are still in the write-ahead log."""
    folder.mkdir(parents=True)
    sql = sqlite3.connect(folder / "places.sqlite")
    at = NOON * 1_000_000
    sql.executescript(
        f"""PRAGMA locking_mode = EXCLUSIVE; PRAGMA journal_mode = WAL; PRAGMA wal_autocheckpoint = 0;
        CREATE TABLE moz_places (id INTEGER PRIMARY KEY, url, title, hidden, last_visit_date, guid);
        CREATE TABLE moz_historyvisits (id INTEGER PRIMARY KEY, place_id, visit_date, visit_type);
        CREATE TABLE moz_bookmarks (id INTEGER PRIMARY KEY,
            type, fk, parent, position, title, dateAdded, guid);
        INSERT INTO moz_places (id, url, title, hidden, last_visit_date) VALUES
            (1, 'https://tides.example/', 'Tide tables', 0, {at}),
            (2, 'https://ads.example/frame', NULL, 1, {at}),
            (3, 'place:sort=8', NULL, 0, NULL),
            (4, 'https://knots.example/', NULL, 0, NULL);
        INSERT INTO moz_historyvisits (place_id, visit_date, visit_type) VALUES
            (1, {at - 60_000_000}, 2), (1, {at}, 1), (2, {at}, 8);
        INSERT INTO moz_bookmarks VALUES
            (1, 2, NULL, 0, 0, '', 0, 'root________'), (2, 2, NULL, 1, 0, 'menu', 0, 'menu________'),
            (3, 2, NULL, 1, 1, 'toolbar', 0, 'toolbar_____'), (4, 2, NULL, 1, 2, 'tags', 0, 'tags________'),
            (5, 1, 1, 3, 2, 'Tides', {at}, 'a'), (6, 1, 3, 3, 0, 'Most visited', {at}, 'b'),
            (7, 3, NULL, 3, 1, NULL, {at}, 'c'), (8, 1, 4, 2, 0, 'Knots', {at}, 'd'),
            (9, 2, NULL, 4, 0, 'sailing', {at}, 'e'), (10, 1, 1, 9, 0, NULL, {at}, 'f');"""
    )
    return sql


def safari_profile(folder):
    folder.mkdir(parents=True)
    sql = sqlite3.connect(folder / "History.db")
    at = NOON - 978_307_200
    sql.executescript(
        f"""PRAGMA journal_mode = WAL; PRAGMA wal_autocheckpoint = 0;
        CREATE TABLE history_items (id INTEGER PRIMARY KEY, url, visit_count);
        CREATE TABLE history_visits (id INTEGER PRIMARY KEY, history_item, visit_time REAL, title,
            redirect_destination);
        INSERT INTO history_items VALUES (1, 'https://tides.example/', 1), (2, 'http://short.example/t', 1);
        INSERT INTO history_visits VALUES (1, 1, {at}, 'Tide tables', NULL), (2, 2, {at}, NULL, 1);"""
    )

    def leaf(title, url):
        return {"WebBookmarkType": "WebBookmarkTypeLeaf", "URLString": url, "URIDictionary": {"title": title}}

    children = [
        {"WebBookmarkType": "WebBookmarkTypeProxy", "Title": "History"},
        {"Title": "BookmarksBar", "Children": [leaf("Tides", "https://tides.example/")]},
        {"Title": "com.apple.ReadingList", "Children": [leaf("Knots", "https://knots.example/")]},
    ]
    root = {"WebBookmarkType": "WebBookmarkTypeList", "Children": children}
    (folder / "Bookmarks.plist").write_bytes(plistlib.dumps(root, fmt=plistlib.FMT_BINARY))
    return sql


def outline(nodes):
    """Clew's bookmarks in the form that `chromium_profile` takes."""
    return [(node.title, node.url or outline(node.children)) for node in nodes]
