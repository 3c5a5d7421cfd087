-- AUTOINCREMENT: a window that still shows a deleted conversation must not write into a new one.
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
CREATE INDEX turns_by_conversation ON turns (conversation_id);

-- The pages an answer drew on. Kept by URL, since an open tab need not be a remembered page.
CREATE TABLE turn_pages (
    turn_id INTEGER NOT NULL REFERENCES turns (id) ON DELETE CASCADE,
    url TEXT NOT NULL,
    PRIMARY KEY (turn_id, url)
) WITHOUT ROWID;
