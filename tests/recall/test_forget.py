"""Forgetting: what goes, what stays, and that no byte of it is left."""

import json
import struct

import pytest

from office.recall.records import Item
from office.recall.traces import MARK, Traces
from tests.fakes.provider import says
from tests.harness import MEMBER, minutes, wait_until

SECRET = "My locker code is zq4417, at Fitzwilliam gym"
WORDS = ("zq4417", "locker", "fitzwilliam")


def confide(mind):
    """The secret, and its copies and paraphrases in every place, among things that are to stay."""
    office = mind.office
    mind.tell("My sister Mia lives in Porto", "Sister Mia lives in Porto")
    office.model.calls("remember", fact="Locker code is zq4417")
    office.model.raw(says("Fine, I have the combination for Fitzwilliam.") | {"reasoning_content": "zq4417, then"})
    mind.tell(SECRET)
    office.model.says("It is ZQ4417.\nEnjoy the swim.")
    office.say("What was that number again?")
    office.model.says("You train at Fitzwilliam.")
    office.say("Where do I work out?")
    (office.workspace / "USER.md").write_text("# USER.md\n- Name: Ana\n- Locker: zq4417\n- Likes tea\n")
    for name in ("MEMORY.md", "memory/2026-10-19.md", "memory/topics/gym.md", ".results/call_1.txt"):
        (office.workspace / name).parent.mkdir(exist_ok=True)
        (office.workspace / name).write_text("Ana told me about Porto.\nShe goes to Fitzwilliam to exercise.\n")


def test_after_a_forget_no_byte_is_left_and_the_other_memories_remain(mind):
    office = mind.start(wait_seconds=30)
    confide(mind)
    office.call("render_page", title="Codes", template="table", data={"columns": ["a"], "rows": [["locker zq4417"]]})
    office.call("schedule", message="change the locker code zq4417", delay_seconds=9999)
    office.say("/new")
    office.call("archive")
    assert len(mind.traces(*WORDS)) >= 7
    [vector] = stored_vectors(office, mind.memory.search(mind.owner, SECRET, 9), SECRET)
    calls = len(office.model.requests)

    question = office.say("/forget locker code")
    assert "Fact, 2026-10-20: Locker code is zq4417" in question and SECRET in question and "Mia" not in question
    assert "Note: - Locker: zq4417" in question and mind.traces("zq4417")
    receipt = mind.approve(question)

    assert "Earlier backups are not touched" in receipt and "2026-10-27" in receipt
    assert len(office.model.requests) == calls
    assert mind.traces(*WORDS) == []
    assert not any(vector in path.read_bytes() for path in office.home.root.rglob("*") if path.is_file())
    assert mind.facts() == ["Sister Mia lives in Porto"]
    assert (office.workspace / "USER.md").read_text() == "# USER.md\n- Name: Ana\n- Likes tea\n"
    assert (office.workspace / "MEMORY.md").read_text() == "Ana told me about Porto.\n"
    assert "Porto" in mind.recalled("Which city is my sibling living in?")


def test_a_code_that_was_kept_as_a_number_or_in_a_sent_file_goes_too(mind):
    office = mind.start(wait_seconds=30)
    mind.tell("My safe code is 90417326")
    (office.workspace / "USER.md").write_text("- Safe: 90417326\n")
    office.call("send_file", path="USER.md")
    office.call("render_page", title="Codes", template="bar", data={"x": ["a"], "series": [{"values": [90417326]}]})
    office.call("list_files", limit=90417326)
    office.call("archive")
    mind.approve(office.say("/forget safe code"))
    assert mind.traces("90417326") == []


def stored_vectors(office, matches, text):
    import lancedb

    [folder] = (office.home.root / "memory_db").glob("*/*.lance")
    rows = lancedb.connect(folder.parent).open_table(folder.stem).to_arrow().to_pylist()
    ids = {match.item.id for match in matches if match.item.text == text}
    vectors = [struct.pack("384f", *row["vector"])[:64] for row in rows if row["id"] in ids]
    assert all(any(vector in file.read_bytes() for file in folder.rglob("data/*")) for vector in vectors)
    return vectors


def test_the_tool_erases_the_request_that_asked_for_it_and_chat_goes_on(plain):
    confide(plain)
    plain.office.model.calls("forget", query="locker code")
    assert "Forgotten" in plain.approve(plain.office.say("Please wipe that locker thing, the zq4417 one"))
    assert plain.traces(*WORDS, "please wipe") == []
    assert plain.office.say("hello") == "ok"


def test_chinese_is_forgotten_too(plain):
    plain.reply = "好的，你的保险箱是七三九二。"
    plain.tell("我的保险箱的密码是七三九二", "保险箱密码是七三九二")
    plain.reply = "好的"
    plain.tell("我妹妹住在杭州", "妹妹住在杭州")
    plain.approve(plain.office.say("/forget 保险箱密码"))
    assert plain.traces("七三", "保险") == [] and plain.facts() == ["妹妹住在杭州"]


def test_a_denied_forget_erases_nothing_and_a_later_one_takes_its_words_too(plain):
    confide(plain)
    code = plain.office.say("/forget locker").split("/deny ")[1].split()[0]
    plain.office.say(f"/deny {code}")
    assert "Locker code is zq4417" in plain.facts()
    plain.approve(plain.office.say("/forget zq4417"))
    assert plain.traces(*WORDS) == []


def test_memories_that_only_look_alike_stay(plain):
    for text in ("My bike code is 9921", "My locker code is 4417", "The party is at my gym", "I love art"):
        plain.reply = f"So: {text}"
        plain.tell(text, text)
    plain.approve(plain.office.say("/forget my locker code"))
    plain.approve(plain.office.say("/forget art"))
    assert sorted(plain.facts()) == ["My bike code is 9921", "The party is at my gym"]
    assert len(plain.office.query("SELECT 1 FROM messages WHERE text LIKE '%bike code is 9921'")) == 2


def test_another_fact_from_the_same_message_stays(plain):
    plain.notes |= {"Rex": "Has a dog called Rex", "diabetes": "Has diabetes"}
    plain.tell("I walk my dog Rex daily because of my diabetes")
    plain.approve(plain.office.say("/forget diabetes"))
    assert plain.facts() == ["Has a dog called Rex"] and plain.traces("diabet") == []


@pytest.mark.parametrize("said", ["My locker code:\nzq4417\nbanana", "Here is my locker code. It is zq4417."])
def test_the_rest_of_an_erased_message_leaves_no_trace_in_the_archive_or_a_later_reply(plain, said):
    plain.tell(said)
    plain.office.model.says("It was zq4417, as you told me on Tuesday.")
    plain.office.say("What was that number?")
    plain.office.call("archive")
    plain.approve(plain.office.say("/forget locker code"))
    assert plain.traces("zq4417", "banana", "locker") == []


def test_a_code_that_was_sent_as_a_message_of_its_own_goes_too(plain):
    office = plain.office.restart(debounce_seconds=3)
    for text in ("my locker code", "zq4417", "and my bike is 9921"):
        office.say(text)
    office.advance(10)
    plain.approve(office.say("/forget locker code"))
    assert plain.traces("zq4417") == [] and plain.memory.search(plain.owner, "9921", 1)


def test_what_only_an_imported_reply_or_a_facts_people_hold_is_found_and_erased(plain):
    reply = Item("message", "The router password is zq4417", 1.7e9, "a", "assistant", own=False)
    plain.memory.take_in(plain.owner, [reply, Item("fact", "Sister is in Porto", 1.7e9, "b", people=["Ottilie"])])
    for words in ("router password", "Ottilie"):
        plain.approve(plain.office.say(f"/forget {words}"))
    assert plain.traces("zq4417", "ottilie") == []


def test_notes_and_reminders_that_an_erased_reply_only_quoted_stay(plain):
    office, notes = plain.office, "- Drinks green tea\n"
    (office.workspace / "USER.md").write_text(notes)
    office.model.calls("schedule", message="Take the heart pills", delay_seconds=9999)
    office.say("remind me to take the heart pills")
    office.model.says(f"I know this:\n{notes}Take the heart pills")
    office.say(f"{SECRET}. What else do you know?")
    plain.approve(office.say("/forget locker code"))
    assert (office.workspace / "USER.md").read_text() == notes
    assert office.query("SELECT message FROM jobs") == [("Take the heart pills",)]


def test_a_reminder_loses_its_words_only_if_it_names_the_thing_and_the_approval_says_so(plain):
    office, kept = plain.office, ["Dentist appointment", "Put the bins out on Friday"]
    plain.tell(*["I have a therapy appointment with Dr Lee on Friday"] * 2)
    (office.workspace / "MEMORY.md").write_text("The market is on Friday\n")
    for message in [*kept, "Pay for therapy"]:
        office.call("schedule", message=message, delay_seconds=9999)
    question = office.say("/forget therapy")
    assert "loses its words: Pay for therapy" in question and "shares a word: Dentist appointment" in question
    assert "bins" not in question and "market" not in question
    plain.approve(question)
    assert office.query("SELECT message FROM jobs ORDER BY id") == [(text,) for text in [*kept, MARK]]
    assert plain.traces("therapy") == []


@pytest.mark.parametrize(
    ("said", "query", "word"),
    [("I take sertraline for depression", "depression", "sertraline"), ("My affair is with June", "affair", "June")],
)
def test_a_reminder_that_stays_shields_no_note(plain, said, query, word):
    plain.tell(said, said)
    plain.office.call("schedule", message=f"Fetch {word}", delay_seconds=9999)
    (note := plain.office.workspace / "MEMORY.md").write_text(f"Mornings, with {word}\nLikes tea\n")
    plain.approve(plain.office.say(f"/forget {query}"))
    assert note.read_text() == "Likes tea\n" and plain.office.query("SELECT name FROM jobs") == [(f"Fetch {word}",)]


def test_a_coming_step_of_a_workflow_that_only_shares_a_word_stays(plain):
    office = plain.office
    plain.tell(*["I have a therapy appointment with Dr Lee"] * 2)
    office.call("create_workflow", name="car", yaml="steps:\n- {id: a, ask: 'Book the garage appointment?'}")
    office.call("run_workflow", name="car")
    plain.approve(office.say("/forget therapy"))
    assert "Book the garage appointment?" in office.query("SELECT spec FROM steps")[0][0]


@pytest.mark.parametrize(
    ("query", "goes", "stays"),
    [
        ("Daniel", "Daniel's debt is large", "Daniela is my sister"),
        ("ann", "Ann is my neighbour", "Anne is my boss"),
        ("René", "René plays chess", "Renée sings"),
        ("flat 1", "The key of flat 1 is lost", "I rent flat 12"),
        ("flat 12", "I rent flat 12b", "Jo owns flat 120"),
        ("card 4111", "My card 4111222233334444 is lost", "My card 41112 is blue"),
        ("房间12", "房间12漏水", "房间120空着"),
        ("vitamin D", "I take vitamins D and K", "I take vitamin C daily"),
        ("Fitzwilliam", "I train at fitzwilliamgym.example", "I swim daily"),
    ],
)
def test_a_namesake_or_another_number_is_not_forgotten(plain, query, goes, stays):
    for text in (goes, stays):
        plain.tell(text, text)
    plain.approve(plain.office.say(f"/forget {query}"))
    assert plain.facts() == [stays] and plain.office.query("SELECT 1 FROM messages WHERE text = ?", stays)
    assert plain.traces(goes) == []


def test_chat_goes_on_while_a_forget_waits_for_a_reader_of_the_store(plain):
    office = plain.office
    plain.tell(SECRET)
    code = office.say("/forget locker code").split("/approve ")[1].split()[0]
    with office.store.reader() as db:
        db.execute("BEGIN")
        db.execute("SELECT * FROM memories").fetchall()
        office.post(f"/approve {code}")
        wait_until(lambda: office.query("SELECT 1 FROM state WHERE key GLOB 'forgetting:*' AND value = '0'"))
        office.post("hello", MEMBER)
        wait_until(lambda: office.sent("ok", chat=MEMBER))
    wait_until(lambda: office.sent("Forgotten"))
    assert plain.traces(*WORDS) == []


def test_a_forget_that_keeps_failing_is_tried_seldom_and_stops_no_other(plain):
    office, tries = plain.office, []

    def eraser(person, rewrite):
        tries.append(person.id)
        assert person.id != "owner", "the disk is away"

    office.daemon.erasers.append(eraser)
    for sender in ("ana", MEMBER):
        plain.tell(SECRET, sender=sender)
        answer = plain.approve(office.say("/forget locker code", sender), sender=sender)
    tries.clear()
    office.advance(minutes(11))
    assert "Forgotten" in answer and tries == ["owner"]


def test_a_member_forgets_only_their_own(plain):
    plain.tell(SECRET)
    assert "Nothing that I keep matches" in plain.office.say("/forget locker", sender=MEMBER)
    plain.tell("My locker is number 12", sender=MEMBER)
    question = plain.office.say("/forget locker", sender=MEMBER)
    assert "zq4417" not in question and "Forgotten" in plain.approve(question, sender=MEMBER)
    assert "zq4417" in plain.recalled("my locker code?")


def test_words_that_match_everything_or_nothing_ask_no_approval(plain):
    plain.tell(SECRET)
    for text in ("it", "*", "submarine"):
        assert "Nothing that I keep matches" in plain.office.say(f"/forget {text}")


def test_a_forget_that_fails_half_way_says_so_and_is_finished_later(plain):
    copy, working = plain.office.home.root / "copy.txt", []

    def eraser(person, rewrite):
        assert working, "the disk is away"
        copy.write_text(rewrite(copy.read_text()))

    plain.office.plugs.append(lambda daemon: daemon.erasers.append(eraser))
    plain.office.restart()
    confide(plain)
    copy.write_text(json.dumps({"said": SECRET, "other": "tea"}))
    answer = plain.approve(plain.office.say("/forget locker code"))
    assert "Forgotten" not in answer and "could not be erased yet" in answer
    working.append(True)
    plain.office.restart()
    assert plain.traces(*WORDS) == [] and json.loads(copy.read_text()) == {"said": MARK, "other": "tea"}


@pytest.mark.full
def test_a_crash_in_the_middle_of_a_forget_is_finished_at_the_next_start(process, embeddings):
    process.start(memory={"embedding_api": embeddings.settings(), "idle_seconds": 0.1})
    process.post(SECRET)
    process.wait_for("ok")
    process.post("/new")
    wait_until(lambda: list(process.home.root.glob("memory_db/*/manifest.json")), 90)
    process.kill()
    process.start()
    embeddings.answering.clear()  # so the child cannot start, and the forget hangs after the store's part
    process.post("/forget locker code")
    process.post(f"/approve {process.wait_for('/approve')[0].text.split('/approve ')[1].split()[0]}")
    wait_until(lambda: process.query("SELECT 1 FROM messages WHERE source = 'person' AND text = ?", MARK))
    process.kill()
    assert not process.sent("Forgotten")
    embeddings.answering.set()
    process.start().wait_for("Forgotten", seconds=90)
    files = [path for path in process.home.root.rglob("*") if path.is_file()]
    assert [path.name for path in files for word in WORDS if word.encode() in path.read_bytes().lower()] == []


@pytest.mark.parametrize(
    ("text", "clean"),
    [
        ("a\r\nthe Lockers' codes\r\nb", f"a\r\n{MARK}\r\nb"),
        (
            '{"role": "user", "pin": 4417, "text": "x\\ncode 4417"}',
            f'{{"role": "user", "pin": "{MARK}", "text": "x\\n{MARK}"}}',
        ),
        (f"<p>{'tea ' * 100}</p><b>4417</b>", f"<p>{'tea ' * 100}</p><b>{MARK}</b>"),
        ('{"id": "4417"}', f'{{"id": "{MARK}"}}'),
        ("order 144170", "order 144170"),
    ],
)
def test_blanking_keeps_the_shape_of_a_text(text, clean):
    assert Traces("locker code", ["4417"]).blank(text) == clean


@pytest.mark.parametrize(
    ("text", "draft"),
    [
        ("Please forget what I told you about the locker", "Of course, I'll forget."),
        ("can you forget my locker code?", "Consider it forgotten."),
        ("Forget the locker code.", "Okay, I won't keep that."),
        ("把柜子密码忘了吧", "好的，我已经忘记了。"),
        ("忘掉我的柜子密码", "好的，我不会再记着了。"),
    ],
)
def test_a_promise_to_forget_that_erases_nothing_is_sent_back_and_then_owned_up_to(plain, text, draft):
    confide(plain)
    plain.reply = draft
    warning = plain.office.say(text).partition("⚠")[2]
    assert "/forget" in warning and "Call forget now" in plain.office.model.requests[-1]["messages"][-1]["content"]


@pytest.mark.parametrize(
    ("text", "draft"),
    [
        ("forget it", "Consider it forgotten."),
        ("don't forget my birthday", "I'll never forget it."),
        ("I always forget names", "Names are easily forgotten."),
        ("forget the poem, tell me a joke", "Sure, I'll forget the poem."),
        ("Never mind, forget that.", "No problem, consider it forgotten."),
        ("Can you erase my hard drive with a magnet?", "A drive is rarely erased by one."),
        ("I read and forget what I read. Tips?", "Most of it is forgotten within a day."),
        ("我把密码忘了，怎么办", "如果已经忘记密码，可以点击找回密码。"),
        ("忘记我的密码了怎么办", "忘记密码的话，可以点击找回密码。"),
        ("忘了我刚才要说什么", "忘了也没关系，想起来再说。"),
        ("背的单词总是忘掉，怎么办", "不复习就会忘记，建议间隔复习。"),
        ("我把钥匙忘在家里了", "下次出门前检查一下，就不会忘了。"),
    ],
)
def test_other_talk_of_forgetting_is_let_through(plain, text, draft):
    plain.reply = draft
    assert plain.office.say(text) == draft


def test_a_promise_not_to_forget_claims_a_saving_and_no_erasure(plain):
    plain.reply = "我不会忘记的。"
    assert plain.office.say("别忘了我对花生过敏") == "我不会忘记的。\n\n⚠ In fact nothing was saved."
