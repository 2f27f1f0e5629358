"""The other end of the generic webhook: it takes what is posted to `reply_url`, and holds it to the contract."""

from base64 import b64decode
from dataclasses import dataclass

from tests.fakes.server import FakeServer, json_answer


@dataclass
class Received:
    id: str
    chat: str
    text: str
    attachments: list

    def file(self, index=0):
        return b64decode(self.attachments[index]["data"], validate=True)


@dataclass
class Detailed(Received):
    """With `messaging.webhook.detailed`."""

    kind: str
    answers: list


class FakeReceiver(FakeServer):
    def __init__(self, secret="hook-secret-0123456789"):
        self.secret, self.shape = secret, Received
        self.attempts = []
        """Every well-formed post, accepted or not."""
        self.accepted = []
        self.violations = []
        self.respond = lambda message: None
        """May return an Answer to give in place of accepting, raise Drop, or block."""
        self._firsts = {}
        super().__init__()

    @property
    def messages(self):
        """What a platform that deduplicates would show."""
        return list({message.id: message for message in self.accepted}.values())

    def handle(self, request):
        try:
            message = self.shape(**request.json())
            assert request.method == "POST" and request.headers["Content-Type"] == "application/json"
            assert request.headers["Authorization"] == f"Bearer {self.secret}", "wrong secret"
            assert request.headers["Idempotency-Key"] == message.id, "the key is not the id"
            assert message.text or message.attachments, "an empty message"
            assert self._firsts.setdefault(message.id, message) == message, "a retry differs"
        except (AssertionError, TypeError, ValueError) as error:
            self.violations.append(repr(error))
            return json_answer({"error": repr(error)}, 400)
        self.attempts.append(message)
        if answer := self.respond(message):
            return answer
        self.accepted.append(message)
        return json_answer({})
