"""The registry, profiles, the breaker, long results and redaction."""

import json
from typing import Annotated, Literal

import pytest

from office.chat.turn import Turn
from office.core.messages import event
from office.toolkit.tool import Result, ToolError, bind, tool
from tests.harness import MEMBER, minutes


class Oven:
    pass


@tool(group="kitchen")
def bake(
    turn: Turn,
    oven: Oven,
    dish: str,
    degrees: Annotated[int, "Celsius"] = 180,
    hours: float | None = None,
    fan: bool = False,
    rack: Literal["top", "bottom"] = "top",
    spices: list[str] | None = None,
    more: dict | None = None,
) -> str:
    """Bake
    a dish."""
    if dish == "stone":
        raise ToolError("Stones cannot be baked.")
    if dish == "bug":
        return 1 / 0
    return json.dumps([dish, degrees, hours, fan, rack, spices, more])


@pytest.fixture
def kitchen(unstarted):
    unstarted.plugs.append(lambda daemon: (daemon.toolbox.add(bake), daemon.toolbox.provide(Oven())))
    return unstarted.start()


def run(**arguments):
    return json.loads(bind(bake, {Oven: Oven()}).run(None, arguments).text)


def test_the_signature_and_docstring_are_the_schema_and_services_are_hidden():
    properties = {
        "dish": {"type": "string"},
        "degrees": {"type": "integer", "description": "Celsius"},
        "hours": {"type": "number"},
        "fan": {"type": "boolean"},
        "rack": {"type": "string", "enum": ["top", "bottom"]},
        "spices": {"type": "array", "items": {"type": "string"}},
        "more": {"type": "object"},
    }
    parameters = {"type": "object", "properties": properties, "required": ["dish"]}
    assert bind(bake, {Oven: Oven()}).schema == {
        "name": "bake",
        "description": "Bake a dish.",
        "parameters": parameters,
    }


def test_a_tool_whose_service_is_missing_is_not_offered():
    assert bind(bake, {}) is None


def test_arguments_are_read_as_models_write_them():
    given = {"degrees": "200", "hours": "1.5", "fan": "true", "rack": "Bottom", "spices": '["a"]', "more": '{"x": 1}'}
    assert run(dish=42, **given) == ["42", 200, 1.5, True, "bottom", ["a"], {"x": 1}]
    assert run(dish="", degrees=200.0, hours=None, fan="", spices="a, b") == [
        "",
        200,
        None,
        False,
        "top",
        ["a", "b"],
        None,
    ]


@pytest.mark.parametrize(
    ("arguments", "problem"),
    [
        ({}, "dish is required"),
        ({"dish": "pie", "degrees": "hot"}, "degrees: Expected `int`"),
        ({"dish": "pie", "hours": "NaN"}, "hours: expected a finite number"),
        ({"dish": "pie", "rack": "side"}, "rack: Invalid enum value"),
        ({"dish": "pie", "degres": 1}, "did you mean 'degrees'"),
        ({"dish": "pie", "oven": 1}, "no argument 'oven'"),
    ],
)
def test_bad_arguments_get_an_error_that_shows_the_schema(arguments, problem):
    with pytest.raises(ToolError, match=problem) as caught:
        run(**arguments)
    assert '"Celsius"' in str(caught.value)


@tool()
def label(unit: Literal["C", "mb", "MB"] = "C", sep: str = "-", items: list[str] | None = None, n: int | float = 0):
    return json.dumps([unit, sep, items, n])


def test_a_choice_keeps_its_case_and_an_exact_tool_gets_no_guesses():
    exact = bind(label, {}, exact=True)
    assert exact.parameters["properties"]["n"] == {"type": "number"}
    assert exact.run(None, {"unit": "MB", "sep": "", "items": "a", "n": ""}).text == '["MB", "-", ["a"], 0]'
    assert exact.run(None, {"unit": "c", "n": 1.5}).text == '["C", "-", null, 1.5]'
    for text, items in {"AAPL,MSFT": ["AAPL", "MSFT"], "1, 200": ["1", "200"], "1,2,3": ["1", "2", "3"]}.items():
        assert json.loads(exact.run(None, {"items": text}).text)[2] == items
    with pytest.raises(ToolError, match=r"unit: Invalid enum.*items: expected a JSON array"):
        exact.run(None, {"unit": "Mb", "items": "1,200 euro"})


def test_a_comma_between_integers_is_no_decimal_mark():
    @tool()
    def pick(rows: list[int]):
        return repr(rows)

    exact = bind(pick, {}, exact=True)
    assert exact.run(None, {"rows": "3,4"}).text == "[3, 4]"
    with pytest.raises(ToolError, match="expected a JSON array"):
        exact.run(None, {"rows": "1,200"})


def test_empty_text_gives_an_exact_tool_its_default():
    @tool()
    def trip(city: str = "Berlin", day: str | None = None, seat: str | int = "any"):
        return repr([city, day, seat])

    assert bind(trip, {}, exact=True).run(None, {"city": "", "day": "", "seat": 5}).text == "['Berlin', None, '5']"


def test_use_tools_adds_a_group_to_the_end_for_the_rest_of_the_session(kitchen):
    kitchen.say("hi")
    before = kitchen.last_request["tools"]
    assert "bake" not in kitchen.offered()
    assert "kitchen: bake" in json.dumps(before)
    assert "bake" in kitchen.call("use_tools", group="Kitchen")
    kitchen.restart().say("hi")
    assert (kitchen.last_request["tools"][:-1], kitchen.offered()[-1]) == (before, "bake")
    kitchen.say("/new")
    kitchen.say("hi")
    assert kitchen.last_request["tools"] == before


def test_an_unknown_group_or_tool_is_answered_with_the_right_names(kitchen):
    assert "kitchen" in kitchen.call("use_tools", group="garden")
    assert "Did you mean bake?" in kitchen.call("baek", dish="pie")


def test_an_allowed_tool_runs_by_name_without_being_loaded(kitchen):
    assert kitchen.call("bake", dish="pie").startswith('["pie", 180')


def test_a_member_is_neither_offered_the_shell_nor_able_to_call_it(office):
    assert "not allowed" in office.call("exec", MEMBER, command="touch made")
    assert '"exec' not in json.dumps(office.last_request["tools"])
    assert list(office.home.root.rglob("made")) == []


@pytest.mark.parametrize(
    ("profile", "runs"),
    [
        ("default", {"exec", "write_file", "read_file"}),
        ("scheduler", {"exec", "write_file", "read_file"}),
        ("group", {"write_file", "read_file"}),
        ("diagnostic", {"read_file"}),
        ("voice", set()),
    ],
)
def test_a_profile_is_enforced_when_the_tool_is_called(office, profile, runs):
    wanted = {"exec": {"command": "true"}, "write_file": {"path": "a", "content": ""}, "read_file": {"path": "SOUL.md"}}
    office.model.calls_many(*wanted.items())
    session = office.daemon.sessions.scratch("owner", "webhook:ana")
    office.daemon.turns.start(session, event("go"), origin="test", profile=profile)
    office.settle()
    assert {name for name, text in zip(wanted, office.tool_results(), strict=True) if "not allowed" not in text} == runs
    assert set(office.offered()) & set(wanted) == runs


def test_three_failures_in_a_row_switch_a_tool_off_in_that_session_until_the_cool_down(kitchen):
    assert kitchen.call("bake", dish="stone") == "Error: Stones cannot be baked."
    assert "ZeroDivisionError" in kitchen.call("bake", dish="bug")
    assert "switched off" in kitchen.call("bake")
    assert "switched off" in kitchen.restart().call("bake", dish="pie")
    assert "pie" in kitchen.call("bake", MEMBER, dish="pie")
    kitchen.advance(minutes(10))
    assert "pie" in kitchen.call("bake", dish="pie")


def test_a_success_or_new_closes_the_breaker(kitchen):
    results = [kitchen.call("bake", dish=dish) for dish in ("stone", "stone", "pie", "stone", "stone", "stone")]
    assert ["switched off" in result for result in results] == [False] * 5 + [True]
    kitchen.say("/new")
    assert "pie" in kitchen.call("bake", dish="pie")


def test_a_long_result_is_cut_and_its_note_leads_to_the_rest(office):
    result = office.call("exec", command="seq 50000")
    *_, last, note = result.split("\n")
    path, offset = (word.partition("=")[2] for word in note.rstrip("]").split()[-2:])
    assert len(result) < 20_000
    assert office.call("read_file", path=path, offset=offset).startswith(f"{int(last) + 1}\n")


def test_a_store_tool_that_fails_leaves_nothing_behind(unstarted):
    @tool(effect="store")
    def half() -> Result:
        """Write, then fail."""
        unstarted.store.put("half", "done")
        raise ToolError("No.")

    unstarted.plugs.append(lambda daemon: daemon.toolbox.add(half))
    office = unstarted.start()
    office.call("half")
    assert office.store.get("half") is None
    assert office.sent()[-1].text == "ok\n\n✗ half failed."


def test_secrets_reach_neither_the_model_nor_the_chat_nor_the_store(office):
    secrets = [office.model.api_key, office.platform.secret, office.daemon.token]
    (office.workspace / "keys.txt").write_text(" ".join(secrets))
    (office.workspace / "USER.md").write_text(secrets[0])
    assert office.call("read_file", path="keys.txt") == "[redacted] [redacted] [redacted]"
    office.say(f"my key is {secrets[0]}")
    assert not any(secret.encode() in body for secret in secrets for body in office.model.bodies)
    office.model.says(f"It is {secrets[1]}.")
    assert office.say("what is it?") == "It is [redacted]."


def test_message_speaks_in_the_middle_of_a_turn(office):
    office.model.calls("message", content="Starting.").says("Finished.")
    office.say("go")
    assert [(message.chat, message.text) for message in office.sent()] == [("ana", "Starting."), ("ana", "Finished.")]
