-- Clips that a video service is making. The service's task id is stored at once, so a restart polls and never pays again.
CREATE TABLE video_jobs (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    person TEXT NOT NULL,
    chat TEXT NOT NULL,
    task TEXT NOT NULL,
    state TEXT NOT NULL,                -- waiting, delivered, failed, stopped
    polls INTEGER NOT NULL DEFAULT 0,   -- its age, counted so that downtime and clock jumps do not add to it
    created_at REAL NOT NULL
);
CREATE INDEX video_jobs_by_state ON video_jobs (state);
