"""What long-term memory stands on: its records, its two indexes, ranking, facts and erasure."""
