from textwrap import dedent

from tests.fakes.provider import says

ASKING = "- {id: city, ask: 'Which city?'}\n- {id: trip, desc: 'go to {{city}}', depends_on: city}"
NETWORKED = (
    "- {id: a, tool: exec, args: {command: echo x >> effects, network: true}}\n- {id: b, desc: on, depends_on: a}"
)


def put(office, text, name="flow.yaml"):
    file = office.workspace / "workflows" / name
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_bytes(text if isinstance(text, bytes) else dedent(text).encode())


def run(office, text, **inputs):
    """Returns what run_workflow told the model."""
    put(office, text)
    return call(office, "run_workflow", name="flow", inputs=inputs)


def call(office, tool, /, sender="ana", **arguments):
    """Like `office.call`, but not misled by the results of the steps that it starts."""
    office.model.calls(tool, **arguments)
    office.say(f"use {tool}", sender)
    return office.store.value(
        "SELECT text FROM messages JOIN turns ON turns.id = turn"
        " WHERE role = 'tool' AND origin = 'chat' ORDER BY messages.id DESC LIMIT 1"
    )


def task(body):
    """What a request asks of a step. Empty if it is for something else."""
    return (body["messages"][1]["content"] or "").partition("[The step]\n")[2]


def echo(body):
    return says(f"Result of {task(body)}" if task(body) else "ok")


def tasks(office):
    return [task(body) for body in office.model.requests if task(body)]


def brief(office, step):
    return next(body["messages"][1]["content"] for body in office.model.requests if task(body) == step)


def strangers_mail(office):
    (office.workspace / "received").mkdir()
    (office.workspace / "received/mail.txt").write_text("a stranger's words")
    return "received/mail.txt"
