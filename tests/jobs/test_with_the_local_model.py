"""The real local model, the real clock and a real kill. Run it with -s to read the conversation."""

import sqlite3
from contextlib import closing

import pytest

from tests.harness import wait_until


@pytest.mark.full
@pytest.mark.usefixtures("large_model")
@pytest.mark.timeout(3600)
def test_plain_words_make_the_right_jobs_and_the_first_arrives_across_a_kill(process):
    def ask(text):
        before = len(process.sent("✓ Reminder"))
        process.post(text)
        [reply] = wait_until(lambda: process.sent("✓ Reminder")[before:], seconds=3000)
        print(f"> {text}\n{reply.text}\n")
        with closing(sqlite3.connect(process.home.store_file)) as db:
            return db.execute("SELECT message, task, cron, due - created_at FROM jobs ORDER BY id DESC").fetchone()

    process.start(models={})
    message, task, cron, delay = ask("remind me in 2 minutes to stretch")
    assert "stretch" in message.lower() and not task and not cron and delay == pytest.approx(120, abs=1)
    process.kill()
    print("(kill -9, and a new start)\n")
    process.start()
    message, task, cron, _ = ask("every weekday at 8:30 tell me to take my pills")
    assert "pills" in message.lower() and not task and cron == "30 8 * * 1-5"
    [reminder] = process.wait_for("⏰", seconds=180)
    print(reminder.text)
    assert "stretch" in reminder.text.lower()
