"""python -m bench.nudges [--held-out | --errors]: the nudge rules' misses and false alarms.

`replies/` has model-written drafts, model-labelled by meaning. Each is held against a real turn in which no tool has
run, and which opens with what the person `said`. The rules are tuned on `tuning.json` only.
"""

import json
import sys
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from office.chat.nudges import Rule
from tests.harness import TestOffice, days


def fired(replies: list[dict]) -> list[set[str]]:
    """For each draft, the names of the rules that it sets off."""
    with TemporaryDirectory() as folder, closing(TestOffice(Path(folder) / "home")) as office:
        office.start(daily_token_limit=0)
        for _ in range(10):  # habits are held against a history, so there has to be one
            for number in range(5):
                office.say(f"Here is thought {number} of the day.")
            office.clock.advance(days(1))
        rules, found = list(office.daemon.nudges.rules), []

        def try_all(turn, _) -> bool:
            found.append({rule.name for rule in rules if rule.fires(turn, replies[len(found)]["text"])})
            return False

        office.daemon.nudges.rules[:] = [Rule("bench", try_all, "")]
        for reply in replies:
            office.say(reply.get("said", "Please see to it."))
        return found


def main() -> None:
    name = "held_out" if "--held-out" in sys.argv else "tuning"
    replies = json.loads((Path(__file__).with_name("replies") / f"{name}.json").read_bytes())
    cases = list(zip(replies, fired(replies), strict=True))
    for label in sorted({label for reply in replies for label in reply["labels"]}):
        caught = [label in names for reply, names in cases if label in reply["labels"]]
        print(f"{label:<10} missed {caught.count(False)} of {len(caught)}")
    claims = [bool(names) for reply, names in cases if reply["labels"]]
    plain = [bool(names) for reply, names in cases if not reply["labels"]]
    print(f"Drafts that need a nudge and get none: {claims.count(False)} of {len(claims)}")
    print(f"Drafts that need none and get one: {plain.count(True)} of {len(plain)}")
    if "--errors" in sys.argv and name == "tuning":
        for reply, names in cases:
            if bool(names) != bool(reply["labels"]):
                print(f"{reply['labels']} got {sorted(names)}: {reply.get('said', '')!r} → {reply['text']!r}")


if __name__ == "__main__":
    main()
