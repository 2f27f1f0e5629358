-- The router's routing table. It says what should be, and the engine is brought into line with it.
CREATE TABLE tenants (
    id TEXT PRIMARY KEY,                -- also the name of its container, network and volume
    person TEXT NOT NULL UNIQUE,
    chat TEXT NOT NULL,                 -- where they first wrote
    token TEXT NOT NULL UNIQUE,
    state TEXT NOT NULL DEFAULT 'active', -- active, suspended, removing, removed, erasing
    awake INTEGER NOT NULL DEFAULT 0,   -- set before it starts and cleared after it stops, so a crash never hides work
    revive INTEGER NOT NULL DEFAULT 0,  -- it must be started afresh: it was cut off, or the operator asked
    image TEXT NOT NULL DEFAULT '',     -- the one that it last started on
    due_at REAL,                        -- its next job, as it said when it went to sleep
    tidy_at REAL,                       -- and its next housekeeping
    visited_at REAL NOT NULL DEFAULT 0  -- when it was last woken for housekeeping
);

CREATE TABLE tenant_usage (
    day TEXT NOT NULL,                  -- YYYY-MM-DD in the config's time zone
    tenant TEXT NOT NULL,
    tokens INTEGER NOT NULL,            -- of model calls
    calls INTEGER NOT NULL,             -- to embedding, speech and search
    PRIMARY KEY (tenant, day)
) WITHOUT ROWID;
