-- Pages, their versions and passages, and the indexes that search reads. Times are Unix seconds.

CREATE TABLE meta (key TEXT PRIMARY KEY, value) WITHOUT ROWID;

CREATE TABLE pages (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    url TEXT NOT NULL UNIQUE,
    site TEXT NOT NULL,
    title TEXT NOT NULL,
    summary TEXT NOT NULL DEFAULT '',
    first_visit REAL NOT NULL,
    last_visit REAL NOT NULL,
    visit_count INTEGER NOT NULL,
    version INTEGER NOT NULL  -- the current one, which passages are cut from
);
CREATE INDEX pages_by_site ON pages (site);
CREATE INDEX pages_by_last_visit ON pages (last_visit);

-- Every address under which a page is known, in the form that urls.page_key gives.
-- A key that starts with '# ' is only the canonical address that the page claims.
CREATE TABLE page_keys (
    key TEXT PRIMARY KEY,
    page_id INTEGER NOT NULL REFERENCES pages (id) ON DELETE CASCADE
) WITHOUT ROWID;
CREATE INDEX page_keys_by_page ON page_keys (page_id);

CREATE TABLE versions (
    id INTEGER PRIMARY KEY,
    page_id INTEGER NOT NULL REFERENCES pages (id) ON DELETE CASCADE,
    number INTEGER NOT NULL,
    captured_at REAL NOT NULL,
    pinned INTEGER NOT NULL DEFAULT 0,  -- cited, so newer versions do not push it out
    title TEXT NOT NULL,
    text TEXT NOT NULL,
    UNIQUE (page_id, number)
);

CREATE TABLE visits (
    id INTEGER PRIMARY KEY,
    page_id INTEGER NOT NULL REFERENCES pages (id) ON DELETE CASCADE,
    at REAL NOT NULL,
    version INTEGER,  -- the text that this visit saw
    token TEXT  -- shared by all captures of one visit
);
CREATE INDEX visits_by_page ON visits (page_id, at);
CREATE INDEX visits_by_time ON visits (at, page_id);

CREATE TABLE links (
    from_page INTEGER NOT NULL REFERENCES pages (id) ON DELETE CASCADE,
    to_page INTEGER NOT NULL REFERENCES pages (id) ON DELETE CASCADE,
    at REAL NOT NULL,
    PRIMARY KEY (from_page, to_page)
) WITHOUT ROWID;
CREATE INDEX links_by_target ON links (to_page);

CREATE TABLE passages (
    id INTEGER PRIMARY KEY,  -- page_id * 16384 + position, so that a posting names its page
    page_id INTEGER NOT NULL REFERENCES pages (id) ON DELETE CASCADE,
    start INTEGER NOT NULL,  -- in characters of the current version's text
    length INTEGER NOT NULL,
    terms TEXT NOT NULL  -- see passages.py
);
CREATE INDEX passages_by_page ON passages (page_id);

CREATE VIRTUAL TABLE passage_index USING fts5 (
    terms, content = passages, content_rowid = id, detail = none, columnsize = 0,
    tokenize = "ascii tokenchars '_+#@=^~'"
);
CREATE TRIGGER passage_added AFTER INSERT ON passages BEGIN
    INSERT INTO passage_index (rowid, terms) VALUES (new.id, new.terms);
END;
CREATE TRIGGER passage_removed AFTER DELETE ON passages BEGIN
    INSERT INTO passage_index (passage_index, rowid, terms) VALUES ('delete', old.id, old.terms);
END;

-- All vectors come from the one model that meta names under 'embedding_model'.
CREATE TABLE passage_vectors (
    id INTEGER PRIMARY KEY REFERENCES passages (id) ON DELETE CASCADE,
    vector BLOB NOT NULL  -- int8, scaled to fill the range
);
CREATE TABLE page_vectors (
    page_id INTEGER PRIMARY KEY REFERENCES pages (id) ON DELETE CASCADE,
    vector BLOB NOT NULL  -- float32, of unit length
);
-- The sign bits of a page's passage vectors. Ids only grow, so a reader can load just the new rows.
CREATE TABLE vector_signs (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    page_id INTEGER NOT NULL UNIQUE REFERENCES pages (id) ON DELETE CASCADE,
    signs BLOB NOT NULL
);

-- Pages that await their summary, keywords and vectors.
CREATE TABLE pending_pages (
    page_id INTEGER PRIMARY KEY REFERENCES pages (id) ON DELETE CASCADE,
    revision INTEGER NOT NULL DEFAULT 0,  -- grows when the text changes meanwhile
    described INTEGER NOT NULL DEFAULT 0,  -- 1: all is done that can be without a model
    attempts INTEGER NOT NULL DEFAULT 0
);
CREATE INDEX pending_in_order ON pending_pages (described, page_id);

-- Recent requests to forget, kept so that a capture still on its way is refused.
CREATE TABLE tombstones (
    id INTEGER PRIMARY KEY,
    made_at REAL NOT NULL,
    digest INTEGER,  -- 24 bits of a hash of the page key or site: too few to name it. NULL: any page
    since REAL,
    until REAL
);
