CREATE TABLE pages (
    id TEXT PRIMARY KEY,                -- unguessable: whoever has it can read the page
    call_id TEXT NOT NULL UNIQUE,       -- a call that runs again after a crash makes no second page
    person TEXT NOT NULL,
    page TEXT NOT NULL,                 -- JSON of a Page
    distilled INTEGER NOT NULL,         -- it was worked out from the person's history, so forgetting deletes it whole
    file TEXT NOT NULL,                 -- the copy in the workspace, if it was sent as a file
    created_at REAL NOT NULL,
    expires_at REAL NOT NULL
);

-- A talk with one's future self. A session's turns from first_turn to last_turn are part of it.
CREATE TABLE future_talks (
    id INTEGER PRIMARY KEY REFERENCES sessions,
    age INTEGER NOT NULL,
    grounds TEXT NOT NULL,              -- what the role knows of the person; emptied when the talk ends
    first_turn INTEGER NOT NULL,
    last_turn INTEGER,                  -- NULL while it goes on
    heard_at REAL NOT NULL
);
