import json
import sys
from threading import Event

import pytest

from office.mirror.portrait import portray
from office.mirror.words import stem
from office.recall import transfer
from office.recall.records import Records
from tests.browser import tab
from tests.harness import MEMBER
from tests.mirror.history import CHINESE, ENGLISH, NOW, remember, said
from tests.pages.rig import drawn_charts, local_link
from tools_mirror import analyses_habits

INSIGHTS = [
    {"text": "Work follows you to bed: you write most around 23:00, often about the client.", "evidence": [1, 3]},
    {"text": "You call health your top priority, yet it hardly comes up.", "evidence": ["6", 99]},
    {"text": "You sleep 4.5 hours a night.", "evidence": [1]},
    {"text": "You fear success.", "evidence": [99]},
    {"text": "You are a born leader."},
]
ANALYSIS = "You tend to work late, and you often put things off."


def report(office, insights=INSIGHTS, **arguments):
    office.model.calls("soul_report", **arguments).says(f"```json\n{json.dumps({'insights': insights})}\n```").says(
        "Here it is."
    )
    return local_link(office, office.say("what am I like?"))


def test_the_figures_are_counted_from_the_messages():
    portrait = portray(said(ENGLISH), NOW, Event())
    assert (len(portrait.history), portrait.active_days, portrait.streak) == (24, 20, 20)
    assert (portrait.peak_hour, portrait.hours[23], sum(portrait.weekdays)) == (23, 11, 24)
    assert portrait.topics == [("client", 10), ("deadline", 3), ("spanish", 2), ("tax", 2)]
    assert (portrait.areas["work"], portrait.areas["health"], portrait.areas["family"]) == (13, 2, 2)
    assert [(item.name, item.messages) for item in portrait.priorities] == [("health", 1), ("family", 1)]
    assert [(item.said.text, item.fate) for item in portrait.intentions] == [
        ("I'm going to learn Spanish.", "returned"),
        ("I need to call the landlord about the heating", "dropped"),
        ("I will finish the tax return this weekend.", "repeated"),
        ("I plan to repaint the kitchen.", "early"),
    ]


@pytest.mark.parametrize(("hour", "fate"), [(9, "dropped"), (11, "returned")])
def test_a_plan_can_be_come_back_to_on_its_own_day_but_not_in_the_same_breath(hour, fate):
    history = said([(5, 9, "I need to call the dentist."), (5, hour, "I called the dentist.")])
    assert [item.fate for item in portray(history, NOW, Event()).intentions] == [fate]


def test_chinese_is_cut_into_words_outside_the_daemon(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    portrait = portray(said(CHINESE), NOW, Event())
    assert portrait.topics == [("客户", 10), ("周报", 6), ("吉他", 2)]
    assert [(item.name, item.messages) for item in portrait.priorities] == [("健康", 1)]
    assert [item.fate for item in portrait.intentions] == ["returned", "dropped"]
    assert "jieba" not in sys.modules


@pytest.mark.parametrize("forms", ["run runs running", "study studies", "hike hikes hiking hiked", "class classes"])
def test_forms_of_a_word_meet(forms):
    assert len(set(map(stem, forms.split()))) == 1


def test_the_report_is_drawn_on_a_phone_with_only_the_insights_that_the_evidence_backs(office, browser):
    remember(office, ENGLISH)
    link = report(office)
    for dark in (False, True):
        with tab(browser, dark=dark) as seen:
            seen.page.goto(link)
            seen.screenshot(f"soul-{'dark' if dark else 'light'}")
            assert drawn_charts(seen) == 5 and seen.problems == [] and not seen.scrolls_sideways()
            first, second = seen.page.locator("section").first.locator("article").all_inner_texts()
    assert "Work follows you" in first and "48% of your messages come between" in first
    assert "“Honestly, my health is my top priority this year.”" in second and "2026-09-30" in second


def test_the_report_holds_only_the_persons_own_words_of_those_days(office):
    remember(office, [(40, 9, "I will visit Iceland"), *ENGLISH])
    remember(office, [(day, 9, "I will adopt a llama") for day in range(1, 9)], "webhook:ben", "webhook:ben")
    page = office.http.get(report(office)).text.partition("<script>")[0].lower()
    assert "<b>25</b>messages" in page and not any(word in page for word in ["iceland", "llama", "penguin"])


def import_chat(office, own, other):
    """As `memory import` does, without its embedder."""
    theirs = [(day, 9, "I will adopt a llama") for day in range(1, 9)]
    lines = [
        json.dumps({"id": f"{speaker}{number}", "time": entry.at.isoformat(), "speaker": speaker, "text": entry.text})
        for speaker, history in [(own, ENGLISH), (other, theirs)]
        for number, entry in enumerate(said(history))
    ]
    owner = office.daemon.people.get("owner")
    for item in transfer.read("\n".join(lines), owner)[0]:
        Records(office.store).add(owner, item)


@pytest.mark.parametrize(("own", "other"), [("Ana", "assistant"), ("User", "Ben")])
def test_the_persons_side_of_imported_chat_is_in_the_report(office, own, other):
    import_chat(office, own, other)
    page = office.http.get(report(office)).text.partition("<script>")[0]
    assert "<b>25</b>messages" in page and "call the landlord" in page and "llama" not in page


def test_imported_chat_between_two_names_is_read_once_the_person_says_which_is_theirs(office):
    import_chat(office, "Cleo", "Ben")
    office.model.calls("soul_report")
    assert "which speaker you are (Ben, Cleo)" in office.say("what am I like?")
    page = office.http.get(report(office, speaker="cleo")).text.partition("<script>")[0]
    assert "<b>26</b>messages" in page and "llama" not in page


def test_the_report_does_without_a_model_that_fails(office):
    remember(office, ENGLISH)
    office.model.calls("soul_report").fails(400).says("Here it is.")
    page = office.http.get(local_link(office, office.say("what am I like?"))).text
    assert "gave no reading" in page and "You came back to 1 of the 3 plans" in page


def test_messages_with_no_topic_or_plan_give_a_report_that_says_so(office):
    remember(office, [(day, 9, "ok") for day in range(1, 25)])
    page = office.http.get(report(office, [])).text
    assert all(words in page for words in ["No topic", "Too few", "named no priority", "no sentence"])


def test_too_little_data_is_said_by_the_harness(office):
    remember(office, ENGLISH)
    office.model.calls("soul_report")
    assert office.say("what am I like?", MEMBER).startswith("There is too little to go on: 1 message on 1 day")
    assert len(office.model.requests) == 1


def test_forgetting_anything_deletes_the_report(office):
    remember(office, ENGLISH)
    link = report(office)
    for erase in office.daemon.erasers:
        erase(office.daemon.people.get("owner"), lambda text: text.replace("landlord", "[forgotten]"))
    assert office.http.get(link).status_code == 404


def test_a_group_has_no_mirror(office):
    office.restart(group_ids=["webhook:room"]).model.calls("soul_report").calls("future_self", age=60)
    office.say("what am I like?", chat="room", group=True, mentioned=True)
    assert ["not allowed" in result for result in office.tool_results()] == [True, True]


@pytest.mark.parametrize(
    ("draft", "expected"),
    [
        (ANALYSIS, True),
        ("Based on our conversations, you are a very driven person.", True),
        ("你是一个很自律的人，但你经常熬夜。", True),
        ("You tend to put things off.", True),
        ("You seem to be a night owl.", True),
        ("I've noticed that you often skip lunch when you're busy.", True),
        ("Looking at our chats, you write late at night.", True),
        ("我发现你经常在深夜发消息。", True),
        ("I noticed you used tabs in line 4.", False),
        ("From our chats, you asked about Rome twice.", False),
        ("You usually need a visa, and you often have to show a ticket.", False),
        ("你平时多喝水，不要总是熬夜。", False),
        ("You usually need a visa for that.", False),
        ("If you often wake at night, see a doctor. Do you usually nap?", False),
    ],
)
def test_what_counts_as_analysing_habits(draft, expected):
    assert analyses_habits(draft) == expected


def test_an_analysis_from_nothing_is_sent_back_only_where_there_is_data_and_no_report_yet(office):
    office.model.says(ANALYSIS)
    assert office.say("what am I like?") == ANALYSIS
    remember(office, ENGLISH)
    office.model.says(ANALYSIS)
    report(office)
    assert "soul_report" in office.offered()
    office.model.says(ANALYSIS)
    assert office.say("tell me more") == ANALYSIS
