"""`xiaowang memory`, as it is run."""

import json
import os
from zoneinfo import ZoneInfo

import pytest

from office.chat.people import Person
from office.core.text import decode
from office.recall import transfer

CHAT = [
    {"id": "a1", "time": "2023-05-08T13:56:00", "speaker": "Zoë", "text": "What did you adopt?"},
    {"id": "a2", "time": "2023-05-08T13:57:00", "speaker": "Raj", "text": "A greyhound, from the café’s owner"},
    {"id": "b1", "time": "2023-09-01T08:00:00Z", "speaker": "Zoë", "text": "I adopted a tortoise"},
    {"id": 7, "time": "2023-10-01", "speaker": "Raj", "text": "My violin needs new strings"},
]
LINES = "\n".join(json.dumps(line, ensure_ascii=False) for line in CHAT)
PERSON = Person("owner", "owner", None, ZoneInfo("Europe/Berlin"), "en")


def test_import_and_search_need_no_daemon_and_no_chat_model(process, tmp_path):
    process.write_config(memory={})
    (file := tmp_path / "chat.jsonl").write_text(LINES)
    done = process.run("memory", "import", file)
    assert (done.returncode, done.stdout, done.stderr) == (0, "Imported 4; 0 there already; 0 bad lines.\n", "")
    assert "Imported 0; 4 there already" in process.run("memory", "import", file).stdout

    queries = "What did Raj adopt?\n\nmusical instrument\nWhat happened in September 2023?\n"
    found = process.run("memory", "search", "--json", "--limit", "1", input=queries)
    raj, nothing, music, september = map(json.loads, found.stdout.splitlines())
    assert raj == [{"id": "a2", "kind": "message", "text": CHAT[1]["text"], "time": "2023-05-08T13:57:00+02:00"}]
    assert (nothing, music[0]["id"], september[0]["id"]) == ([], "7", "b1")
    assert process.model.requests == []


@pytest.mark.full
def test_a_running_daemon_recalls_an_import_at_once_and_an_export_loads_again(mind, embeddings, tmp_path):
    office = mind.start(embedding_api=embeddings.settings())
    (file := tmp_path / "chat.jsonl").write_text(f'{LINES}\n{{"id": "x"}}\n')
    done = office.run("memory", "import", file)
    assert done.returncode == 1 and "line 5: Object missing required field `time`" in done.stderr
    assert "tortoise" in mind.recalled("my tortoise")
    office.call("remember", fact="Lives in Lyon")
    office.call("remember", fact="Lives in Oslo", replaces="Lyon")

    assert "Lyon" not in office.run("memory", "list").stdout
    assert "until 2026-10-20: Lives in Lyon" in office.run("memory", "list", "--history").stdout
    items, problems = transfer.read(office.run("memory", "export").stdout, mind.owner)
    ben = office.daemon.people.get("webhook:ben")
    assert problems == [] and mind.memory.take_in(mind.owner, items) == 0
    mind.memory.take_in(ben, items)
    assert [fact.text for fact in mind.memory.records.facts(ben.id)] == ["Lives in Oslo"]

    embeddings.texts.clear()
    assert office.run("memory", "reindex").returncode == 0 and CHAT[2]["text"] in embeddings.texts
    assert mind.memory.records.matching("owner", ["tortoise"])["tortoise"]


def test_each_line_gets_one_list_in_utf8_whatever_it_holds_and_whatever_the_locale(process, tmp_path):
    process.write_config(memory={"vectors": False})
    (file := tmp_path / "chat.jsonl").write_text(LINES)
    process.run("memory", "import", file)
    env = os.environ | {"LC_ALL": "C", "PYTHONCOERCECLOCALE": "0", "PYTHONUTF8": "0"}
    queries = ["\ufeffcafé", "", "  \r", '"*', "\0", "9999-12-31", "2000 years ago", "a\u2028b", "x" * 50_000]
    done = process.run("memory", "search", "--json", "--limit", "1", input="\n".join(queries), env=env)
    [first], *rest = map(json.loads, done.stdout.splitlines())
    assert (first["text"], rest, done.stderr) == (CHAT[1]["text"], [[]] * 8, "")


def test_usage_errors_name_the_cause(process, tmp_path):
    process.write_config(memory={})
    (file := tmp_path / "chat.csv").write_text("id,time\n1,2\n")
    for arguments, cause in [
        (["import", tmp_path / "absent"], "No such file"),
        (["import", file], "has no good line"),
        (["list", "--person", "nobody"], "Use one of: owner"),
        (["search", "--limit", "0", "x"], "from 1 to"),
    ]:
        done = process.run("memory", *arguments)
        assert done.returncode == 2 and cause in done.stderr


@pytest.mark.parametrize(
    "data",
    [
        LINES.encode("utf-8-sig"),
        LINES.replace("\n", "\r\n\r\n  \r\n").encode(),
        LINES.encode("utf-16"),
        LINES.encode("cp1252"),
        "\n".join(reversed(LINES.split("\n"))).encode(),
    ],
)
def test_a_file_loads_the_same_however_it_was_saved(data):
    assert transfer.read(decode(data), PERSON) == transfer.read(LINES, PERSON)


@pytest.mark.parametrize(
    ("line", "problem"),
    [
        ("{nope", "malformed"),
        ("[1]", "Expected `object`"),
        ('{"id": "x", "time": "01/02/2024", "text": "a"}', "'01/02/2024' is not ISO 8601"),
        ('{"id": "x", "time": "0001-01-01", "text": "a"}', "the year 1"),
        ('{"id": "x", "time": "2024-01-01", "text": " "}', "`text` is empty"),
        (json.dumps({"id": "x", "time": "2024-01-01", "text": "a" * 100_001}), "length <= 100000"),
    ],
    ids=range(6),
)
def test_a_bad_line_is_reported_by_number_and_the_rest_is_kept(line, problem):
    items, [reported] = transfer.read(f"\n{line}\n{LINES}", PERSON)
    assert len(items) == 4 and reported.startswith("line 2: ") and problem in reported


def test_a_newer_export_retires_a_fact_and_an_older_one_does_not_bring_it_back(mind):
    mind.start(vectors=False)
    lyon = {"id": "f1", "kind": "fact", "time": "2023-05-08", "text": "Lives in Lyon"}
    oslo = {"id": "f2", "kind": "fact", "time": "2024-01-01", "text": "Lives in Oslo"}
    for lines in ([lyon], [lyon | {"replaced": oslo["time"]}, oslo], [lyon]):
        mind.memory.take_in(mind.owner, transfer.read("\n".join(map(json.dumps, lines)), mind.owner)[0])
    assert (mind.facts(), mind.facts(history=True)) == (["Lives in Oslo"], ["Lives in Oslo", "Lives in Lyon"])
