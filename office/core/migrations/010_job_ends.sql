-- A recurring job has no firing later than this. NULL if it goes on for ever.
ALTER TABLE jobs ADD COLUMN until REAL;
