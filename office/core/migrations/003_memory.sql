-- Long-term memory. Each person also has a keyword index, words_<hash>, made with their first memory.

-- A stretch of one conversation with no long pause in it. Each fact is an episode of its own.
CREATE TABLE episodes (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    session INTEGER                     -- NULL for an import or a fact
);
CREATE INDEX episodes_by_session ON episodes (session);

CREATE TABLE memories (
    id INTEGER PRIMARY KEY,             -- episode * 256 + place, so a message's neighbours are id - 1 and id + 1
    person TEXT NOT NULL,
    kind TEXT NOT NULL,                 -- fact, message
    name TEXT NOT NULL,                 -- the id that people see: an import's own, or m<message> or f<episode>
    text TEXT NOT NULL,
    time REAL NOT NULL,
    speaker TEXT NOT NULL,
    own INTEGER NOT NULL,               -- 0 for what the assistant said
    session INTEGER,
    turn INTEGER,
    traits TEXT NOT NULL,               -- JSON: what ranking needs to know of the text, worked out once
    people TEXT NOT NULL,               -- this and the rest are a fact's. A JSON list of names
    topic TEXT NOT NULL,
    date TEXT NOT NULL,                 -- the day that it is about
    replaced_at REAL,                   -- from then on it is history
    replaced_by INTEGER
);
CREATE INDEX memories_by_time ON memories (person, time);
CREATE INDEX memories_by_name ON memories (person, name);
CREATE INDEX memories_by_speaker ON memories (person, speaker);
CREATE INDEX memories_facts ON memories (person, replaced_at) WHERE kind = 'fact';

-- Every message that stated a fact.
CREATE TABLE sources (
    fact INTEGER NOT NULL REFERENCES memories ON DELETE CASCADE,
    message INTEGER NOT NULL REFERENCES messages ON DELETE CASCADE,
    PRIMARY KEY (fact, message)
) WITHOUT ROWID;

-- Work for the model: a message to take facts from, or a new fact to compare with those before it.
CREATE TABLE memory_queue (
    memory INTEGER PRIMARY KEY REFERENCES memories ON DELETE CASCADE,
    failures INTEGER NOT NULL DEFAULT 0,
    failed_at REAL NOT NULL DEFAULT 0
);
