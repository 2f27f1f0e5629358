"""`python -m tests.data.make_store` keeps a small store of today's format, for every later version to open."""

import lzma
import re
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.fakes.server import Answer
from tests.harness import TestOffice, minutes

STORES = Path(__file__).with_name("stores")
CONFIG = {"memory": {"vectors": False}, "debounce_seconds": 0}


def live_a_day(office):
    office.model.says("What a fine name.")
    office.say("My cat is called Niangao.")
    office.call("remember", fact="Ana is allergic to peanuts.")
    office.call("remember", fact="安娜住在柏林。")
    office.call("schedule", message="take the pills", target_time="08:30", repeat="daily")
    office.call("schedule", message="stretch", delay_seconds=60)
    office.advance(minutes(2), at_least=30)
    office.say(re.search(r"/pair \w+", office.say("hello", "eve"))[0])
    office.say("/timezone Asia/Shanghai", "eve")
    office.call("exec", command="echo approved", network=True)
    office.platform.respond = lambda message: Answer(status=503)
    office.model.says("A reply that was still on its way.")
    office.say("hi", "eve")


def main():
    with TemporaryDirectory() as folder, closing(TestOffice(Path(folder).resolve()).start(**CONFIG)) as office:
        live_a_day(office)
        target = STORES / f"format-{office.store.value('PRAGMA user_version')}.db.xz"
        office.stop()
        with lzma.open(target, "xb") as file:  # a kept store is never replaced
            file.write(office.home.store_file.read_bytes())


if __name__ == "__main__":
    main()
