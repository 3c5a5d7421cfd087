-- Keywords and tasks. Everything here hangs on pages, so deleting a page deletes its traces.

-- `key` is the folded form that variants of a keyword share; `label` is this page's spelling.
CREATE TABLE page_keywords (
    page_id INTEGER NOT NULL REFERENCES pages (id) ON DELETE CASCADE,
    rank INTEGER NOT NULL,
    key TEXT NOT NULL,
    label TEXT NOT NULL,
    PRIMARY KEY (page_id, rank)
) WITHOUT ROWID;
CREATE INDEX page_keywords_by_key ON page_keywords (key, page_id);

-- What a page is about, for comparing it with others: a JSON object of folded words and their weights.
CREATE TABLE page_subjects (
    page_id INTEGER PRIMARY KEY REFERENCES pages (id) ON DELETE CASCADE,
    words TEXT NOT NULL,
    model_reads_it INTEGER NOT NULL  -- 0: the embedding model does not know the page's language
);

-- Ids are never reused, so a stale id cannot name another task.
-- `name` is the user's; `label` is Clew's, and NULL until the next refresh chooses one.
CREATE TABLE tasks (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    name TEXT,
    label TEXT
);

-- `centrality` is how typical of its task the page is.
CREATE TABLE task_pages (
    page_id INTEGER PRIMARY KEY REFERENCES pages (id) ON DELETE CASCADE,
    task_id INTEGER NOT NULL REFERENCES tasks (id) ON DELETE CASCADE,
    centrality REAL NOT NULL DEFAULT 0
);
CREATE INDEX task_pages_by_task ON task_pages (task_id);

-- A label may quote the page that is going, so it goes too; so does a task with no page left.
CREATE TRIGGER task_loses_page BEFORE DELETE ON pages BEGIN
    UPDATE tasks SET label = NULL WHERE id = (SELECT task_id FROM task_pages WHERE page_id = old.id);
    UPDATE topics_state SET revision = revision + 1;
END;
-- The same holds when a page stays, but the text that its subject came from is forgotten.
CREATE TRIGGER subject_removed AFTER DELETE ON page_subjects BEGIN
    DELETE FROM page_keywords WHERE page_id = old.page_id;
    UPDATE tasks SET label = NULL WHERE id = (SELECT task_id FROM task_pages WHERE page_id = old.page_id);
END;
CREATE TRIGGER task_ends AFTER DELETE ON task_pages BEGIN
    DELETE FROM tasks
    WHERE id = old.task_id AND NOT EXISTS (SELECT 1 FROM task_pages WHERE task_id = old.task_id);
END;

-- `revision` counts changes, so that any process can tell whether its view of the tasks is current.
-- `clustered` is the revision that the tasks were last worked out for, and `active_task` the likeliest then.
CREATE TABLE topics_state (revision INTEGER NOT NULL, clustered INTEGER NOT NULL, active_task INTEGER);
INSERT INTO topics_state VALUES (0, 0, NULL);
CREATE TRIGGER topics_see_page_change AFTER UPDATE ON pages BEGIN
    UPDATE topics_state SET revision = revision + 1;
END;
CREATE TRIGGER topics_see_vector AFTER INSERT ON page_vectors BEGIN
    UPDATE topics_state SET revision = revision + 1;
END;
