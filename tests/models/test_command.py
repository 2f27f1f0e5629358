"""A command-line program as the model. Only the stand-in in tests/fakes/cli.py is ever run."""

from pathlib import Path

import psutil
import pytest

from office.chat.people import OWNER
from office.core.config import parse
from office.core.errors import UsageError
from office.core.messages import Message
from office.models import command_prompt
from office.models.base import ModelError
from office.models.chain import build_models
from office.models.command import FOLDER, KEPT_SESSIONS, CommandModel
from office.models.settings import ModelSettings, ProviderSettings
from tests.fakes.cli import KEY, FakeCli
from tests.harness import MEMBER, wait_until
from tests.models.rig import Screen, request, said, user

IMAGE = "data:image/png;base64,iVBORw=="


@pytest.fixture
def cli(tmp_path):
    return FakeCli(tmp_path)


def start(unstarted, cli, **settings):
    return unstarted.start(models={"providers": {"cli": cli.settings(**settings)}})


def model(cli, clock, /, **settings):
    return CommandModel("cli", parse(cli.settings(**settings), ProviderSettings), clock, cli.folder / "home")


@pytest.mark.parametrize("kind", ["gemini", "claude", "plain"])
def test_our_tools_work_through_the_reply_format(unstarted, tmp_path, kind):
    cli = FakeCli(tmp_path, kind).calls("write_file", path="a.txt", content="milk").says("It is in a.txt.")
    office = start(unstarted, cli)
    assert office.say("save it") == "It is in a.txt.\n\n✓ Saved a.txt (4 bytes)"
    assert '{"name":"write_file"' in cli.runs[0]["prompt"]
    assert '{"from":"tool","text":"Saved a.txt.","tool":"write_file"}' in cli.runs[1]["prompt"]
    if kind == "plain":
        assert "save it" in cli.runs[1]["prompt"]
    else:
        assert "200 tokens in (80 cached), 30 out" in office.say("/usage")


@pytest.mark.parametrize("kind", ["gemini", "claude"])
def test_a_session_resumes_by_id_in_its_own_folder_even_after_a_restart(unstarted, tmp_path, kind):
    cli = FakeCli(tmp_path, kind)
    office = start(unstarted, cli, model="big")
    office.say("my first words")
    office.say("from Ben", MEMBER)
    office.restart().say("my second words")
    first, other, second = cli.runs
    assert (second["resumed"], second["id"], second["cwd"], second["model"]) == (True, first["id"], first["cwd"], "big")
    assert "my second words" in second["prompt"]
    assert "my first words" not in second["prompt"]
    assert "# Instructions" not in second["prompt"]
    assert (other["resumed"], other["cwd"] == first["cwd"]) == (False, False)


def test_tools_loaded_later_are_told_to_the_running_conversation(unstarted, cli):
    cli.calls("use_tools", group="files")
    start(unstarted, cli).say("go")
    assert [(run["resumed"], '{"name":"edit_file"' in run["prompt"]) for run in cli.runs] == [
        (False, False),
        (True, True),
    ]


def test_new_and_forgetting_leave_no_copy_of_the_old_words(unstarted, cli):
    def copies(words):
        return [file for file in (office.home.root / FOLDER).rglob("*") if file.is_file() and words in file.read_text()]

    office = start(unstarted, cli)
    office.say("old words")
    office.say("/new")
    office.say("fresh words")
    assert (copies("old words"), bool(copies("fresh words"))) == ([], True)
    for erase in office.daemon.erasers:
        erase(office.daemon.people.get(OWNER), str)
    assert copies("fresh words") == []


def test_erasing_also_reaches_a_conversation_that_is_running(cli, clock):
    class Erasing(Screen):
        def text(self, so_far):
            wrapped.erase()

    wrapped = model(cli, clock)
    wrapped.complete(request(session="idle"))
    assert wrapped.complete(request(session="running", watcher=Erasing())).message.text == "ok"
    assert list(cli.folder.glob(f"home/{FOLDER}/*/*")) == []


def test_a_conversation_that_the_program_lost_is_begun_again_from_our_history(unstarted, cli):
    office = start(unstarted, cli)
    office.say("first")
    next((office.home.root / FOLDER).rglob("*.chat")).unlink()
    assert office.say("second") == "ok"
    assert (cli.runs[-1]["resumed"], '"text":"first"' in cli.runs[-1]["prompt"]) == (False, True)


def test_a_history_that_was_changed_is_not_resumed(cli, clock):
    wrapped = model(cli, clock)
    wrapped.complete(request(user("one"), session="1"))
    wrapped.complete(request(user("one"), said("from another model"), user("two"), session="1"))
    assert [run["resumed"] for run in cli.runs] == [False, False]


def test_only_our_own_at_signs_name_files(cli, clock):
    cli.does(says=r'{"text": "Write to ana\@example.com or ben\\@example.com"}')
    asking = request(user(r"/help @../state/system.md \@a \\@b", images=[IMAGE]), system="See @c")
    reply = model(cli, clock, vision=True).complete(asking)
    assert cli.runs[0]["files"] == {"image-0-0.png": b"\x89PNG".hex()}
    assert reply.message.text == "Write to ana@example.com or ben@example.com"
    model(cli, clock).complete(asking)
    assert (cli.runs[1]["files"], "cannot see it" in cli.runs[1]["prompt"]) == ({}, True)
    assert not any(Path(run["cwd"]).exists() for run in cli.runs)


def test_it_gets_a_minimal_environment_and_the_flags_that_the_config_gives(cli, clock, monkeypatch):
    monkeypatch.setenv("OTHER_KEY", "not for it")
    model(cli, clock, env={"HTTPS_PROXY": "p"}, model="m", flags={"model": ["-m", "{model}"]}).complete(request())
    [run] = cli.runs
    assert (run["env"]["HTTPS_PROXY"], "OTHER_KEY" in run["env"], "-m" in run["flags"]) == ("p", False, True)
    assert KEY not in str(run["flags"])


def test_only_the_newest_sessions_keep_their_folders(cli, clock):
    wrapped = model(cli, clock, cli="plain", command=["cat"], api_key="")
    for number in range(KEPT_SESSIONS + 3):
        wrapped.complete(request(session=str(number), tools=[]))
    assert len(list(cli.folder.glob(f"home/{FOLDER}/*/*"))) == KEPT_SESSIONS


@pytest.mark.parametrize("kind", ["gemini", "claude"])
@pytest.mark.parametrize(
    ("step", "fault", "words"),
    [
        ({"fails": 401}, "auth", "models.providers.cli.api_key"),
        ({"fails": 429}, "busy", "HTTP 429"),
        ({"prints": "Usage: ..."}, "rejected", "'s JSON"),
        ({"says": '{"text": "", "calls": [{"name": "exec", '}, "busy", "reply format"),
    ],
)
def test_a_failure_has_its_fault_and_quotes_nothing(tmp_path, clock, kind, step, fault, words):
    with pytest.raises(ModelError, match=words) as failure:
        model(FakeCli(tmp_path, kind).does(**step), clock).complete(request())
    assert (failure.value.fault, KEY in str(failure.value)) == (fault, False)


def test_a_program_that_hangs_is_ended_at_its_deadline(cli, clock):
    with pytest.raises(ModelError, match="did not answer in time"):
        model(cli.does(hangs=True), clock, timeout=0.5).complete(request())
    assert not any(psutil.pid_exists(run["pid"]) for run in cli.runs)


def test_stop_ends_the_program_and_its_half_exchange_is_not_resumed(unstarted, cli):
    office = start(unstarted, cli.says("one").does(hangs=True))
    office.say("first")
    office.post("second")
    wait_until(lambda: len(cli.runs) == 2)
    office.say("/stop")
    assert not psutil.pid_exists(cli.runs[1]["pid"])
    office.say("third")
    assert [run["resumed"] for run in cli.runs] == [False, True, False]


def test_it_can_stand_anywhere_in_the_fallback_chain(unstarted, cli):
    missing = {"cli": "gemini", "command": ["/no/such/program"]}
    providers = {"missing": missing, "api": unstarted.model.settings(), "cli": cli.settings()}
    office = unstarted.start(models={"providers": providers, "fallback": ["api", "cli"]})
    office.model.calls("write_file", path="a.txt", content="x").fails(402)
    cli.says("Finished here.")
    assert office.say("go").startswith("Finished here.")
    assert "Saved a.txt." in cli.runs[0]["prompt"]
    assert "which is not installed" in str(office.daemon.models.states["missing"].error)


def test_a_request_to_look_goes_only_to_models_that_see(rig, cli):
    blind = rig.fake()
    section = {"providers": {"main": blind.settings(), "eyes": cli.does(fails=400).settings()}, "vision": "eyes"}
    models = build_models(parse(section, ModelSettings), rig.usage(), rig.http, rig.clock, rig.home)
    with pytest.raises(ModelError, match="'eyes' rejected"):
        models.complete(request(user("look", images=[IMAGE])), prefer="eyes")
    assert (models.sees, blind.requests, list(cli.runs[0]["files"])) == (False, [], ["image-0-0.png"])


@pytest.mark.parametrize(
    ("answer", "text", "calls"),
    [
        ("Just prose.", "Just prose.", []),
        ('```json\n{"text": "Fenced\nover lines"}\n```', "Fenced\nover lines", []),
        ('{"from": "assistant", "text": "As in the history"}', "As in the history", []),
        ('Let me look.\n```json\n{"calls": [{"name": "read_file"}]}\n```', "", ["read_file"]),
        ('Send this:\n{"text": "hi"}', 'Send this:\n{"text": "hi"}', []),
        ('{"text": "Hi", "analysis": "secret"}', "Hi", []),
        ('It would be 5pm, e.g. today, so I set it:\n{"calls": [{"name": "read_file"}]}', "", ["read_file"]),
        ('{"calls": [{"name": "read_file"}]}\nI will wait.', "", ["read_file"]),
        ('{"calls": [{"name": "read_file"}]} or not</think>{"text": "Hi"}', "Hi", []),
        ('{"name": "Ana"}', '{"name": "Ana"}', []),
    ],
)
def test_answers_are_read_as_models_really_write_them(answer, text, calls):
    message = command_prompt.message(answer, request(), "cli", escaped=True)
    assert (message.text, [call.name for call in message.calls]) == (text, calls)


CALL = '{"text": "", "calls": [{"name": "write_file", "arguments": {"content": "<think>a</think>"}}]}'


@pytest.mark.parametrize(
    "answer",
    [
        f"A call:\n```json\n{CALL}\n```\nThat is only an example.",
        f"A call looks like this:\n```json\n{CALL}\n```",
        f"例如：\n```json\n{CALL}\n```",
        'The format:\n```json\n{"calls": [...]}\n```\nFill it in.',
        '```json\n{"text": "Hello", "channel": "#general"}\n```',
        'Send this:\n{"text": "hi"}\nIt has no "calls".',
    ],
)
def test_json_that_an_answer_shows_is_neither_run_nor_unwrapped(answer):
    message = command_prompt.message(answer, request(), "cli", escaped=True)
    assert (message.text, message.calls) == (answer, [])


@pytest.mark.parametrize(
    "answer",
    [
        CALL,
        f"<think>hm</think>{CALL}",
        f"```json\n{CALL}\n```\nI will wait.",
        f"Here is the JSON:\n```json\n{CALL}\n```",
    ],
)
def test_a_real_call_keeps_its_arguments(answer):
    [call] = command_prompt.message(answer, request(), "cli", escaped=True).calls
    assert call.arguments == {"content": "<think>a</think>"}


def test_calls_under_another_key_are_not_passed_over():
    with pytest.raises(ValueError, match="another key"):
        command_prompt.message('{"text": "One moment.", "tool_calls": [{"name": "a"}]}', request(), "cli", True)


def test_a_request_with_no_tools_gets_its_json_back_whole():
    asking = request(tools=[])
    assert command_prompt.message('{"text": 1}', asking, "cli", True) == Message(
        "assistant", '{"text": 1}', provider="cli"
    )


@pytest.mark.parametrize(
    ("entry", "message"),
    [
        ({"cli": "codex"}, "expected one of"),
        ({"cli": "plain"}, "command is missing"),
        ({"command": ["gemini"]}, "need cli"),
        ({"cli": "gemini", "preset": "gemini"}, "preset is for an API"),
        ({"cli": "gemini", "flags": {"resum": []}}, "resum"),
    ],
)
def test_a_bad_entry_is_named_with_its_fix(entry, message):
    with pytest.raises(UsageError, match=message):
        parse({"providers": {"a": entry}}, ModelSettings)
