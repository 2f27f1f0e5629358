"""Asking on a terminal, or taking the answer from a flag where there is none."""

import sys
from collections.abc import Callable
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
        self._chosen: dict[tuple[str, ...], str] = {}
        """By menu. After a failure, Enter tries the same choice again, and never starts a download in its place."""
        self._on_screen: tuple[str, ...] = ()

    def say(self, phrase: Phrase | str, **values: object) -> None:
        print(phrase if isinstance(phrase, str) else phrase(self.language, **values), file=sys.stderr, flush=True)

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
        self, name: str, heading: Phrase, menu: dict[str, str], default: str | None, free: Callable[[str], bool] | None
    ) -> str:
        """One of the menu's keys, by number or by name, or any other answer that `free` accepts."""
        choices = tuple(menu)
        if self.interactive and name not in self._flags and choices != self._on_screen:
            self._on_screen, width = choices, max(map(len, choices))
            lines = [f"{n:>3}  {key:<{width}}  {about}".rstrip() for n, (key, about) in enumerate(menu.items(), 1)]
            self.say("\n".join(["", heading(self.language), *lines]))
        answer = self.ask(name, PICK(self.language), self._chosen.get(choices, default))
        if answer.isdecimal() and 1 <= int(answer) <= len(choices):
            answer = choices[int(answer) - 1]
        if not (chosen := nearest(answer, choices, closeness=1) or (answer if free and free(answer) else None)):
            raise UsageError(NOT_A_CHOICE(self.language, answer=answer, choices=", ".join(choices[:20])))
        self._chosen[choices] = chosen
        return chosen

    def until_right(self, step: Callable[[], T]) -> T:
        """On a terminal a step that fails says why and is asked again. Elsewhere it ends the set-up."""
        while True:
            try:
                return step()
            except OfficeError as error:
                if not self.interactive:
                    raise
                self.say(f"✗ {error}")
