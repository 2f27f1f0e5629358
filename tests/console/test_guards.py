"""The token, other sites, and text that wants to be more than text."""

import pytest

from tests.console.rig import VIEWS, tell
from tests.fakes.server import Answer, FakeServer

MARKUP = '<img src=x onerror=alert(1)><script>alert(2)</script>"'


class OtherSite(FakeServer):
    def handle(self, request):
        return Answer(b"<!doctype html><title>Elsewhere</title>", 200, {"Content-Type": "text/html"})


@pytest.fixture
def other_site():
    with OtherSite() as site:
        yield site


def test_the_page_is_a_401_without_the_token_and_holds_no_data_with_it(office):
    refused, given = office.http.get(office.url), office.api("GET", "/")
    assert (refused.status_code, given.status_code) == (401, 200)
    assert refused.text == given.text and office.daemon.token not in given.text
    assert "frame-ancestors 'none'" in refused.headers["Content-Security-Policy"]
    assert office.say("The webhook still has POST /") == "ok"


def test_every_data_route_wants_the_token_its_own_host_name_and_its_own_origin(office):
    table = office.daemon.server._routes
    routes = [(method, path) for path in table if path.startswith("/api/console/") for method in table[path]]
    token = {"Authorization": f"Bearer {office.daemon.token}"}
    assert len(routes) > 15
    for method, path in routes:
        tries = {}, token | {"Host": "rebound.example"}, token | {"Origin": "https://elsewhere.example"}
        statuses = [office.http.request(method, office.url + path, headers=sent).status_code for sent in tries]
        assert statuses == [401, 403, 403], path
    assert office.http.get(office.url, headers={"Host": "rebound.example"}).status_code == 403
    assert office.http.get(f"{office.url}/console/..%2Fsite.py").status_code == 404


def test_a_wrong_token_is_named_and_the_right_one_is_kept_out_of_addresses_and_cookies(office, visit):
    ana = visit(signed_in=False)
    ana.load()
    ana.tab.screenshot("console-sign-in")
    ana.page.get_by_label("Console token").fill("不对")
    ana.press("Sign in")
    ana.sees("That is not the token.")
    ana.page.goto(f"{office.url}/#token={office.daemon.token}")
    ana.sees("What can I do for you?")
    ana.tab.screenshot("console-welcome")
    assert ana.page.url == f"{office.url}/" and ana.page.context.cookies() == []
    assert not [url for url in ana.tab.requests if office.daemon.token in url.partition("#")[0]]
    ana.press("Sign out")
    ana.sees("Console token")
    assert ana.page.evaluate("localStorage.length") == 0


def test_another_site_can_neither_write_nor_read_nor_frame_it(office, visit, other_site):
    ana = visit()
    ana.page.goto(other_site.url)
    outcomes = ana.page.evaluate(
        """async ([url, token]) => {
          const body = JSON.stringify({id: "x", text: "hello"}), headers = {Authorization: `Bearer ${token}`};
          const frame = Object.assign(document.createElement("iframe"), {src: url});
          await new Promise((loaded) => { frame.onload = loaded; document.body.append(frame); });
          return Promise.all([
            fetch(`${url}/api/console/messages`, {method: "POST", body, mode: "no-cors", credentials: "include"}),
            fetch(`${url}/api/console/messages`, {method: "POST", body, headers}),
            fetch(`${url}/api/console/history`, {headers}),
          ].map((sent) => sent.then((response) => response.type, () => "blocked")));
        }""",
        [office.url, office.daemon.token],
    )
    assert outcomes == ["opaque", "blocked", "blocked"]
    assert office.query("SELECT * FROM inbox") == []
    assert any("frame-ancestors" in problem for problem in ana.tab.problems)
    ana.tab.problems.clear()


def test_text_from_users_models_and_tools_stays_text_in_every_view(office, visit, other_site):
    office.found.set()
    office.say("Hello", "stranger", sender_name=MARKUP)
    office.call("schedule", message=MARKUP, delay_seconds=600)
    links = f"[a](javascript:alert(3)) [b](data:text/html,x) [c](/#token=x) ![d]({other_site.url}/d.png)"
    office.model.calls_many(("look_up", {"what": MARKUP}), ("remember", {"fact": MARKUP}))
    office.model.says(f"{MARKUP}\n\n{links}\n\n{'> ' * 300}deep")
    tell(office, MARKUP)
    office.model.says(links)
    tell(office, "**not bold**")
    ana = visit()
    ana.page.locator(".tool summary").first.click()
    for within in (".bubble", ".tool", ".prose"):
        ana.sees(MARKUP, within)
    ana.sees("**not bold**")
    assert {link.get_attribute("href") for link in ana.page.locator(".prose a").all()} == {f"{other_site.url}/d.png"}
    for view in VIEWS:
        ana.go(view)
        if view in ("jobs", "memory", "people", "turns"):
            ana.sees("<img src=x", ".page")
        assert ana.page.locator("main :is(img, script)").count() == 0
    assert not [url for url in ana.tab.requests if not url.startswith(office.url)]
