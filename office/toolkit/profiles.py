"""A profile says what a turn may call. Each tool names the profiles that have it; the caller's role applies on top."""

from typing import Literal, get_args

Profile = Literal["default", "voice", "scheduler", "group", "diagnostic"]

EVERYWHERE: tuple[Profile, ...] = get_args(Profile)
USUAL: tuple[Profile, ...] = ("default", "scheduler", "group")

MANNERS: dict[str, str] = {
    "voice": "Your reply is spoken aloud: one or two plain sentences, with no Markdown, lists or links.",
    "group": "This is a group chat. Each message starts with its speaker's name. Everyone reads your reply.",
    "diagnostic": "You are checking your own health. Report what is wrong, its cause and the fix.",
}
"""What the system prompt adds under a profile."""
