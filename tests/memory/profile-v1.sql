-- A profile as version 1 wrote it. Every later version must open it, so never edit this file.
PRAGMA journal_mode = WAL;
BEGIN;
CREATE TABLE conversations (
    id INTEGER PRIMARY KEY AUTOINCREMENT
);
CREATE TABLE turns (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    conversation_id INTEGER NOT NULL REFERENCES conversations (id) ON DELETE CASCADE,
    asked_at REAL NOT NULL,
    question TEXT NOT NULL,    -- empty once the turn is forgotten
    answer TEXT NOT NULL,      -- JSON: text, citations and notices
    workings TEXT,             -- JSON: the prompt and the model's reasoning; NULL once scrubbed
    searchable TEXT NOT NULL   -- question and answer, case-folded
);
CREATE TABLE turn_pages (
    turn_id INTEGER NOT NULL REFERENCES turns (id) ON DELETE CASCADE,
    url TEXT NOT NULL,
    PRIMARY KEY (turn_id, url)
) WITHOUT ROWID;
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
CREATE TABLE history_visits (
    history_id INTEGER NOT NULL REFERENCES history (id) ON DELETE CASCADE,
    at REAL NOT NULL,
    PRIMARY KEY (history_id, at)
) WITHOUT ROWID;
CREATE TABLE text_fetches (
    url TEXT PRIMARY KEY,
    site TEXT NOT NULL,
    title TEXT NOT NULL,
    at REAL NOT NULL,
    done INTEGER NOT NULL DEFAULT 0,
    attempts INTEGER NOT NULL DEFAULT 0
);
CREATE TABLE bookmarks (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    parent INTEGER REFERENCES bookmarks (id) ON DELETE CASCADE,
    position INTEGER NOT NULL,
    title TEXT NOT NULL,
    url TEXT,
    folded TEXT NOT NULL DEFAULT '',
    added_at REAL NOT NULL DEFAULT 0
);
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
CREATE TABLE page_keys (
    key TEXT PRIMARY KEY,
    page_id INTEGER NOT NULL REFERENCES pages (id) ON DELETE CASCADE
) WITHOUT ROWID;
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
CREATE TABLE links (
    from_page INTEGER NOT NULL REFERENCES pages (id) ON DELETE CASCADE,
    to_page INTEGER NOT NULL REFERENCES pages (id) ON DELETE CASCADE,
    at REAL NOT NULL,
    PRIMARY KEY (from_page, to_page)
) WITHOUT ROWID;
CREATE TABLE passages (
    id INTEGER PRIMARY KEY,  -- page_id * 16384 + position, so that a posting names its page
    page_id INTEGER NOT NULL REFERENCES pages (id) ON DELETE CASCADE,
    start INTEGER NOT NULL,  -- in characters of the current version's text
    length INTEGER NOT NULL,
    terms TEXT NOT NULL  -- see passages.py
);
CREATE VIRTUAL TABLE passage_index USING fts5 (
    terms, content = passages, content_rowid = id, detail = none, columnsize = 0,
    tokenize = "ascii tokenchars '_+#@=^~'"
);
CREATE TABLE passage_vectors (
    id INTEGER PRIMARY KEY REFERENCES passages (id) ON DELETE CASCADE,
    vector BLOB NOT NULL  -- int8, scaled to fill the range
);
CREATE TABLE page_vectors (
    page_id INTEGER PRIMARY KEY REFERENCES pages (id) ON DELETE CASCADE,
    vector BLOB NOT NULL  -- float32, of unit length
);
CREATE TABLE vector_signs (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    page_id INTEGER NOT NULL UNIQUE REFERENCES pages (id) ON DELETE CASCADE,
    signs BLOB NOT NULL
);
CREATE TABLE pending_pages (
    page_id INTEGER PRIMARY KEY REFERENCES pages (id) ON DELETE CASCADE,
    revision INTEGER NOT NULL DEFAULT 0,  -- grows when the text changes meanwhile
    described INTEGER NOT NULL DEFAULT 0,  -- 1: all is done that can be without a model
    attempts INTEGER NOT NULL DEFAULT 0
);
CREATE TABLE tombstones (
    id INTEGER PRIMARY KEY,
    made_at REAL NOT NULL,
    digest INTEGER,  -- 24 bits of a hash of the page key or site: too few to name it. NULL: any page
    since REAL,
    until REAL
);
CREATE TABLE page_keywords (
    page_id INTEGER NOT NULL REFERENCES pages (id) ON DELETE CASCADE,
    rank INTEGER NOT NULL,
    key TEXT NOT NULL,
    label TEXT NOT NULL,
    PRIMARY KEY (page_id, rank)
) WITHOUT ROWID;
CREATE TABLE page_subjects (
    page_id INTEGER PRIMARY KEY REFERENCES pages (id) ON DELETE CASCADE,
    words TEXT NOT NULL,
    model_reads_it INTEGER NOT NULL  -- 0: the embedding model does not know the page's language
);
CREATE TABLE tasks (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    name TEXT,
    label TEXT
);
CREATE TABLE task_pages (
    page_id INTEGER PRIMARY KEY REFERENCES pages (id) ON DELETE CASCADE,
    task_id INTEGER NOT NULL REFERENCES tasks (id) ON DELETE CASCADE,
    centrality REAL NOT NULL DEFAULT 0
);
CREATE TABLE topics_state (revision INTEGER NOT NULL, clustered INTEGER NOT NULL, active_task INTEGER);
INSERT INTO conversations VALUES (1);
INSERT INTO turns VALUES (1, 1, 1767228600.0, 'How long does a loaf bake?', '{"text": "Bake the loaf for forty minutes. [1]", "provider": "quote", "citations": [{"n": 1, "url": "https://bakery.example/loaf", "title": "A first sourdough loaf", "passage": "A sourdough loaf needs an active sourdough starter and strong flour. Bake the loaf for forty minutes.", "quote": "Bake the loaf for forty minutes.", "version": 1}], "lines": [], "notices": [], "problem": "", "unsupported": [], "sent": null}', NULL, 'how long does a loaf bake?
bake the loaf for forty minutes. [1]');
INSERT INTO turn_pages VALUES (1, 'https://bakery.example/loaf');
INSERT INTO history VALUES (1, 'https://bakery.example/starter', 'bakery.example/starter', 'bakery.example', 'Keeping a sourdough starter', 'bakery.example/starter keeping a sourdough starter', 1, 1767225600.0);
INSERT INTO history VALUES (2, 'https://bakery.example/loaf', 'bakery.example/loaf', 'bakery.example', 'A first sourdough loaf', 'bakery.example/loaf a first sourdough loaf', 1, 1767226200.0);
INSERT INTO history VALUES (3, 'https://garage.example/oil', 'garage.example/oil', 'garage.example', 'Changing engine oil', 'garage.example/oil changing engine oil', 1, 1767226800.0);
INSERT INTO history VALUES (4, 'https://garage.example/filter', 'garage.example/filter', 'garage.example', 'Engine oil filters', 'garage.example/filter engine oil filters', 1, 1767227400.0);
INSERT INTO history_visits VALUES (1, 1767225600.0);
INSERT INTO history_visits VALUES (2, 1767226200.0);
INSERT INTO history_visits VALUES (3, 1767226800.0);
INSERT INTO history_visits VALUES (4, 1767227400.0);
INSERT INTO bookmarks VALUES (1, NULL, 0, 'Bookmarks bar', NULL, '', 0.0);
INSERT INTO bookmarks VALUES (2, NULL, 1, 'Other bookmarks', NULL, '', 0.0);
INSERT INTO bookmarks VALUES (3, 1, 0, 'Recipes', NULL, ' recipes', 1.79819632599260640143e+09);
INSERT INTO bookmarks VALUES (4, 3, 0, 'A first sourdough loaf', 'https://bakery.example/loaf', 'bakery.example/loaf a first sourdough loaf', 1.79819632600037622449e+09);
INSERT INTO meta VALUES ('embedding_model', '333dc2bfb5ed1f2b');
INSERT INTO pages VALUES (1, 'https://bakery.example/starter', 'bakery.example', 'Keeping a sourdough starter', 'A sourdough starter needs flour and water every day. Mara Lindqvist feeds her sourdough starter with rye flour.', 1767139200.0, 1767225600.0, 2, 2);
INSERT INTO pages VALUES (2, 'https://bakery.example/loaf', 'bakery.example', 'A first sourdough loaf', 'A sourdough loaf needs an active sourdough starter and strong flour. Bake the loaf for forty minutes.', 1767226200.0, 1767226200.0, 1, 1);
INSERT INTO pages VALUES (3, 'https://garage.example/oil', 'garage.example', 'Changing engine oil', 'A car engine needs fresh engine oil each year. Warm the engine before you drain the oil.', 1767226800.0, 1767226800.0, 1, 1);
INSERT INTO pages VALUES (4, 'https://garage.example/filter', 'garage.example', 'Engine oil filters', 'Change the oil filter with the engine oil. A blocked oil filter starves the car engine.', 1767227400.0, 1767227400.0, 1, 1);
INSERT INTO page_keys VALUES ('bakery.example/starter', 1);
INSERT INTO page_keys VALUES ('bakery.example/loaf', 2);
INSERT INTO page_keys VALUES ('garage.example/oil', 3);
INSERT INTO page_keys VALUES ('garage.example/filter', 4);
INSERT INTO versions VALUES (1, 1, 1, 1767139200.0, 0, 'Keeping a sourdough starter', 'A sourdough starter needs flour and water every week.');
INSERT INTO versions VALUES (2, 1, 2, 1767225600.0, 0, 'Keeping a sourdough starter', 'A sourdough starter needs flour and water every day. Mara Lindqvist feeds her sourdough starter with rye flour.');
INSERT INTO versions VALUES (3, 2, 1, 1767226200.0, 1, 'A first sourdough loaf', 'A sourdough loaf needs an active sourdough starter and strong flour. Bake the loaf for forty minutes.');
INSERT INTO versions VALUES (4, 3, 1, 1767226800.0, 0, 'Changing engine oil', 'A car engine needs fresh engine oil each year. Warm the engine before you drain the oil.');
INSERT INTO versions VALUES (5, 4, 1, 1767227400.0, 0, 'Engine oil filters', 'Change the oil filter with the engine oil. A blocked oil filter starves the car engine.');
INSERT INTO visits VALUES (1, 1, 1767139200.0, 1, NULL);
INSERT INTO visits VALUES (2, 1, 1767225600.0, 2, 'visit-0');
INSERT INTO visits VALUES (3, 2, 1767226200.0, 1, 'visit-1');
INSERT INTO visits VALUES (4, 3, 1767226800.0, 1, 'visit-2');
INSERT INTO visits VALUES (5, 4, 1767227400.0, 1, 'visit-3');
INSERT INTO links VALUES (1, 2, 1767226200.0);
INSERT INTO links VALUES (3, 4, 1767227400.0);
INSERT INTO passages VALUES (16384, 1, 0, 111, 'a sourdough starter need flour and water everi day mara lindqvist feed her sourdough starter with rye flour|keep a sourdough starter bakeri|^keep ^a ^sourdough ^starter ^bakeri @mara_lindqvist =keeping_sourdough_starter');
INSERT INTO passages VALUES (32768, 2, 0, 101, 'a sourdough loaf need an activ sourdough starter and strong flour bake the loaf for forti minut|a first sourdough loaf bakeri|^a ^first ^sourdough ^loaf ^bakeri @bake =first_sourdough_loaf');
INSERT INTO passages VALUES (49152, 3, 0, 88, 'a car engin need fresh engin oil each year warm the engin befor you drain the oil|chang engin oil garag|^chang ^engin ^oil ^garag @warm =changing_engine_oil');
INSERT INTO passages VALUES (65536, 4, 0, 87, 'chang the oil filter with the engin oil a block oil filter starv the car engin|engin oil filter garag|^engin ^oil ^filter ^garag ^the @change =engine_oil_filters');
INSERT INTO passage_vectors VALUES (16384, X'007F00');
INSERT INTO passage_vectors VALUES (32768, X'007F00');
INSERT INTO passage_vectors VALUES (49152, X'7F0000');
INSERT INTO passage_vectors VALUES (65536, X'7F0000');
INSERT INTO page_vectors VALUES (1, X'000000000000803F00000000');
INSERT INTO page_vectors VALUES (2, X'000000000000803F00000000');
INSERT INTO page_vectors VALUES (3, X'0000803F0000000000000000');
INSERT INTO page_vectors VALUES (4, X'0000803F0000000000000000');
INSERT INTO vector_signs VALUES (1, 4, X'8000000000000000');
INSERT INTO vector_signs VALUES (2, 3, X'8000000000000000');
INSERT INTO vector_signs VALUES (3, 2, X'4000000000000000');
INSERT INTO vector_signs VALUES (4, 1, X'4000000000000000');
INSERT INTO page_keywords VALUES (1, 0, 'sourdough starter', 'sourdough starter');
INSERT INTO page_keywords VALUES (1, 1, 'mara lindqvist', 'Mara Lindqvist');
INSERT INTO page_keywords VALUES (1, 2, 'rye flour', 'rye flour');
INSERT INTO page_keywords VALUES (1, 3, 'flour', 'flour');
INSERT INTO page_keywords VALUES (1, 4, 'water', 'water');
INSERT INTO page_keywords VALUES (1, 5, 'sourdough', 'sourdough');
INSERT INTO page_keywords VALUES (1, 6, 'starter', 'starter');
INSERT INTO page_keywords VALUES (1, 7, 'mara', 'Mara');
INSERT INTO page_keywords VALUES (2, 0, 'sourdough loaf', 'sourdough loaf');
INSERT INTO page_keywords VALUES (2, 1, 'sourdough starter', 'sourdough starter');
INSERT INTO page_keywords VALUES (2, 2, 'loaf', 'loaf');
INSERT INTO page_keywords VALUES (2, 3, 'active sourdough starter', 'active sourdough starter');
INSERT INTO page_keywords VALUES (2, 4, 'strong flour', 'strong flour');
INSERT INTO page_keywords VALUES (2, 5, 'sourdough', 'sourdough');
INSERT INTO page_keywords VALUES (2, 6, 'starter', 'starter');
INSERT INTO page_keywords VALUES (2, 7, 'active', 'active');
INSERT INTO page_keywords VALUES (3, 0, 'engine oil', 'engine oil');
INSERT INTO page_keywords VALUES (3, 1, 'car engine', 'car engine');
INSERT INTO page_keywords VALUES (3, 2, 'fresh engine oil', 'fresh engine oil');
INSERT INTO page_keywords VALUES (3, 3, 'engine', 'engine');
INSERT INTO page_keywords VALUES (3, 4, 'oil', 'oil');
INSERT INTO page_keywords VALUES (3, 5, 'car', 'car');
INSERT INTO page_keywords VALUES (3, 6, 'fresh', 'fresh');
INSERT INTO page_keywords VALUES (4, 0, 'engine oil', 'engine oil');
INSERT INTO page_keywords VALUES (4, 1, 'car engine', 'car engine');
INSERT INTO page_keywords VALUES (4, 2, 'oil filter', 'oil filter');
INSERT INTO page_keywords VALUES (4, 3, 'engine oil filter', 'engine oil filters');
INSERT INTO page_keywords VALUES (4, 4, 'engine', 'engine');
INSERT INTO page_keywords VALUES (4, 5, 'oil', 'oil');
INSERT INTO page_keywords VALUES (4, 6, 'car', 'car');
INSERT INTO page_keywords VALUES (4, 7, 'filter', 'filter');
INSERT INTO page_subjects VALUES (1, '{"sourdough":1.86,"starter":1.36,"flour":1.22,"lindqvist":1.0,"mara":0.81,"rye":0.78,"water":0.32}', 1);
INSERT INTO page_subjects VALUES (2, '{"sourdough":1.86,"loaf":1.81,"flour":0.72,"starter":0.57,"active":0.34,"strong":0.29}', 1);
INSERT INTO page_subjects VALUES (3, '{"oil":1.19,"engine":1.12,"car":0.43,"fresh":0.41}', 1);
INSERT INTO page_subjects VALUES (4, '{"oil":1.3,"filter":1.24,"engine":1.03,"car":0.43}', 1);
INSERT INTO tasks VALUES (1, 'Weekend baking', 'Sourdough starter');
INSERT INTO tasks VALUES (2, NULL, 'Engine oil');
INSERT INTO task_pages VALUES (1, 1, 0.49);
INSERT INTO task_pages VALUES (2, 1, 0.49);
INSERT INTO task_pages VALUES (3, 2, 0.5);
INSERT INTO task_pages VALUES (4, 2, 0.5);
INSERT INTO topics_state VALUES (25, 25, 2);
INSERT INTO passage_index (passage_index) VALUES ('rebuild');
CREATE INDEX turns_by_conversation ON turns (conversation_id);
CREATE INDEX history_by_key ON history (key);
CREATE INDEX history_by_site ON history (site);
CREATE INDEX history_by_time ON history (last_visit, folded);
CREATE INDEX history_visits_by_time ON history_visits (at);
CREATE INDEX bookmarks_by_parent ON bookmarks (parent, position);
CREATE INDEX bookmarks_by_url ON bookmarks (url);
CREATE INDEX pages_by_site ON pages (site);
CREATE INDEX pages_by_last_visit ON pages (last_visit);
CREATE INDEX page_keys_by_page ON page_keys (page_id);
CREATE INDEX visits_by_page ON visits (page_id, at);
CREATE INDEX visits_by_time ON visits (at, page_id);
CREATE INDEX links_by_target ON links (to_page);
CREATE INDEX passages_by_page ON passages (page_id);
CREATE TRIGGER passage_added AFTER INSERT ON passages BEGIN
    INSERT INTO passage_index (rowid, terms) VALUES (new.id, new.terms);
END;
CREATE TRIGGER passage_removed AFTER DELETE ON passages BEGIN
    INSERT INTO passage_index (passage_index, rowid, terms) VALUES ('delete', old.id, old.terms);
END;
CREATE INDEX pending_in_order ON pending_pages (described, page_id);
CREATE INDEX page_keywords_by_key ON page_keywords (key, page_id);
CREATE INDEX task_pages_by_task ON task_pages (task_id);
CREATE TRIGGER task_loses_page BEFORE DELETE ON pages BEGIN
    UPDATE tasks SET label = NULL WHERE id = (SELECT task_id FROM task_pages WHERE page_id = old.id);
    UPDATE topics_state SET revision = revision + 1;
END;
CREATE TRIGGER subject_removed AFTER DELETE ON page_subjects BEGIN
    DELETE FROM page_keywords WHERE page_id = old.page_id;
    UPDATE tasks SET label = NULL WHERE id = (SELECT task_id FROM task_pages WHERE page_id = old.page_id);
END;
CREATE TRIGGER task_ends AFTER DELETE ON task_pages BEGIN
    DELETE FROM tasks
    WHERE id = old.task_id AND NOT EXISTS (SELECT 1 FROM task_pages WHERE task_id = old.task_id);
END;
CREATE TRIGGER topics_see_page_change AFTER UPDATE ON pages BEGIN
    UPDATE topics_state SET revision = revision + 1;
END;
CREATE TRIGGER topics_see_vector AFTER INSERT ON page_vectors BEGIN
    UPDATE topics_state SET revision = revision + 1;
END;
PRAGMA user_version = 1;
COMMIT;
