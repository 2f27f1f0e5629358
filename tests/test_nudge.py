import json

import pytest

from nudge import CLAIMS, claimed

SAYS = {
    "saved": [
        "I've saved that.",
        "No problem, I have noted it down.",
        "Noted!",
        "Done! I’ve added eggs to your shopping list.",
        "Your shopping list has been saved to list.txt.",
        "The list with milk and eggs has been successfully saved.",
        "I've created a file called `todo.txt`.",
        "I'll remember that. Anything else?",
        "I've saved it, do you want anything else?",
        "好的，已经帮你保存了。",
        "已将清单保存到 list.txt。",
        "记住了！",
    ],
    "scheduled": [
        "I've set the reminder.",
        "I have set a daily reminder for 8:30.",
        "Reminder set for 9:00.",
        "Your alarm is set for seven.",
        "OK, I'll remind you in 2 minutes.",
        "已为你设置明天 8 点的提醒。",
        "提醒已设置。",
        "好的，我会在两分钟后提醒你。",
    ],
    "sent": ["I've sent the file.", "The file has been sent.", "文件已发送。"],
    "changed": ["I've updated your list.", "I moved the reminder to 4pm.", "已把提醒改到下午四点。"],
    "cancelled": ["I've cancelled the reminder.", "Your reminder has been canceled.", "已取消提醒。"],
}
SAYS_NOTHING = [
    "Got it!",
    "Sure, sounds good.",
    "Shall I save that?",
    "I can set a reminder if you like.",
    "I haven't saved it.",
    "I could not send the file.",
    "No reminder is set.",
    "Nothing has been saved yet.",
    "If you give me a time, I'll remind you.",
    "The manuscript has been stored in the Vatican since 1600.",
    "Napoleon sent an army to Spain.",
    "The match was cancelled because of rain.",
    "That tip saved me hours.",
    'You could write: "I have sent the invoice today."',
    "```\nprint('I have saved it')\n```",
    "好的！",
    "收到，谢谢。",
    "要不要我帮你设置提醒？",
    "还没有保存。",
    "提醒设置失败。",
    "需要我到时候提醒你吗？",
]


@pytest.mark.parametrize(("deed", "draft"), [(deed, draft) for deed, drafts in SAYS.items() for draft in drafts])
def test_a_claim_is_recognised(deed, draft):
    assert claimed(deed, draft)


@pytest.mark.parametrize("draft", SAYS_NOTHING)
def test_small_talk_questions_denials_and_quotations_claim_nothing(draft):
    assert [deed for deed in CLAIMS if claimed(deed, draft)] == []


def test_small_talk_is_not_nudged(office):
    office.model.says("Got it!")
    assert office.say("nice weather") == "Got it!"
    assert len(office.model.requests) == 1


def test_an_unbacked_claim_goes_back_and_neither_draft_nor_hint_is_shown_or_kept(office):
    office.model.says("I've saved your list, honest.").calls("write_file", path="a", content="x").says("Saved.")
    assert office.say("save my list") == "Saved.\n\n✓ Saved a (1 bytes)"
    assert "no tool saved anything" in office.model.requests[1]["messages"][-1]["content"]
    office.say("thanks")
    [copy] = (office.home.root / "sessions").iterdir()
    for text in (json.dumps(office.last_request), copy.read_text()):
        assert "honest" not in text
        assert "has not seen" not in text
    assert len(office.sent()) == 2


@pytest.mark.parametrize(
    ("claim", "correction"),
    [
        ("I've saved it.", "nothing was saved"),
        ("I've set the reminder.", "no reminder or task was set"),
        ("I've sent the file.", "not sent"),
    ],
)
def test_a_claim_that_survives_its_one_nudge_is_corrected(office, claim, correction):
    office.model.says(claim).says(claim)
    assert correction in office.say("do it")
    assert len(office.model.requests) == 2


def test_a_failed_call_backs_nothing(office):
    office.model.calls("edit_file", path="none.txt", old="a", new="b").says("I've changed it.").says("I've changed it.")
    assert "not sent, changed or cancelled" in office.say("change it")


def test_a_claim_about_an_earlier_turn_is_backed_by_that_turn(office):
    office.call("write_file", path="a", content="x")
    office.model.says("Yes, I saved it earlier.")
    assert office.say("did you save it?") == "Yes, I saved it earlier."
    office.model.says("I've saved the new one.").says("Sorry, not yet.")
    assert office.say("save another") == "Sorry, not yet."


def test_changing_the_wording_of_a_reply_needs_no_tool(office):
    office.model.says("I've changed the second sentence: here it is.")
    assert office.say("make it friendlier").endswith("here it is.")
    assert len(office.model.requests) == 1
