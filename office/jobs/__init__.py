"""What the scheduler stands on: its records, cron in local time, and times as they are written and said."""
