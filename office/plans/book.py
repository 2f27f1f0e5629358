"""Plans and their steps, as the store keeps them. A run of a workflow is a plan too."""

from collections.abc import Callable, Mapping, Sequence
from typing import Literal

import msgspec
from msgspec import Struct

from office.chat.journal import Record, to_record
from office.chat.people import Person
from office.chat.turn import Turn
from office.core.clock import DAY, Clock
from office.core.store import Row, Store, to_json
from office.core.text import rewritten
from office.plans.risk import Rating
from office.plans.spec import Spec

State = Literal["held", "pending", "sleeping", "asking", "running", "done", "failed", "blocked", "cancelled"]
"""A `held` step has not been told to run. A `pending` one has, and waits for those that it depends on."""
UNDER_WAY = ("pending", "sleeping", "asking", "running")

KEPT = 30 * DAY


class Step(Struct):
    id: int
    spec: Spec
    risk: str
    reason: str
    state: State
    read_outside: bool
    wake_at: float | None
    session: int | None
    tries: int
    output: str
    shown: str


class Plan(Struct):
    id: int
    person: str
    chat: str
    sender: str
    profile: str
    kind: Literal["plan", "workflow"]
    title: str
    inputs: dict[str, str]
    approved: bool
    running: bool
    steps: dict[str, Step]
    """By the ids in their specs, in the order of writing."""

    @property
    def values(self) -> dict[str, str]:
        """What placeholders stand for."""
        return self.inputs | {name: step.output for name, step in self.steps.items() if step.state == "done"}

    @property
    def read_outside(self) -> bool:
        return any(step.read_outside for step in self.steps.values())

    @property
    def needs_approval(self) -> bool:
        return not self.approved and any(step.risk == "high" for step in self.steps.values())

    @property
    def can_move(self) -> bool:
        """It has a step to start or to block, or its end to report."""
        waits = [any(need.state in UNDER_WAY for need in self.needs(step)) for step in self.having("pending")]
        return not all(waits) or not self.having(*UNDER_WAY)

    def having(self, *states: str) -> list[Step]:
        return [step for step in self.steps.values() if step.state in states]

    def needs(self, step: Step) -> list[Step]:
        return [self.steps[name] for name in step.spec.depends_on]

    def sources(self, step: Step) -> list[str]:
        """The steps whose outputs it is given: those that it depends on, and those before a pause among them."""
        names = list(step.spec.depends_on)
        for name in names:  # it grows meanwhile
            spec = self.steps[name].spec
            names += [other for other in spec.depends_on if spec.is_pause and other not in names]
        return [name for name in names if not self.steps[name].spec.only_waits]


class Book:
    def __init__(self, store: Store, clock: Clock) -> None:
        self._store, self._clock = store, clock

    def add(
        self,
        turn: Turn,
        title: str,
        specs: Sequence[Spec],
        inputs: Mapping[str, str] | None = None,
        ratings: Mapping[str, Rating] | None = None,
    ) -> Plan:
        """With `ratings` it is a plan, and without them a workflow, which is the person's own instruction."""
        with self._store.transaction():
            plan_id = self._store.insert(
                "plans",
                call_id=turn.call_id,
                person=turn.person.id,
                chat=turn.chat,
                sender=turn.sender,
                profile=turn.profile,
                kind="plan" if ratings else "workflow",
                title=title,
                inputs=to_json(inputs or {}),
                approved=not ratings,
                changed_at=self._clock.now(),
            )
            for spec in specs:
                risk, reason = ratings[spec.id] if ratings else ("", "")
                columns = {"risk": risk, "reason": reason, "state": "held", "read_outside": turn.journal.read_outside}
                self._store.insert("steps", plan=plan_id, spec=to_json(spec), **columns)
            return self.where("id = ?", plan_id)[0]

    def where(self, condition: str, *params: object) -> list[Plan]:
        """Oldest first."""
        with self._store.locked():
            rows = self._store.all(f"SELECT * FROM plans WHERE {condition} ORDER BY id", *params)
            return [self._plan(row) for row in rows]

    def running(self, person: Person) -> list[Plan]:
        return self.where("person = ? AND running", person.id)

    def of_step(self, step_id: int) -> tuple[Plan, Step] | None:
        plans = self.where("id = (SELECT plan FROM steps WHERE id = ?)", step_id)
        return next(((plan, step) for plan in plans for step in plan.steps.values() if step.id == step_id), None)

    def records(self, step: Step) -> list[Record]:
        """The calls of its latest try, which takes a further turn for each approval."""
        sql = "SELECT calls.* FROM calls JOIN turns ON turns.id = turn WHERE session = ? ORDER BY calls.rowid"
        return [to_record(row) for row in self._store.all(sql, step.session)]

    def change(self, item: Plan | Step, **columns: object) -> None:
        for name, value in columns.items():
            setattr(item, name, value)
        if isinstance(item, Plan):
            self._store.update("plans", item.id, changed_at=self._clock.now(), **columns)
        else:
            self._store.update("steps", item.id, **columns)

    def next_due(self) -> float | None:
        due: float | None = self._store.value("SELECT min(wake_at) FROM steps WHERE state = 'sleeping'")
        return due

    def prune(self) -> None:
        self._store.run("DELETE FROM plans WHERE NOT running AND changed_at < ?", self._clock.now() - KEPT)

    def words(self, person: Person) -> list[list[str]]:
        """Of each step that is still to come."""
        specs = [step.spec for plan in self.running(person) for step in plan.having(*UNDER_WAY)]
        return [[str(text) for text in (spec.desc, spec.ask, *spec.args.values()) if text] for spec in specs]

    def erase(self, person: Person, rewrite: Callable[[str], str]) -> None:
        with self._store.transaction():
            for plan in self.where("person = ?", person.id):
                inputs = to_json(rewritten(plan.inputs, rewrite))
                self._store.update("plans", plan.id, title=rewrite(plan.title), inputs=inputs)
                for step in plan.steps.values():
                    words = {key: rewritten(getattr(step.spec, key), rewrite) for key in ("desc", "ask", "args")}
                    texts = {key: rewrite(getattr(step, key)) for key in ("reason", "output", "shown")}
                    spec = msgspec.structs.replace(step.spec, **words)
                    self._store.update("steps", step.id, spec=to_json(spec), **texts)

    def _plan(self, row: Row) -> Plan:
        rows = self._store.all("SELECT * FROM steps WHERE plan = ? ORDER BY id", row["id"])
        steps = [dict(step) | {"spec": msgspec.json.decode(step["spec"])} for step in rows]
        parts = {"inputs": msgspec.json.decode(row["inputs"]), "steps": {step["spec"]["id"]: step for step in steps}}
        return msgspec.convert(dict(row) | parts, Plan, strict=False)
