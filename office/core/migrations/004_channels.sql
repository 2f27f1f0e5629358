-- Two more states of an inbox row. "fetching": its files are still to be downloaded, and it keeps its place meanwhile.
-- "aside": it starts no turn, and goes with the next message that does.
ALTER TABLE inbox ADD COLUMN downloads TEXT NOT NULL DEFAULT '[]';  -- JSON list of Download

ALTER TABLE outbox ADD COLUMN merged_into INTEGER;                  -- the earlier message that it goes out with
ALTER TABLE outbox ADD COLUMN moved_from TEXT;                      -- the chat that could not take this reminder
ALTER TABLE outbox ADD COLUMN platform_ids TEXT NOT NULL DEFAULT ''; -- of its parts, to resolve a quote; each ends in a space
CREATE INDEX outbox_by_leader ON outbox (merged_into) WHERE merged_into IS NOT NULL;
