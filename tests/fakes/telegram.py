"""Telegram's Bot API, with its limits and its error replies."""

import html
import json
import re
import time

from tests.fakes.platform import FakePlatform, form_of
from tests.fakes.server import Drop, json_answer

TOKEN = "424242:AAH-demo_token-0123456789"
BOT = {"id": 424242, "is_bot": True, "first_name": "Demo", "username": "Demo_bot"}
TAG = r'b|i|u|s|code|pre|blockquote|a href="[^"<>]+"|code class="language-[^"<>]+"'
NAMES = {"5550001": "Ana", "5550002": "Ben", "5550009": "Eve"}
UPLOADS = {"sendPhoto": "photo", "sendVideo": "video", "sendVoice": "voice", "sendDocument": "document"}
CARDS = {"sendLocation": "location", "sendVenue": "location", "sendContact": "contact"}


class Refusal(Exception):
    def __init__(self, code, description, **parameters):
        self.body = {"ok": False, "error_code": code, "description": description}
        self.body |= {"parameters": parameters} if parameters else {}


def shown_text(markup):
    """What is left of Telegram's HTML. Raises ValueError where Telegram would refuse it."""
    stack = []
    for tag in re.findall(r"<([^<>]*)>", markup):
        if re.fullmatch(TAG, tag):
            stack.append(tag.split()[0])
        elif not stack or tag != f"/{stack.pop()}":
            raise ValueError(f"unsupported or unmatched tag {tag}")
    bare = re.sub(r"<[^<>]*>", "", markup)
    if stack or re.search(r"[<>]|&(?!(lt|gt|amp|quot);)", bare):
        raise ValueError("an unclosed tag, or a bare <, > or &")
    return html.unescape(bare)


class FakeTelegram(FakePlatform):
    name, owner, other, stranger, group = "telegram", "5550001", "5550002", "5550009", "-1005550002"
    shows_typing = True
    secrets = (TOKEN,)

    def __init__(self, clock):
        self.updates, self.calls, self.webhook = [], [], {}
        self.privacy = False
        self.hang_polls = 0
        self.refuse = lambda method, fields: None
        """May raise a Refusal."""
        self.polls = 0
        super().__init__(clock)

    def config(self):
        return {"token": TOKEN, "api_base": self.url}

    def update(self, user=None, group=False, **content):
        user = user or self.owner
        chat = {"id": int(self.group), "type": "supergroup"} if group else {"id": int(user), "type": "private"}
        author = {"id": int(user), "is_bot": False, "first_name": NAMES[user]}
        message = {"message_id": next(self.ids), "date": int(self.clock.now()), "from": author, "chat": chat}
        return {"update_id": next(self.ids), "message": message | content}

    def say(self, text, user=None, group=False, mention=False):
        entities = {"entities": [{"type": "mention", "offset": 0, "length": 9}]} if mention else {}
        return self.update(user, group, text=f"@demo_bot {text}" if mention else text, **entities)

    def share(self, kind, data, name="", user=None, group=False, size=None):
        file = {"file_id": self.keep(data), "file_unique_id": "u", "file_size": len(data) if size is None else size}
        picture = {"width": 800, "height": 600}
        content = {
            "image": {"photo": [file | picture, file | {"file_id": "thumbnail", "width": 8, "height": 6}]},
            "video": {"video": file | picture | {"duration": 1}},
            "voice": {"voice": file | {"duration": 1}},
            "file": {"document": file | {"file_name": name}},
        }
        return self.update(user, group, **content[kind])

    def odd(self):
        return self.update(hologram={"depth": 3})

    def deliver(self, update, secret=None):
        if self.webhook:
            headers = {"X-Telegram-Bot-Api-Secret-Token": secret or self.webhook["secret_token"]}
            return self.http.post(f"{self.daemon_url}/hooks/telegram", json=update, headers=headers)
        with self.changed:
            self.updates.append(update)
            self.changed.notify_all()
        return None

    @property
    def drained(self):
        return not self.updates

    def serve(self, request):
        if found := re.fullmatch(f"/file/bot{TOKEN}/files/(\\w+)\\.\\w+", request.path):
            return self.download(found[1])
        token, _, method = request.path.removeprefix("/bot").partition("/")
        fields = request.json() if request.headers.get_content_type() == "application/json" else form_of(request)
        try:
            if token != TOKEN or self.logged_out:
                raise Refusal(401, "Unauthorized")
            self.calls.append((method, fields))
            self.refuse(method, fields)
            return json_answer({"ok": True, "result": self.call(method, fields, request)})
        except Refusal as refusal:
            return json_answer(refusal.body, refusal.body["error_code"])

    def call(self, method, fields, request):
        match method:
            case "getMe":
                return BOT | {"can_read_all_group_messages": not self.privacy}
            case "deleteWebhook" | "setWebhook":
                assert not fields.get("drop_pending_updates"), "that would lose messages"
                assert re.fullmatch(r"[\w-]{1,256}", fields.get("secret_token", "none"))
                self.webhook = fields
            case "getWebhookInfo":
                return {"url": "", "pending_update_count": 0} | self.webhook
            case "getUpdates":
                return self.poll(fields, request)
            case "getFile":
                data = self.media[fields["file_id"]]
                if isinstance(data, bytes) and len(data) > 20 << 20:
                    raise Refusal(400, "Bad Request: file is too big")
                return {"file_id": fields["file_id"], "file_path": f"files/{fields['file_id']}.jpg"}
            case "sendChatAction":
                self.typing.append(str(fields["chat_id"]))
            case _:
                self.message(method, fields)
                return {"message_id": next(self.ids)}
        return True

    def poll(self, fields, request):
        if self.webhook:
            raise Refusal(409, "Conflict: can't use getUpdates method while webhook is active")
        assert fields["allowed_updates"] and 0 < fields["timeout"] <= 50
        deadline = time.monotonic() + fields["timeout"]
        with self.changed:
            self.polls = mine = self.polls + 1
            if self.hang_polls:
                self.hang_polls -= 1
                while not (self.closing.is_set() or request.hung_up()):
                    self.changed.wait(0.02)
                raise Drop
            self.updates = [update for update in self.updates if update["update_id"] >= fields.get("offset", 0)]
            while not (self.updates or self.down or self.logged_out or self.closing.is_set()):
                if time.monotonic() > deadline or self.polls != mine:
                    break
                self.changed.wait(0.02)
            if self.polls != mine:
                raise Refusal(409, "Conflict: terminated by other getUpdates request")
            return self.updates[:100]

    def message(self, method, fields):
        chat = str(fields["chat_id"])
        if self.too_fast(chat, (1, 1), *[(20, 60)] * chat.startswith("-")):
            self.violations.append("over the rate limit")
            raise Refusal(429, "Too Many Requests: retry after 3", retry_after=3)
        markup = fields.get("text", fields.get("caption", ""))
        text = shown_text(markup) if fields.get("parse_mode") == "HTML" else markup
        assert len(text.encode("utf-16-le")) // 2 <= (4096 if "text" in fields else 1024), "message is too long"
        assert len(markup.encode()) <= 32768, "text is too long"
        if method in UPLOADS:
            name, data = fields[UPLOADS[method]]
            assert 0 < len(data) <= (10 << 20 if method == "sendPhoto" else 50 << 20), "too big"
            json.loads(fields.get("reply_parameters", "{}"))
            kind = {"photo": "image", "document": "file"}.get(UPLOADS[method], UPLOADS[method])
            self.show(chat, kind, text=text, name=name, data=data, fields=fields)
        elif method in CARDS:
            self.show(chat, CARDS[method], fields=fields)
        else:
            assert method == "sendMessage" and text.strip(), "message text is empty"
            self.show(chat, "text", text=text, fields=fields)
