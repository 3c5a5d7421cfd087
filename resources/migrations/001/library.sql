-- History, bookmarks, downloads and site icons. History lists every address visited or
-- imported, whether or not its text was remembered, so it does not hang on `pages`.

CREATE TABLE history (
    id INTEGER PRIMARY KEY,
    url TEXT NOT NULL UNIQUE,
    key TEXT NOT NULL,  -- joins page_keys
    site TEXT NOT NULL,
    title TEXT NOT NULL,
    folded TEXT NOT NULL,  -- address and title without case or accents, for substring search
    visit_count INTEGER NOT NULL DEFAULT 0,
    last_visit REAL NOT NULL DEFAULT 0
);
CREATE INDEX history_by_key ON history (key);
CREATE INDEX history_by_site ON history (site);
CREATE INDEX history_by_time ON history (last_visit, folded);  -- a search reads only this

CREATE TABLE history_visits (
    history_id INTEGER NOT NULL REFERENCES history (id) ON DELETE CASCADE,
    at REAL NOT NULL,
    PRIMARY KEY (history_id, at)
) WITHOUT ROWID;
CREATE INDEX history_visits_by_time ON history_visits (at);

-- Imported addresses, and how far fetching their text has come.
CREATE TABLE text_fetches (
    url TEXT PRIMARY KEY,
    site TEXT NOT NULL,
    title TEXT NOT NULL,
    at REAL NOT NULL,
    done INTEGER NOT NULL DEFAULT 0,
    attempts INTEGER NOT NULL DEFAULT 0
);

-- A row without a url is a folder. The two rows without a parent are the fixed roots.
CREATE TABLE bookmarks (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    parent INTEGER REFERENCES bookmarks (id) ON DELETE CASCADE,
    position INTEGER NOT NULL,
    title TEXT NOT NULL,
    url TEXT,
    folded TEXT NOT NULL DEFAULT '',
    added_at REAL NOT NULL DEFAULT 0
);
CREATE INDEX bookmarks_by_parent ON bookmarks (parent, position);
CREATE INDEX bookmarks_by_url ON bookmarks (url);
INSERT INTO bookmarks (id, parent, position, title) VALUES
    (1, NULL, 0, 'Bookmarks bar'),
    (2, NULL, 1, 'Other bookmarks');

CREATE TABLE downloads (
    id TEXT PRIMARY KEY,
    url TEXT NOT NULL,
    page_url TEXT NOT NULL,  -- the page that the download started from
    path TEXT NOT NULL,
    size INTEGER NOT NULL,
    state TEXT NOT NULL,
    started_at REAL NOT NULL
);

CREATE TABLE site_icons (
    site TEXT PRIMARY KEY,
    png BLOB NOT NULL
);
