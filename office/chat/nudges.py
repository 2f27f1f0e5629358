"""What becomes of a draft reply that breaks a rule. Features bring the rules; `nudge.py` has those about claims.

A rule that fires sends the draft back to the model with a hint, once per rule and turn; the person sees neither.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from office.chat.turn import Turn
from office.core.words import Phrase
from office.toolkit.toolbox import Toolbox


@dataclass(frozen=True)
class Rule:
    name: str
    fires: Callable[[Turn, str], bool]
    """Given the draft, or while it is streamed, its sentences so far."""
    hint: str
    tool: str = ""
    """The tool that the hint points to. It is loaded, and a mere suggestion is dropped where it is not allowed."""
    correction: Phrase | None = None
    """Said to the person if the rule still fires. A rule without one is a suggestion."""


class Nudges:
    def __init__(self, toolbox: Toolbox) -> None:
        self._toolbox = toolbox
        self.rules: list[Rule] = []

    def hint(self, turn: Turn, draft: str) -> str:
        """What to send the draft back with, or nothing if it may go."""
        for rule in self._unused(turn, draft):
            self._toolbox.load(turn, rule.tool)
            return _wording(rule)
        return ""

    def is_about_a_claim(self, hint: str) -> bool:
        return any(rule.correction and _wording(rule) == hint for rule in self.rules)

    def doubts(self, turn: Turn, draft: str) -> bool:
        """Whether the draft would be sent back as it stands, and so must not be streamed."""
        return any(self._unused(turn, draft))

    def corrections(self, turn: Turn, draft: str) -> list[str]:
        """For a draft that `hint` has let go, on which only a rule that has had its turn can still fire."""
        given = _hints(turn)
        spent = [rule for rule in self.rules if _wording(rule) in given and rule.fires(turn, draft)]
        return [rule.correction(turn.language) for rule in spent if rule.correction]

    def _unused(self, turn: Turn, draft: str) -> Iterator[Rule]:
        for rule in self.rules:
            if not rule.fires(turn, draft) or _wording(rule) in _hints(turn):
                continue
            if rule.correction or rule.tool in self._toolbox.allowed(turn.person, turn.profile):
                yield rule


def _hints(turn: Turn) -> set[str]:
    return {item.text for item in turn.journal.messages() if item.source == "hint"}


def _wording(rule: Rule) -> str:
    return f"[The user has not seen that reply. {rule.hint} Then answer the user afresh.]"
