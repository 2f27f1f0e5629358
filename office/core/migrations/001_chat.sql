-- Times are seconds since the epoch. A chat or a sender is "channel:id".
-- A person is "owner", a member's sender id, or "group:" and the group's chat.

CREATE TABLE state (key TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID;

CREATE TABLE people (
    id TEXT PRIMARY KEY,
    timezone TEXT                       -- NULL follows the config
) WITHOUT ROWID;

-- Where each person has been heard from.
CREATE TABLE chats (
    person TEXT NOT NULL,
    chat TEXT NOT NULL,
    sender TEXT NOT NULL,
    name TEXT NOT NULL,
    last_heard REAL NOT NULL,
    PRIMARY KEY (person, chat)
) WITHOUT ROWID;

CREATE TABLE pairings (
    id TEXT PRIMARY KEY,                -- the person that the stranger or group would become
    code TEXT NOT NULL UNIQUE,
    chat TEXT NOT NULL,
    name TEXT NOT NULL,
    asked_at REAL NOT NULL,
    paired_at REAL
) WITHOUT ROWID;

CREATE TABLE inbox (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    chat TEXT NOT NULL,
    platform_id TEXT NOT NULL,
    person TEXT NOT NULL,
    sender TEXT NOT NULL,
    sender_name TEXT NOT NULL,
    text TEXT NOT NULL,
    attachments TEXT NOT NULL,          -- JSON list of Attachment
    profile TEXT NOT NULL,
    received_at REAL NOT NULL,
    state TEXT NOT NULL,                -- waiting, command, overheard, done
    turn INTEGER,
    UNIQUE (chat, platform_id)
);
CREATE INDEX inbox_by_state ON inbox (state, chat);
CREATE INDEX inbox_by_turn ON inbox (turn);

CREATE TABLE outbox (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    public_id TEXT NOT NULL,            -- what the platform sees, the same on every retry
    key TEXT UNIQUE,                    -- a second send under the same key adds nothing
    chat TEXT NOT NULL,
    person TEXT NOT NULL,
    kind TEXT NOT NULL,
    text TEXT NOT NULL,
    attachments TEXT NOT NULL,
    answers TEXT NOT NULL,              -- JSON list of the platform ids that this is the answer to
    created_at REAL NOT NULL,
    state TEXT NOT NULL,                -- pending, parked, sent, failed
    parts_sent INTEGER NOT NULL DEFAULT 0,
    in_doubt INTEGER NOT NULL DEFAULT 0, -- the next part may have arrived already
    attempts INTEGER NOT NULL DEFAULT 0,
    tried_at REAL NOT NULL DEFAULT 0,
    pause REAL NOT NULL DEFAULT 0,      -- seconds from tried_at to the next try
    waited REAL NOT NULL DEFAULT 0,     -- all pauses so far: downtime and clock jumps do not count against a message
    error TEXT NOT NULL DEFAULT ''
);
CREATE INDEX outbox_by_state ON outbox (state, chat);

CREATE TABLE sessions (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    person TEXT NOT NULL,
    chat TEXT NOT NULL,
    scratch INTEGER NOT NULL,           -- the fresh context of one background task, not the chat's own history
    window_start INTEGER NOT NULL DEFAULT 0,  -- the first turn that the model still sees
    restarted_at INTEGER NOT NULL DEFAULT 0,  -- the first turn after the last /new
    tool_groups TEXT NOT NULL DEFAULT '[]'
);
CREATE UNIQUE INDEX sessions_by_chat ON sessions (person, chat) WHERE NOT scratch;

CREATE TABLE turns (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    session INTEGER NOT NULL REFERENCES sessions,
    sender TEXT NOT NULL,
    origin TEXT NOT NULL,               -- "chat", or the feature that started it
    ref TEXT NOT NULL,                  -- that feature's own id for the work
    profile TEXT NOT NULL,
    state TEXT NOT NULL,                -- queued, running, then an outcome: answered, waiting, stopped, failed
    read_outside INTEGER NOT NULL DEFAULT 0,  -- it has read text that a stranger could have written
    stop_asked INTEGER NOT NULL DEFAULT 0,
    crashes INTEGER NOT NULL DEFAULT 0,
    created_at REAL NOT NULL,
    ended_at REAL
);
CREATE INDEX turns_by_state ON turns (state);
CREATE INDEX turns_by_session ON turns (session);

CREATE TABLE messages (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    turn INTEGER NOT NULL REFERENCES turns,
    role TEXT NOT NULL,                 -- user, assistant, tool
    source TEXT NOT NULL,               -- person, model, tool, event, draft, hint
    text TEXT NOT NULL,
    calls TEXT NOT NULL,                -- JSON list of ToolCall
    call_id TEXT NOT NULL,
    provider TEXT NOT NULL,
    extras TEXT NOT NULL,               -- JSON that only that provider gets back
    speaker TEXT NOT NULL,
    attachments TEXT NOT NULL,
    time REAL NOT NULL
);
CREATE INDEX messages_by_turn ON messages (turn);

-- What really ran. Arguments and results are in messages, under the same id.
CREATE TABLE calls (
    id TEXT NOT NULL UNIQUE,
    turn INTEGER NOT NULL REFERENCES turns,
    tool TEXT NOT NULL,
    state TEXT NOT NULL,                -- started, ok, failed, refused, waiting, interrupted
    receipt TEXT NOT NULL DEFAULT '',
    deeds TEXT NOT NULL DEFAULT '[]',
    final INTEGER NOT NULL DEFAULT 0,
    time REAL NOT NULL
);
CREATE INDEX calls_by_turn ON calls (turn);

CREATE TABLE approvals (
    id TEXT PRIMARY KEY,                -- the code
    turn INTEGER NOT NULL REFERENCES turns,
    tool TEXT NOT NULL,
    arguments TEXT NOT NULL,
    grants TEXT NOT NULL,               -- JSON list of what the person was shown, the newest last
    expires_at REAL NOT NULL,
    state TEXT NOT NULL,                -- pending, approved, denied, expired
    call_id TEXT                        -- the one call that it lets through
) WITHOUT ROWID;
CREATE INDEX approvals_by_state ON approvals (state);
CREATE INDEX approvals_by_call ON approvals (call_id);

CREATE TABLE usage (
    day TEXT NOT NULL,                  -- YYYY-MM-DD in the config's time zone
    person TEXT NOT NULL,
    provider TEXT NOT NULL,
    calls INTEGER NOT NULL,
    prompt INTEGER NOT NULL,
    completion INTEGER NOT NULL,
    cached INTEGER NOT NULL,
    PRIMARY KEY (day, person, provider)
) WITHOUT ROWID;
