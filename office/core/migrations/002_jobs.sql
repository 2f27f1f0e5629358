-- A job stays here until its last firing has ended.
CREATE TABLE jobs (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    person TEXT NOT NULL,
    chat TEXT NOT NULL,
    sender TEXT NOT NULL,
    name TEXT NOT NULL,
    message TEXT NOT NULL,
    task INTEGER NOT NULL,              -- the message starts a turn, and is not sent as it is
    cron TEXT NOT NULL,                 -- empty for a one-shot
    zone TEXT NOT NULL,                 -- the zone that `due` was worked out in
    due REAL NOT NULL,                  -- the firing that is owed next
    planned_at REAL NOT NULL,           -- what the clock said when `due` was worked out
    wake_at REAL NOT NULL,              -- `due`, or the time of a retry
    state TEXT NOT NULL,                -- waiting, running, paused, blocked
    attempts INTEGER NOT NULL DEFAULT 0,  -- failed tries at `due`
    session INTEGER,                    -- of a failed try that had run tools, for the next one to go on in
    created_at REAL NOT NULL
);
CREATE INDEX jobs_by_time ON jobs (state, wake_at);
CREATE INDEX jobs_by_person ON jobs (person, state);

CREATE TABLE job_runs (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    job INTEGER NOT NULL,               -- which may be gone
    person TEXT NOT NULL,
    name TEXT NOT NULL,
    due REAL NOT NULL,
    time REAL NOT NULL,
    late INTEGER NOT NULL,
    state TEXT NOT NULL,                -- running, sent, quiet, missed, failed, stopped
    output TEXT NOT NULL
);
CREATE INDEX job_runs_by_job ON job_runs (job, due);
CREATE INDEX job_runs_by_person ON job_runs (person);
CREATE INDEX job_runs_by_time ON job_runs (time);
