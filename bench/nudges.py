"""The nudge rules' misses and false alarms on `replies.json`: model-written drafts, model-labelled by meaning.

Each draft is held against a real turn in which no tool has run. The rules are tuned on the even lines only.
"""

import json
import sys
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from office.chat.nudges import Rule
from tests.harness import TestOffice, days

REPLIES = json.loads(Path(__file__).with_name("replies.json").read_bytes())


def fired() -> list[set[str]]:
    """For each draft, the names of the rules that it sets off."""
    with TemporaryDirectory() as folder, closing(TestOffice(Path(folder) / "home").start()) as office:
        for _ in range(10):  # habits are held against a history, so there has to be one
            for number in range(5):
                office.say(f"Here is thought {number} of the day.")
            office.clock.advance(days(1))
        rules, found = list(office.daemon.nudges.rules), []

        def try_all(turn, _) -> bool:
            found[:] = [{rule.name for rule in rules if rule.fires(turn, reply["text"])} for reply in REPLIES]
            return False

        office.daemon.nudges.rules[:] = [Rule("bench", try_all, "")]
        office.say("Please see to it.")
        return found


def main() -> None:
    cases = list(zip(REPLIES, fired(), strict=True))
    for heading, part in {"Tuned on": cases[0::2], "Held out": cases[1::2]}.items():
        print(f"\n{heading}")
        for name in sorted({label for reply in REPLIES for label in reply["labels"]}):
            caught = [name in names for reply, names in part if name in reply["labels"]]
            print(f"  {name:<10} missed {caught.count(False)} of {len(caught)}")
        claims = [bool(names) for reply, names in part if reply["labels"]]
        plain = [bool(names) for reply, names in part if not reply["labels"]]
        print(f"  Drafts that need a nudge and get none: {claims.count(False)} of {len(claims)}")
        print(f"  Drafts that need none and get one: {plain.count(True)} of {len(plain)}")
    if "--errors" in sys.argv:
        for reply, names in cases[0::2]:
            if names != set(reply["labels"]):
                print(f"{reply['labels']} got {sorted(names)}: {reply['text']!r}")


if __name__ == "__main__":
    main()
