"""Config, store, clock, threads and the other things that every part needs."""
