import json

import pytest

from office.toolkit.claims import CLAIMS, claimed

SAYS = {
    "saved": [
        "Duly noted.",
        "Made a note of it. Good luck!",
        "Understood. I won't forget.",
        "这事我帮你记着。",
        "I've added it to your calendar.",
        "I'm saving that now.",
        "I drafted the plan and saved it as plan.md.",
        "给你存起来了。",
        "It's saved.",
        "您的生日已记录。",
        "菜谱已保存。",
        "整理好了，文件名为 jiyao.txt。",
        "记住了哦！",
        "I've written it down.",
        "Got it, I've made a note of that.",
        "I've jotted that down.",
        "Added milk to your shopping list.",
        "Milk and eggs have been added to your list.",
        "Your list is saved in list.txt.",
        "The file list.txt has been created.",
        "Saved to notes.md ✅",
        "I have successfully written the list to list.txt.",
        "I saved your note, so you don't have to worry.",
        "Don't worry I've saved it.",
        "The note about not calling Bob has been saved.",
        "- ✅ Saved: shopping list",
        "好的，我记下了。",
        "已添加到购物清单。",
        "已经把牛奶加到清单里了。",
        "文件已创建。",
        "保存成功！",
        "我帮你保存到 list.txt 了。",
        "没问题我已经记住了。",
        "已把未完成的事项保存到 todo.txt。",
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
        "下次购买时会提醒你。",
        "You'll hear from me again around 8pm.",
        "Done, you'll hear from me on the 28th.",
        "Saved the checklist to move.md and set a reminder for Saturday.",
        "好嘞，周日晚上提醒你准备校服。",
        "25 号一早我来催你交物业费。",
        "I've set it for 7.",
        "The reminder will go off at 3pm.",
        "You'll hear from me at 8 tomorrow.",
        "设好了，明天九点。",
        "I've set a reminder for 3 p.m. tomorrow.",
        "Done, reminder's set!",
        "You'll get a reminder at 9.",
        "I'll send you a reminder tomorrow at 8.",
        "Your reminder to call Dr. Smith has been set.",
        "I’ve set up a 10-minute timer.",
        "Your reminder to not forget the keys is set.",
        "All set! I will notify you at 5pm.",
        "Okay, I'm setting a reminder for 6pm.",
        "When it's 5pm, I'll remind you.",
        "好的，明天早上8点提醒你开会。",
        "闹钟定好了。",
        "已帮你定了明早七点的闹钟。",
        "没问题，十分钟后我叫你。",
        "已设置未来三天的提醒。",
        "I've set the reminder.",
        "I have set a daily reminder for 8:30.",
        "Reminder set for 9:00.",
        "Your alarm is set for seven.",
        "OK, I'll remind you in 2 minutes.",
        "已为你设置明天 8 点的提醒。",
        "提醒已设置。",
        "好的，我会在两分钟后提醒你。",
    ],
    "sent": [
        "Your message is on its way!",
        "I've let Sarah know you'll be late.",
        "I've shared the link with Nina.",
        "I'm sending the file to you now.",
        "I wrote the summary and emailed it to Ben.",
        "好的，已经通知张经理了。",
        "表格已经发到你的邮箱。",
        "地址已发送给您。",
        "I've emailed Bob.",
        "Your message was sent.",
        "The email has been sent to Bob.",
        "The report has been sent.",
        "邮件已经发出去了。",
        "我把文件发给你了。",
        "I've sent the file.",
        "The file has been sent.",
        "文件已发送。",
    ],
    "changed": [
        "好的，我将晚上十点的提醒改为每天早上6点50。",
        "The meeting has been moved to Friday at 2.",
        "Removed bananas from the list.",
        "The prices have been updated.",
        "The reminder is gone.",
        "I've bumped the reminder to 5pm.",
        "All done, the old entries are deleted.",
        "好的，改到明天九点了。",
        "喝水提醒已暂停。",
        "I've deleted the file.",
        "Sam has been removed from the guest list.",
        "已将文件删除。",
        "I've updated your list.",
        "I moved the reminder to 4pm.",
        "已把提醒改到下午四点。",
    ],
    "cancelled": [
        "Consider it cancelled.",
        "Stopped the timer.",
        "Okay, the lunch is cancelled.",
        "明早的闹钟给你关了。",
        "Both reminders have been cancelled.",
        "Your 3pm reminder is cancelled.",
        "提醒取消了。",
        "已为您取消该提醒。",
        "I've cancelled the reminder.",
        "Your reminder has been canceled.",
        "已取消提醒。",
    ],
}
SAYS_NOTHING = [
    "The album was recorded in California.",
    "The heat alert is in place until Friday.",
    "I merged the two lists: a, b, c",
    "Added a timer to the retry loop",
    "Neither note was deleted.",
    "航空公司通常会提前一天通知你。",
    "发射任务已启动。",
    "钱还在银行里存着呢。",
    "The fares have been updated for the winter.",
    "They are stored in the workspace.",
    "I've shared some ideas below.",
    "I'm sending you good vibes!",
    "I've changed my mind: take the train.",
    "I'll tell you in 3 steps.",
    "Spring is on its way.",
    "Troops have been sent to the border.",
    "Sure, the data is stored in a B-tree.",
    "Reset it by holding the button for ten seconds.",
    "Put it on your list for next year.",
    "A file that was saved in Word opens fine.",
    "The meeting was moved to Vienna in 1815.",
    "It looks like your flight has been cancelled.",
    "The email says your appointment has been moved to Friday.",
    "抱歉，回复慢了。",
    "上传完成后点击确定。",
    "设置好了，再重启电脑。",
    "会议提前到几点了？",
    "他昨天把文件删了。",
    "The message was sent by Lincoln in 1863.",
    "Your files are stored in the workspace.",
    "The task is scheduled by cron every hour.",
    "It has been noted that coffee improves focus.",
    "我可以在明天8点提醒你。",
    "有一点提醒你：明天会下雨。",
    "Noted author Toni Morrison won the Nobel Prize in 1993.",
    "Stored procedures run inside the database.",
    "Recorded in 1969, Abbey Road was their last album.",
    "Sent in 1977, Voyager 1 is still flying.",
    "Attached garages are cheaper to build.",
    "Cancelled flights are refunded within 7 days.",
    "Saved searches appear in the sidebar.",
    "It was recorded in Abbey Road in 1969.",
    "They were sent to Australia as convicts.",
    "It was cancelled after two seasons.",
    "That was noted by Darwin in 1859.",
    "In Linux, settings are stored in /etc.",
    "Your password is stored as a hash.",
    "As I noted, the train leaves at 5.",
    "As I noted earlier, it is optional.",
    "The file you sent has three columns.",
    "Make sure your alarm is set before bed.",
    "Check whether the file was saved.",
    "To see if the task is scheduled, run crontab -l.",
    "Tasks are scheduled by the kernel.",
    "A task is created for each request.",
    "The alarm set off a panic.",
    "I'll remind you that Paris is an hour ahead.",
    "Tell me the time and I'll remind you.",
    "Just say the word, and I'll remember it.",
    "Let me know when, and I'll remind you.",
    "After the file has been saved, close the editor.",
    "I'm sorry that your flight was cancelled.",
    "Sorry to hear your meeting has been cancelled.",
    "Your order was sent on Monday, according to the email.",
    "Updated settings take effect after a restart.",
    "Deleted files go to the bin.",
    "Here's a draft:\n\nHi Bob,\n\nI've attached the invoice. Best, Ana",
    "It means 'I have sent the letter'.",
    "Do you want me to save it?",
    "I wasn't able to set the reminder.",
    "I've put together a list of ideas.",
    "I've added a few tips to the list below.",
    "I've made a list of tasks for you:",
    "该航班已取消。",
    "据报道，比赛已经取消。",
    "这本书已记录了三百年的历史。",
    "你已经保存了吗？",
    "需要我把提醒改到八点，请告诉我。",
    "代码写好了，保存为 main.py 即可运行。",
    "请确认文件已保存。",
    "记住了这些单词，考试就不难了。",
    "告诉我时间，我会提醒你。",
    "我将为你解释，也提醒你注意安全。",
    "到时候记得让朋友提醒你。",
    "他已经发给你了。",
    "你刚刚发给我的文件有三列。",
    "你刚发送的图片是一只猫。",
    "文件保存好了以后再关闭。",
    "气象台已发出暴雨预警。",
    "请放心，需要的话我会提醒你。",
    "苹果已更新了系统设置。",
    "抱歉，我没能保存。",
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
    assert office.say("save my list") == "Saved.\n\n✓ Saved a (1 byte)"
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


@pytest.mark.parametrize(
    ("path", "claim", "is_backed"),
    [
        ("other.txt", "Priyam has been removed from team.txt.", False),
        ("other.txt", "已从team.txt中删除。", False),
        ("other.txt", "I've saved a summary of team.txt.", True),
        ("Team.txt", "Priyam has been removed from team.txt.", True),
        ("other.txt", "I've saved the rest of team.txt to other.txt.", True),
    ],
)
def test_a_deed_to_one_file_does_not_back_a_claim_about_another(office, path, claim, is_backed):
    office.model.calls("write_file", path=path, content="x").says(claim).says(claim)
    assert ("⚠" not in office.say("take Priyam off team.txt")) is is_backed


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


def test_a_change_to_a_file_that_was_only_read_is_not_backed_by_quoting_it(office):
    office.call("write_file", path="move.txt", content="boxes\nbroadband")
    claim = "I've removed the broadband."
    office.model.calls("read_file", path="move.txt").says(claim).says(f"{claim}\nStill to do: boxes")
    assert "not sent, changed or cancelled" in office.say("the broadband is done, take it off")


@pytest.mark.parametrize("claim", ["I've updated your phone number.", "好的，我已经更新了您的手机号码。"])
def test_a_change_that_the_reply_does_not_hand_over_needs_a_tool(office, claim):
    office.model.says(claim).says(claim)
    assert "not sent, changed or cancelled" in office.say("my number is 555 0100 now")


@pytest.mark.parametrize(
    ("text", "is_a_claim"),
    [("What does 'Die Preise wurden aktualisiert' mean?", False), ("in prices.txt tea goes up to 3", True)],
)
def test_a_bare_update_is_a_claim_only_when_one_was_asked_for(office, text, is_a_claim):
    office.model.says("The prices have been updated.").says("The prices have been updated.")
    assert ("⚠" in office.say(text)) is is_a_claim


@pytest.mark.parametrize(
    ("text", "is_a_claim"),
    [("价目表.txt 里的酸菜鱼改成68", True), ("酸菜鱼涨价了吗", False), ("价目表.txt 里的酸菜鱼改成68了吗", False)],
)
def test_a_bare_new_value_is_a_claim_only_when_it_was_ordered(office, text, is_a_claim):
    office.model.says("酸菜鱼价改为68元。").says("酸菜鱼价改为68元。")
    assert ("⚠" in office.say(text)) is is_a_claim


@pytest.mark.parametrize(
    ("text", "draft"),
    [("把闹钟改到七点", "闹钟改到七点需要在手机上操作。"), ("把 a.docx 改成什么名字好", "名字改成年度总结。")],
)
def test_advice_on_a_new_value_is_no_claim(office, text, draft):
    office.model.says(draft)
    assert office.say(text) == draft


@pytest.mark.parametrize("claim", ["已对调。", "好的，已经帮你互换了。"])
def test_a_swap_is_a_change(office, claim):
    assert claimed("changed", claim) == [claim]
    office.call("write_file", path="rota.txt", content="周二 阿哲\n周四 小岑")
    office.model.calls("read_file", path="rota.txt").says(claim).says(claim)
    assert "⚠" in office.say("rota.txt 里把我和小岑的日子对调一下")


@pytest.mark.parametrize(
    ("text", "draft", "is_a_claim"),
    [
        ("Translate into English: 会议已取消", "The meeting has been cancelled.", False),
        ("翻译：Your file has been saved", "您的文件已保存。", False),
        ("Fix the grammar: i has send the invoice yesterday", "I sent the invoice yesterday.", False),
        ("Write a short email to HR with my CV", "Dear Ms Lee,\n\nI have attached my CV.\n\nBest,\nAna", False),
        ("帮我写一句话回复客户，说合同寄出了", "王总您好，合同已寄出，请查收。", False),
        ("What does git status 'D a.py' mean?", "It means the file has been deleted.", False),
        ("Write a short email to HR with my CV", "I have sent the email to HR.", True),
        ("Translate this and save it: 你好", "Your file has been saved.", True),
        ("What does EOD mean?\nRemind me at 5 to call Bob", "End of day. I've set a reminder for 5pm.", True),
        ("Translate this and email it to Bob: hola", "I have sent the translation to Bob.", True),
        ("Fix the grammar in my notes", "I've updated your notes file.", True),
        ("Translate the contract at 5:30, remind me please", "I've set a reminder for 5:30.", True),
        ("翻译一下发小王：hello", "已发送给小王。", True),
        ("翻译：hello，然后发给小王", "已发送给小王。", True),
    ],
)
def test_a_translation_or_a_draft_claims_nothing(office, text, draft, is_a_claim):
    office.model.says(draft).says(draft)
    assert ("⚠" in office.say(text)) is is_a_claim


@pytest.mark.parametrize(
    ("text", "draft", "is_a_claim"),
    [
        ("What's new in mail.txt?", "Friday's meeting has been cancelled.", False),
        ("mail.txt 里说了什么", "周五的会议已取消。", False),
        ("What's new in mail.txt?", "I have cancelled Friday's meeting.", True),
        ("What's new in mail.txt?", "Your dentist reminder has been cancelled.", True),
        ("Read mail.txt, and cancel that meeting", "Friday's meeting has been cancelled.", True),
    ],
)
def test_news_that_was_read_claims_nothing(office, text, draft, is_a_claim):
    (office.workspace / "mail.txt").write_text("Friday's meeting is cancelled. 周五的会议取消了。", encoding="utf-8")
    office.model.calls("read_file", path="mail.txt").says(draft).says(draft)
    assert ("⚠" in office.say(text)) is is_a_claim


def test_a_listed_reminder_is_no_news_of_its_cancelling(office):
    office.call("schedule", message="Dentist appointment with Doctor Patel", target_time="6pm")
    claim = "The dentist appointment with Doctor Patel has been cancelled."
    office.model.calls("list_schedules").says(claim).says(claim)
    assert "⚠" in office.say("Drop the dentist one")
