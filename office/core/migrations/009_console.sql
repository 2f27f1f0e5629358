-- What the model was sent, for the console. The rows form a ring: the oldest go as new ones come.
CREATE TABLE requests (
    id INTEGER PRIMARY KEY,             -- the id before it plus that row's size, so a span of ids is a span of bytes
    turn INTEGER NOT NULL,
    person TEXT NOT NULL,
    time REAL NOT NULL,
    provider TEXT NOT NULL,
    prompt INTEGER NOT NULL,            -- tokens, as the provider counted them; 0 if it did not
    completion INTEGER NOT NULL,
    cached INTEGER NOT NULL,
    body BLOB NOT NULL                  -- zlib
);
CREATE INDEX requests_by_turn ON requests (turn);
