"""A person at the console, and an ordinary week for them to look at."""

from datetime import date, timedelta

from tests.fakes.server import json_answer
from tests.harness import MEMBER, hours, wait_until

NETWORK_CHANGED = "ERR_NETWORK_CHANGED"
VIEWS = ("chat", "jobs", "memory", "people", "health", "usage", "turns")


class Visitor:
    def __init__(self, office, tab):
        self.office, self.tab, self.page = office, tab, tab.page
        self.page.set_default_timeout(30_000)

    def load(self, fragment=""):
        """Chromium drops its connections when a network interface comes or goes, as a container test's does."""
        for _ in range(5):
            before = len(self.tab.problems)
            self.page.goto("about:blank")
            try:
                self.page.goto(f"{self.office.url}/{fragment}")
            except Exception as error:
                self.tab.problems.append(str(error))
            if NETWORK_CHANGED not in str(self.tab.problems[before:]):
                return

    def arrive(self):
        self.load(f"#token={self.office.daemon.token}")
        self.page.locator(".welcome, .log .entry").first.wait_for()
        wait_until(lambda: self.office.daemon.live.is_watched("console:owner"))
        return self

    def problems(self):
        """The browser logs every refusal, and the page itself comes as a 401."""
        expected = ("responded with a status of 40", NETWORK_CHANGED)
        return [problem for problem in self.tab.problems if not any(text in problem for text in expected)]

    def write(self, text):
        self.page.locator(".composer textarea").fill(text)
        self.page.locator(".composer textarea").press("Enter")

    def press(self, name, within="body"):
        self.page.locator(within).get_by_role("button", name=name, exact=True).first.click()

    def go(self, view):
        self.page.locator(f"nav a[href='#{view}']").click()
        self.page.locator(f"nav a[href='#{view}'][aria-current]").wait_for()
        self.page.locator(".log" if view == "chat" else ".sheet .card").first.wait_for(state="attached")

    def sees(self, text, within="body"):
        found = self.page.locator(within).get_by_text(text).locator("visible=true").first
        found.wait_for()
        return found

    def misses(self, text, within="body"):
        self.page.locator(within).get_by_text(text).first.wait_for(state="detached")


def console(office, path, body=None):
    response = office.api("GET" if body is None else "POST", f"/api/console/{path}", json=body)
    assert response.is_success, response.text
    return response.json()


def tell(office, text):
    """Through the console's channel, with no browser."""
    console(office, "messages", {"id": f"c{office.clock.now()}", "text": text})
    office.settle()


def live_a_week(office):
    model = office.model
    for said, fact in [
        ("I'm vegetarian, by the way", "Ana is vegetarian."),
        ("My sister Mia lives in Lisbon", "Ana's sister Mia lives in Lisbon."),
        ("The bike is at the shop on Kastanienallee", "Ana's bike is at the shop on Kastanienallee."),
    ]:
        model.calls("remember", fact=fact).says("Good to know.")
        office.say(said, sender_name="Ana")
    office.call("schedule", message="Water the tomatoes", target_time="18:30", repeat="daily")
    office.call(
        "schedule", message="Sum up the weather and my day", name="Morning brief", cron_expr="30 7 * * 1-5", task=True
    )
    office.say("Hello!", MEMBER, sender_name="Ben")
    office.say("Hi, it's Mia", "mia", sender_name="Mia")
    office.platform.respond = lambda message: json_answer({}, 403) if "library" in message.text else None
    model.says("The library closes at 19:00 today.")
    office.say("When does it close?", MEMBER, sender_name="Ben")

    model.calls("schedule", message="Call the bike shop", delay_seconds=3600).says("Will do.")
    tell(office, "Remind me to call the bike shop in an hour")
    office.advance(hours(1) + 1, at_least=1800)
    (office.workspace / "groceries.csv").write_text("week,eur\n1,61\n2,48\n")
    model.calls("read_file", path="groceries.csv").says(
        "You spent **€109** in two weeks, and the trend is down:\n\n"
        "| Week | Mostly | Spent |\n|---|---|--:|\n| 5 Oct | Market, coffee | €61 |\n| 12 Oct | Bakery | €48 |"
    )
    tell(office, "How are the groceries looking this month?")
    model.calls("exec", command="pip install --user matplotlib", network=True)
    tell(office, "Nice. Install something to plot them with")

    today = date.fromisoformat(office.daemon.usage.today())
    for back in range(1, 30):
        prompt, day = 21_000 + back * 7919 % 53 * 1100, (today - timedelta(back)).isoformat()
        row = {"calls": prompt // 2000, "prompt": prompt, "completion": prompt // 11, "cached": prompt * 2 // 3}
        office.store.insert("usage", day=day, person="owner", provider="main", **row)
