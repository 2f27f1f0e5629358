"""Speech services that refuse what the real ones would: iFlytek's dictation, and an OpenAI-compatible endpoint."""

import hashlib
import hmac
import io
import json
import re
import wave
from base64 import b64decode, b64encode
from collections import deque
from contextlib import suppress
from email import message_from_bytes
from email.utils import parsedate_to_datetime
from threading import Thread
from urllib.parse import parse_qsl, urlsplit

from websockets.exceptions import ConnectionClosed
from websockets.sync.server import serve

from tests.fakes.server import FakeServer, json_answer

SECOND = 32_000


class Code(Exception):
    pass


def insist(condition, code, message):
    if not condition:
        raise Code(code, message)


class FakeIflytek:
    """Each connection hears the next of `script`: words, an error code, or None to hang up before the end."""

    app_id, api_key, api_secret = "5f3a9c21", "0123456789abcdef0123456789abcdef", "c2VjcmV0LXNlY3JldC1zZWNyZXQ"

    def __init__(self, clock):
        self.script, self.sounds, self.openings, self.violations = deque(), [], [], []
        self._clock = clock
        self._server = serve(self._session, "127.0.0.1", 0, process_request=self._handshake)
        self.host = f"127.0.0.1:{self._server.socket.getsockname()[1]}"
        Thread(target=self._server.serve_forever, daemon=True).start()

    def config(self, **more):
        keys = {"app_id": self.app_id, "api_key": self.api_key, "api_secret": self.api_secret}
        return keys | {"ws_url": f"ws://{self.host}/v2/iat"} | more

    def close(self):
        self._server.shutdown()

    def _handshake(self, connection, request):
        url = urlsplit(request.path)
        query = dict(parse_qsl(url.query))
        fields = dict(re.findall(r'(\w+)="([^"]*)"', b64decode(query["authorization"]).decode()))
        signed = f"host: {self.host}\ndate: {query['date']}\nGET /v2/iat HTTP/1.1".encode()
        signature = b64encode(hmac.new(self.api_secret.encode(), signed, hashlib.sha256).digest()).decode()
        expected = {"api_key": self.api_key, "algorithm": "hmac-sha256", "headers": "host date request-line"}
        if (url.path, query["host"], fields) != ("/v2/iat", self.host, expected | {"signature": signature}):
            return connection.respond(401, '{"message":"HMAC signature does not match"}')
        if abs(parsedate_to_datetime(query["date"]).timestamp() - self._clock.now()) > 300:
            return connection.respond(403, '{"message":"a valid date or x-date header is required"}')
        return None

    def _session(self, connection):
        outcome = self.script.popleft() if self.script else ""
        with suppress(ConnectionClosed):
            try:
                insist(not isinstance(outcome, int), outcome, "licc limit")
                self._recognise(connection, outcome)
            except Code as refusal:
                code, message = refusal.args
                self.violations += [message] if code != outcome else []
                connection.send(json.dumps({"code": code, "message": message, "sid": "iat1"}))
            for _ in connection if outcome is not None else []:
                pass

    def _recognise(self, connection, words):
        self.sounds.append(sound := bytearray())
        for number, text in enumerate(connection):
            insist(isinstance(text, str), 10160, "not a text frame")
            frame = json.loads(text)
            data = frame["data"]
            if number == 0:
                insist(data["status"] == 0, 10165, "the first frame is not status 0")
                insist(frame["common"] == {"app_id": self.app_id}, 10313, "wrong app id")
                insist(frame["business"]["language"] in ("zh_cn", "en_us"), 10163, "language")
                insist(frame["business"].get("vad_eos", 2000) <= 10_000, 10163, "vad_eos")
                self.openings.append(frame["business"])
                connection.send(_result(0, (words or "")[:2]))
            else:
                insist(list(frame) == ["data"] and data["status"] in (1, 2), 10163, "a later frame")
            if data["status"] == 2:
                break
            insist((data["format"], data["encoding"]) == ("audio/L16;rate=16000", "raw"), 10163, "format")
            insist(len(data["audio"]) <= 13_000, 10163, "the frame is too large")
            sound += b64decode(data["audio"], validate=True)
            insist(not sound.startswith(b"RIFF"), 10163, "a WAV header")
            insist(len(sound) <= 55 * SECOND, 10114, "the session would pass 60 s")
            if sound.endswith(bytes(self.openings[-1].get("vad_eos", 2000) * SECOND // 1000)):
                break
        if words is not None:
            connection.send(_result(2, words[2:]))


def _result(status, text):
    words = [{"bg": 0, "cw": [{"w": word, "sc": 0}, {"w": "(less likely)", "sc": 0}]} for word in text]
    data = {"status": status, "result": {"sn": status + 1, "ls": status == 2, "ws": words}}
    return json.dumps({"code": 0, "message": "success", "sid": "iat1", "data": data})


class FakeTranscriber(FakeServer):
    """Each request gets the next of `script`: words, an Answer, or a function that returns either."""

    api_key = "sk-speech-0123456789"

    def __init__(self):
        self.script, self.sounds, self.fields, self.violations = deque(), [], [], []
        super().__init__()

    def config(self, **more):
        return {"api_base": f"{self.url}/v1", "api_key": self.api_key, "model": "whisper-1"} | more

    def handle(self, request):
        if request.headers["Authorization"] != f"Bearer {self.api_key}":
            return json_answer({"error": {"message": "Incorrect API key provided."}}, 401)
        try:
            assert (request.method, request.path) == ("POST", "/v1/audio/transcriptions")
            form = message_from_bytes(
                f"Content-Type: {request.headers['Content-Type']}\r\n\r\n".encode() + request.body
            )
            parts = {part.get_param("name", header="content-disposition"): part for part in form.get_payload()}
            file, fields = parts.pop("file"), {name: part.get_payload() for name, part in parts.items()}
            assert file.get_filename().endswith(".wav") and len(request.body) <= 25 << 20
            assert ("language" if fields["model"] == "gpt-transcribe" else "languages[]") not in fields
            with wave.open(io.BytesIO(file.get_payload(decode=True))) as sound:
                assert sound.getnframes() >= sound.getframerate() / 10, "the audio is too short"
                self.sounds.append(sound.readframes(sound.getnframes()))
        except (AssertionError, KeyError, wave.Error) as error:
            self.violations.append(repr(error))
            return json_answer({"error": {"message": repr(error)}}, 400)
        self.fields.append(fields)
        answer = self.script.popleft() if self.script else ""
        answer = answer() if callable(answer) else answer
        return json_answer({"text": answer}) if isinstance(answer, str) else answer
