-- Every approved version of each custom tool. The file in custom_tools/ must equal the current one's code.
CREATE TABLE custom_tools (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    name TEXT NOT NULL,
    version INTEGER NOT NULL,
    current INTEGER NOT NULL,
    definition TEXT NOT NULL,           -- JSON: the code, its access and its schema
    created_at REAL NOT NULL,
    repair_tried_at REAL,
    UNIQUE (name, version)
);
CREATE UNIQUE INDEX custom_tools_current ON custom_tools (name) WHERE current;

-- The skills that each session has loaded, and the last turn that did so.
CREATE TABLE loaded_skills (
    session INTEGER NOT NULL,
    name TEXT NOT NULL,
    turn INTEGER NOT NULL,
    time REAL NOT NULL,
    PRIMARY KEY (session, name)
) WITHOUT ROWID;

-- A plan that the model made, or one run of a workflow.
CREATE TABLE plans (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    call_id TEXT NOT NULL UNIQUE,       -- the call that made it
    person TEXT NOT NULL,
    chat TEXT NOT NULL,
    sender TEXT NOT NULL,
    profile TEXT NOT NULL,
    kind TEXT NOT NULL,                 -- plan, workflow
    title TEXT NOT NULL,                -- a plan's goal, or a workflow's name
    inputs TEXT NOT NULL,               -- JSON object of strings
    approved INTEGER NOT NULL,
    running INTEGER NOT NULL DEFAULT 0,
    changed_at REAL NOT NULL
);
CREATE INDEX plans_by_person ON plans (person, running);

CREATE TABLE steps (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    plan INTEGER NOT NULL REFERENCES plans ON DELETE CASCADE,
    spec TEXT NOT NULL,                 -- JSON Step
    risk TEXT NOT NULL,                 -- low, medium, high; empty in a workflow
    reason TEXT NOT NULL,
    state TEXT NOT NULL,                -- held, pending, sleeping, asking, running, done, failed, blocked, cancelled
    read_outside INTEGER NOT NULL,
    wake_at REAL,
    session INTEGER,                    -- of its latest try
    tries INTEGER NOT NULL DEFAULT 0,
    output TEXT NOT NULL DEFAULT '',    -- for later steps
    shown TEXT NOT NULL DEFAULT ''      -- for the person: its result, or why it failed
);
CREATE INDEX steps_by_plan ON steps (plan);
CREATE INDEX steps_by_state ON steps (state, wake_at);
