"""Takes the configured secrets out of any text that leaves: to the model, to a chat, to the log."""

import json
import re
from base64 import b64encode
from collections.abc import Iterable
from urllib.parse import quote

MARK = "[redacted]"
SHORTEST_SECRET = 6


class Redactor:
    def __init__(self, secrets: Iterable[str] = ()) -> None:
        self._spellings: list[str] = []
        for secret in secrets:
            self.add(secret)

    def add(self, secret: str) -> None:
        """Also for secrets that appear at run time, such as an access token."""
        secret = secret.strip().removeprefix("Bearer ")  # as it was pasted into the config is not how it is sent
        # Placeholders such as "x" or "ollama" stand in for keys on local servers; redacting them would mangle prose.
        if len(secret) < SHORTEST_SECRET or (len(secret) < 8 and secret.isalpha()):
            return
        spellings = {secret, quote(secret, safe=""), json.dumps(secret)[1:-1], b64encode(secret.encode()).decode()}
        self._spellings = sorted(spellings.union(self._spellings), key=len, reverse=True)

    def __call__(self, text: str) -> str:
        for spelling in self._spellings:
            text = text.replace(spelling, MARK)
        return text

    def in_json(self, document: str) -> str:
        """Only its strings change: a secret of digits may also be part of a number, which must stay one."""
        string = r'"[^"\\]*(?:\\.[^"\\]*)*"'
        return re.sub(string, lambda found: json.dumps(self(json.loads(found[0])), ensure_ascii=False), document)
