"""WeCom's two doors: an application's API and callbacks, and a smart robot's websocket. The AES is not ours."""

import hashlib
import json
from base64 import b64decode, b64encode
from contextlib import suppress
from threading import Thread
from urllib.parse import quote

from Crypto.Cipher import AES
from Crypto.Util.Padding import pad
from websockets.exceptions import ConnectionClosed
from websockets.sync.server import serve

from tests.fakes.platform import FakePlatform, form_of
from tests.fakes.server import Drop, json_answer

# WeCom's published test vectors use these.
TOKEN, AES_KEY, CORP = "QDG6eK", "jWmYm7qr5nMoAUwZRjGtBxmz3KA1tkAj3ykkR6q2B2C", "wx5823bf96d3bd56c7"
KEY = b64decode(AES_KEY + "=")
SECRET = "app-secret-0123456789"
RATES = (30, 60), (1000, 3600)


def seal(data):
    return AES.new(KEY, AES.MODE_CBC, KEY[:16]).encrypt(pad(data, 32))


def check_media(kind, data):
    assert 5 < len(data) <= (20 if kind == "file" else 10) << 20, "a bad size"
    assert {"image": data[:2] in (b"\xff\xd8", b"\x89P"), "video": data[4:8] == b"ftyp", "file": True}[kind]


class FakeWeCom(FakePlatform):
    name, drained = "wecom", True

    def __init__(self, clock):
        self.tokens, self.uploads = {}, {}
        self.token_requests = 0
        self.untrusted = False
        self.agent = {"name": "Demo"}
        super().__init__(clock)

    @property
    def secrets(self):
        return (SECRET, AES_KEY, *self.tokens)

    def config(self):
        keys = {"secret": SECRET, "token": TOKEN, "encoding_aes_key": AES_KEY}
        return {"corp_id": CORP, "agent_id": 218, "api_base": f"{self.url}/cgi-bin", **keys}

    def message(self, kind, user=None, **fields):
        fields |= {"FromUserName": user or self.owner, "MsgType": kind, "MsgId": next(self.ids), "AgentID": 218}
        return "<xml>" + "".join(f"<{key}><![CDATA[{value}]]></{key}>" for key, value in fields.items()) + "</xml>"

    def say(self, text, user=None):
        return self.message("text", user, Content=text)

    def share(self, kind, data, name="", user=None):
        return self.message(kind, user, MediaId=self.keep(data), **({"FileName": name} if kind == "file" else {}))

    def odd(self):
        return self.message("hologram")

    def deliver(self, xml, token=TOKEN, corp=CORP, age=0):
        plain = bytes(16) + len(xml.encode()).to_bytes(4) + xml.encode() + corp.encode()
        sealed, query = b64encode(seal(plain)).decode(), {"timestamp": str(int(self.clock.now() - age)), "nonce": "77"}
        query["msg_signature"] = hashlib.sha1("".join(sorted([token, sealed, *query.values()])).encode()).hexdigest()
        body = f"<xml><ToUserName>{corp}</ToUserName><Encrypt><![CDATA[{sealed}]]></Encrypt></xml>"
        return self.http.post(f"{self.daemon_url}/hooks/wecom", params=query, content=body)

    def serve(self, request):
        path, query = request.path.removeprefix("/cgi-bin/"), request.query
        if path == "gettoken":
            self.token_requests += 1
            if self.logged_out or query != {"corpid": CORP, "corpsecret": SECRET}:
                return json_answer({"errcode": 40001, "errmsg": f"invalid credential, hint: [{next(self.ids)}]"})
            self.tokens[token := f"access-token-{next(self.ids)}"] = self.clock.now() + 7200
            return json_answer({"errcode": 0, "access_token": token, "expires_in": 7200})
        if self.logged_out or self.tokens.get(query["access_token"], 0) < self.clock.now():
            return json_answer({"errcode": 42001, "errmsg": "access_token expired"})
        if self.untrusted:
            return json_answer({"errcode": 60020, "errmsg": "not allow to access from your ip, from ip: 192.0.2.7"})
        if path == "media/get" and query["media_id"] in self.media:
            return self.download(query["media_id"], {"Content-Disposition": 'attachment; filename="x"'})
        return json_answer({"errcode": 0} | self.call(path, request))

    def call(self, path, request):
        if path == "media/get":
            return {"errcode": 40007, "errmsg": "invalid media_id"}
        if path == "agent/get":
            return self.agent
        if path == "media/upload":
            name, data = form_of(request)["media"]
            check_media(request.query["type"], data)
            self.uploads[media_id := f"u{next(self.ids)}"] = request.query["type"], name, data
            return {"media_id": media_id}
        assert path == "message/send"
        body = request.json()
        user, kind, content = body["touser"], body["msgtype"], body[body["msgtype"]]
        assert body["agentid"] == 218 and "|" not in user and user != "@all"
        assert not self.too_fast(user, *RATES), "dropped silently"
        if user == "nobody":
            return {"invaliduser": user}
        if kind == "text":
            assert 0 < len(content["content"].encode()) <= 2048, "cut silently"
            self.show(user, kind, text=content["content"])
        elif kind == "news":
            [article] = content["articles"]
            assert len(article["title"].encode()) <= 128 and len(article["description"].encode()) <= 512
            self.show(user, "link", fields=article)
        else:
            uploaded_as, name, data = self.uploads[content["media_id"]]
            assert uploaded_as == kind
            self.show(user, kind, name=name, data=data)
        return {"invaliduser": ""}


class FakeRobot(FakePlatform):
    name, other, group = "wecom_robot", "ben", "wr-room"
    shows_typing = True
    secrets = (SECRET,)

    def __init__(self, clock):
        self.connection = None
        self.subscriptions = 0
        self.deaf = None
        """A connection that no longer gets answers."""
        self.questions, self.streams, self.uploads, self.commands = {}, {}, {}, []
        self._pings = set()
        self._sockets = serve(self._talk, "127.0.0.1", 0, ping_interval=None, close_timeout=0.1, max_size=1 << 20)
        Thread(target=self._sockets.serve_forever, daemon=True).start()
        super().__init__(clock)

    def config(self):
        return {
            "bot_id": "aib-demo",
            "secret": SECRET,
            "ws_url": f"ws://127.0.0.1:{self._sockets.socket.getsockname()[1]}",
        }

    def message(self, kind, content, user=None, group=False, **extras):
        body = {"msgid": f"m{next(self.ids)}", "chattype": "single", "from": {"userid": user or self.owner}}
        body |= {"chattype": "group", "chatid": self.group} if group else {}
        return body | {"msgtype": kind, kind: content, **extras}

    def say(self, text, user=None, group=False, mention=False):
        return self.message("text", {"content": f"@Demo {text}" if mention else text}, user, group)

    def file(self, data, name=""):
        url = f"{self.url}/media/{self.keep(seal(data))}?name={quote(name)}"
        return {"url": url, "aeskey": b64encode(KEY).decode().rstrip("=")}

    def share(self, kind, data, name="", user=None):
        return self.message(kind, self.file(data, name), user)

    def odd(self):
        return self.message("hologram", {"depth": 3})

    def deliver(self, body):
        with self.changed:
            assert self.changed.wait_for(lambda: self.connection, 30)
        self.questions[request_id := f"r{next(self.ids)}"] = body.get("chatid", body["from"]["userid"])
        frame = json.dumps({"cmd": "aibot_msg_callback", "headers": {"req_id": request_id}, "body": body})
        self.connection.send(frame.replace("\\n", "\n"))  # WeCom leaves control characters raw
        self._read = self.connection.ping()

    @property
    def drained(self):
        return self._read.is_set()

    def cut(self):
        connection, self.connection = self.connection, None
        if connection:
            connection.close()

    def evict(self):
        event = {"event": {"eventtype": "disconnected_event"}}
        with suppress(ConnectionClosed):
            self.connection.send(json.dumps({"cmd": "aibot_event_callback", "headers": {"req_id": "e"}, "body": event}))

    def serve(self, request):
        name = quote(request.query.get("name", ""), safe="")
        return self.download(request.path.rpartition("/")[2], {"Content-Disposition": f"attachment; filename={name}"})

    def close(self):
        self._sockets.shutdown()
        super().close()

    def _talk(self, connection):
        with suppress(ConnectionClosed, Drop):
            for text in connection:
                frame = json.loads(text)
                if self.down:
                    break
                try:
                    ack = self._command(connection, frame["cmd"], frame["headers"]["req_id"], frame.get("body"))
                except (AssertionError, KeyError) as error:
                    self.violations.append(f"{frame['cmd']}: {error!r}")
                    ack = {"errcode": 40058}
                if connection is not self.deaf:
                    connection.send(json.dumps({"headers": frame["headers"], "errcode": 0, "errmsg": "ok"} | ack))
                with self.changed:
                    if frame["cmd"] == "aibot_subscribe" and not ack:
                        self.connection = connection
                        self.changed.notify_all()
        if self.connection is connection:
            self.connection = None

    def _command(self, connection, command, request_id, body):
        self.commands.append(command)
        if command == "aibot_subscribe":
            if self.logged_out or body != {"bot_id": "aib-demo", "secret": SECRET}:
                return {"errcode": 853000, "errmsg": "invalid bot_id or secret"}
            self.subscriptions += 1
            if self.connection:
                self.evict()
            return {}
        assert connection is self.connection or connection is self.deaf, "not subscribed"
        if command == "aibot_respond_msg":
            return self._respond(request_id, body["stream"])
        if command == "aibot_send_msg":
            return self._push(body["chatid"], body["chat_type"], body["msgtype"], body[body["msgtype"]])
        return {} if command == "ping" else {"body": self._upload(command.removeprefix("aibot_upload_media_"), body)}

    def _respond(self, request_id, stream):
        if request_id not in self.questions:
            return {"errcode": 846605}
        chat = self.questions[request_id]
        state = self.streams.setdefault(stream["id"], {"since": self.clock.now(), "finished": False})
        if self.clock.now() - state["since"] > 360:
            return {"errcode": 846608}
        assert not state["finished"] and not self.too_fast(chat, *RATES) and len(stream["content"].encode()) <= 20480
        state["finished"] = stream["finish"]
        if stream["finish"]:
            self.show(chat, "text", text=stream["content"], fields={"request": request_id})
        else:
            self.typing.append(chat)
        return {}

    def _push(self, chat, chat_type, kind, content):
        assert chat_type == (2 if chat == self.group else 1) and not self.too_fast(chat, *RATES)
        if kind == "markdown":
            assert 0 < len(content["content"].encode()) <= 20480
            self.show(chat, "text", text=content["content"])
        else:
            upload = self.uploads[content["media_id"]]
            assert upload["type"] == kind
            self.show(chat, kind, name=upload["filename"], data=b"".join(upload["chunks"]))
        return {}

    def _upload(self, step, body):
        if step == "init":
            self.uploads[upload_id := f"u{next(self.ids)}"] = body | {"chunks": []}
            return {"upload_id": upload_id}
        upload = self.uploads[body["upload_id"]]
        if step == "chunk":
            assert body["chunk_index"] == len(upload["chunks"]) < 100
            upload["chunks"].append(b64decode(body["base64_data"]))
            assert len(upload["chunks"][-1]) <= 512 << 10
            return {}
        data = b"".join(upload["chunks"])
        assert (len(data), len(upload["chunks"])) == (upload["total_size"], upload["total_chunks"])
        assert step == "finish" and hashlib.md5(data).hexdigest() == upload["md5"]
        check_media(upload["type"], data)
        return {"media_id": body["upload_id"]}
