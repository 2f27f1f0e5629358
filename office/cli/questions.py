"""Asking on a terminal, or taking the answer from a flag where there is none."""

import sys
from collections.abc import Callable, Sequence
from getpass import getpass
from typing import TypeVar

from office.core.errors import OfficeError, UsageError
from office.core.text import nearest
from office.core.words import Language, Phrase

T = TypeVar("T")

PICK = Phrase("Choose a number or a name", "请输入编号或名称")
NOT_A_CHOICE = Phrase("{answer!r} is not one of: {choices}.", "{answer!r} 不在可选范围内：{choices}。")


class Questions:
    def __init__(self, language: Language, flags: dict[str, str], interactive: bool) -> None:
        """`flags` are answers by name. Each is used once, so that a wrong one is asked for again on a terminal."""
        self.language, self.interactive = language, interactive
        self._flags = flags

    def say(self, phrase: Phrase | str, **values: object) -> None:
        print(phrase if isinstance(phrase, str) else phrase(self.language, **values), file=sys.stderr, flush=True)

    def is_given(self, name: str) -> bool:
        return name in self._flags

    def ask(self, name: str, question: str, default: str | None = None, secret: bool = False) -> str:
        """With no `default`, an answer is required."""
        if name in self._flags:
            return self._flags.pop(name).strip()
        while self.interactive:
            shown = f"{question} [{default}]: " if default and not secret else f"{question}: "
            if secret:
                answer = getpass(shown).strip()
            else:
                print(shown, end="", file=sys.stderr, flush=True)
                answer = input().strip()
            if answer or default is not None:
                return answer or default or ""
        if default is None:
            flag = f"--set {name[4:]}=..." if name.startswith("set ") else f"--{name}"
            raise UsageError(f"There is no terminal to ask on, so give {flag} ({question})")
        return default

    def choose(
        self, name: str, choices: Sequence[str], default: str | None, free: Callable[[str], object] | None = None
    ) -> str:
        """One of the choices, by number or by name, or any other answer that `free` accepts."""
        answer = self.ask(name, PICK(self.language), default)
        if answer.isdecimal() and 1 <= int(answer) <= len(choices):
            return choices[int(answer) - 1]
        if chosen := nearest(answer, choices, closeness=1) or (answer if free and free(answer) else None):
            return chosen
        raise UsageError(NOT_A_CHOICE(self.language, answer=answer, choices=", ".join(choices[:20])))

    def menu(self, name: str, heading: Phrase, choices: dict[str, str]) -> None:
        if self.interactive and not self.is_given(name):
            width = max(map(len, choices))
            lines = [f"{n:>3}  {key:<{width}}  {about}".rstrip() for n, (key, about) in enumerate(choices.items(), 1)]
            self.say("\n".join(["", heading(self.language), *lines]))

    def until_right(self, step: Callable[[], T]) -> T:
        """On a terminal a step that fails says why and is asked again. Elsewhere it ends the set-up."""
        while True:
            try:
                return step()
            except OfficeError as error:
                if not self.interactive:
                    raise
                self.say(f"✗ {error}")
