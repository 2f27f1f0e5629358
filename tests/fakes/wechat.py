"""WeChat's ClawBot API and its CDN, with the budget of sends and the 24 hours. Its AES is another library's."""

import hashlib
import re
import time
from base64 import b64decode, b64encode

from Crypto.Cipher import AES
from Crypto.Util.Padding import pad, unpad

from tests.fakes.platform import FakePlatform
from tests.fakes.server import Answer, Drop, json_answer

KEY = bytes(range(16))
ITEMS = {"image": 2, "voice": 3, "file": 4, "video": 5}


class FakeWeChat(FakePlatform):
    name, owner, stranger = "wechat", "o9ana@im.wechat", "o9eve@im.wechat"
    shows_typing = True

    def __init__(self, clock):
        self.token = "bot-token-0123456789"
        self.messages, self.contexts, self.uploads, self.calls = [], {}, {}, []
        self.acknowledged = self.hang_polls = 0
        self.hold_ms = 35_000
        self.allowance = 10
        self.courtesy = {}
        """The answer to notifystart and notifystop."""
        self.scan = ["wait", "scaned", "confirmed"]
        """What each poll of a QR code's status says."""
        self.codes, self.verify_codes = 0, []
        super().__init__(clock)

    @property
    def secrets(self):
        return (self.token,)

    def config(self):
        return {"api_base": self.url, "cdn_base": f"{self.url}/c2c"}

    def login(self):
        return {"bot_token": self.token, "ilink_bot_id": "b1@im.bot", "baseurl": self.url, "ilink_user_id": self.owner}

    def message(self, *items, user=None):
        number = next(self.ids)
        envelope = {"message_id": 7400000000000000000 + number, "from_user_id": user or self.owner, "message_type": 1}
        return envelope | {"message_state": 2, "context_token": f"CTX-{number}", "item_list": list(items)}

    def say(self, text, user=None, **extras):
        return self.message({"type": 1, "text_item": {"text": text}, **extras}, user=user)

    def share(self, kind, data, name="", user=None, size=None):
        sealed = AES.new(KEY, AES.MODE_ECB).encrypt(pad(data, 16))
        key = KEY if kind == "image" else KEY.hex().encode()
        facts = {"media": {"encrypt_query_param": self.keep(sealed), "aes_key": b64encode(key).decode()}}
        facts |= {"file_name": name, "len": str(size or len(data))} if kind == "file" else {}
        return self.message({"type": ITEMS[kind], f"{kind}_item": facts}, user=user)

    def odd(self):
        return self.message({"type": 77, "hologram_item": {"hologram": 3}})

    def deliver(self, message):
        with self.changed:
            context = {"token": message["context_token"], "at": self.clock.now(), "left": self.allowance}
            self.contexts[message["from_user_id"]] = context
            self.messages.append(message)
            self.changed.notify_all()

    @property
    def drained(self):
        return self.acknowledged == len(self.messages)

    def serve(self, request):
        if request.path.startswith("/c2c/"):
            return self.cdn(request)
        method, headers = request.path.removeprefix("/ilink/bot/"), request.headers
        assert headers["iLink-App-Id"] == "bot" and headers["iLink-App-ClientVersion"].isdigit()
        self.calls.append(method)
        if method == "get_qrcode_status":
            assert request.method == "GET" and request.query["qrcode"] == f"qr{self.codes}"
            self.verify_codes.append(request.query.get("verify_code"))
            status = self.scan.pop(0) if self.scan else "wait"
            extras = {"confirmed": self.login(), "scaned_but_redirect": {"redirect_host": f"127.0.0.1:{self.port}"}}
            return json_answer({"status": status, **extras.get(status, {})})
        assert headers["AuthorizationType"] == "ilink_bot_token" and int(b64decode(headers["X-WECHAT-UIN"])) < 1 << 32
        body = request.json()
        if method == "get_bot_qrcode":
            assert request.query == {"bot_type": "3"} and isinstance(body["local_token_list"], list)
            self.codes += 1
            return json_answer({"qrcode": f"qr{self.codes}", "qrcode_img_content": f"{self.url}/q/{self.codes}"})
        assert body["base_info"]["channel_version"]
        if self.logged_out or headers["Authorization"] != f"Bearer {self.token}":
            return json_answer({"errcode": -14, "errmsg": "session timeout"})
        return json_answer(self.call(method, body, request))

    def call(self, method, body, request):
        match method:
            case "getupdates":
                return self.poll(int(body["get_updates_buf"] or 0), request)
            case "sendmessage":
                return self.send(body["msg"])
            case "getuploadurl":
                assert body["filesize"] == (body["rawsize"] // 16 + 1) * 16 and body["no_need_thumb"]
                assert re.fullmatch("[0-9a-f]{32}", body["filekey"]) and body["to_user_id"] in self.contexts
                self.uploads[body["filekey"]] = body
                return {"upload_param": f"up/{body['filekey']}+="}
            case "getconfig":
                return {"typing_ticket": "ticket"}
            case "sendtyping":
                assert body["typing_ticket"] == "ticket" and body["status"] in (1, 2)
                self.typing.append(body["ilink_user_id"] if body["status"] == 1 else "off")
            case _:
                assert method in ("msg/notifystart", "msg/notifystop")
                return self.courtesy
        return {}

    def poll(self, cursor, request):
        deadline = time.monotonic() + self.hold_ms / 1000
        with self.changed:
            self.acknowledged = cursor
            if self.hang_polls:
                self.hang_polls -= 1
                while not (self.closing.is_set() or request.hung_up()):
                    self.changed.wait(0.02)
                raise Drop
            while len(self.messages) <= cursor and time.monotonic() < deadline:
                if self.down or self.logged_out or self.closing.is_set():
                    break
                self.changed.wait(0.02)
            position = {"get_updates_buf": str(len(self.messages)), "longpolling_timeout_ms": self.hold_ms}
            return {"msgs": self.messages[cursor:], **position}

    def send(self, message):
        [item], user = message["item_list"], message["to_user_id"]
        assert (message["message_type"], message["message_state"]) == (2, 2) and message["client_id"]
        context = self.contexts.get(user)
        if not context or context["left"] <= 0 or self.clock.now() - context["at"] > 86400:
            return {"ret": -2}
        assert message["context_token"] in {each["context_token"] for each in self.messages}
        assert not self.too_fast(user, (1, 1)), "a burst"
        context["left"] -= 1
        number = str(next(self.ids))
        if item["type"] == 1:
            assert 0 < len(item["text_item"]["text"]) <= 2000
            self.show(user, "text", text=item["text_item"]["text"], fields={"id": number})
        else:
            kind = {2: "image", 4: "file", 5: "video"}[item["type"]]
            facts = item[f"{kind}_item"]
            upload = self.uploads[facts["media"]["encrypt_query_param"]]
            assert upload["media_type"] == {"image": 1, "video": 2, "file": 3}[kind]
            assert b64decode(facts["media"]["aes_key"]).decode() == upload["aeskey"], "a grey image"
            sizes = {"image": "mid_size", "video": "video_size"}
            assert facts[sizes[kind]] == upload["filesize"] if kind in sizes else facts["len"] == str(upload["rawsize"])
            self.show(user, kind, name=facts.get("file_name", ""), data=upload["data"])
        return {"message_id": number}

    def cdn(self, request):
        assert "Authorization" not in request.headers, "the token went to the CDN"
        if request.path == "/c2c/download":
            return self.download(request.query["encrypted_query_param"])
        upload = self.uploads[filekey := request.query["filekey"]]
        assert request.method == "POST" and request.query["encrypted_query_param"] == f"up/{filekey}+="
        upload["data"] = unpad(AES.new(bytes.fromhex(upload["aeskey"]), AES.MODE_ECB).decrypt(request.body), 16)
        assert hashlib.md5(upload["data"]).hexdigest() == upload["rawfilemd5"]
        return Answer(headers={"x-encrypted-param": filekey})
