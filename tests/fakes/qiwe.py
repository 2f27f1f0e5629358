"""The QiWe gateway, as public clients show it."""

import hashlib

from tests.fakes.platform import FakePlatform, form_of
from tests.fakes.server import json_answer

TOKEN, GUID, BOT, CALLBACK = "qiwe-token-0123456789", "guid-1", "1688000", "callback-0123456789abcdef"
FILE = {"toId", "fileAesKey", "fileId", "fileSize", "filename"}
SENDS = {
    "sendText": ("text", {"toId", "content"}),
    "sendFile": ("file", FILE),
    "sendImage": ("image", FILE | {"fileKey", "fileMd5"}),
    "sendVideo": ("video", FILE | {"fileMd5", "coverImageSize", "duration"}),
    "sendLink": ("link", {"toId", "title", "desc", "linkUrl", "iconUrl"}),
    "sendLocation": ("location", {"toId", "latitude", "longitude", "title", "address"}),
    "sendPersonalCard": ("contact", {"toId", "sharedId"}),
}
FILE_TYPES = {"image": 1, "video": 4, "file": 5, "voice": 5}


class FakeQiWe(FakePlatform):
    name, owner, other, stranger, group = "qiwe", "7881001", "7881002", "7881009", "10900001"
    secrets, drained = (TOKEN, CALLBACK), True

    def __init__(self, clock):
        self.uploads = {}
        self.login_answer = None
        """What a gateway that differs from this one says to a check of the login."""
        super().__init__(clock)

    def config(self):
        return {"token": TOKEN, "guid": GUID, "api_url": f"{self.url}/api/qw/doApi", "callback_secret": CALLBACK}

    def event(self, number, facts, user=None, group=False):
        people = {"senderId": int(user or self.owner), "userId": BOT, "fromRoomId": int(self.group) if group else 0}
        return {
            "cmd": 15000,
            "msgType": number,
            "msgData": facts,
            "msgUniqueIdentifier": f"q{next(self.ids)}",
            **people,
        }

    def say(self, text, user=None, group=False, mention=False):
        facts = {"content": f"@Demo\u2005{text}" if mention else text, "atList": [{"userId": BOT}] if mention else []}
        return self.event(2, facts, user, group)

    def share(self, kind, data, name="", user=None, group=False, size=None):
        facts = {"fileId": self.keep(data), "fileAeskey": "k", "fileSize": size or len(data), "fileName": name}
        return self.event({"image": 14, "video": 23, "file": 15, "voice": 16}[kind], facts, user, group)

    def odd(self):
        return self.event(573, {"title": "hologram"})

    def deliver(self, event, secret=CALLBACK):
        return self.http.post(f"{self.daemon_url}/hooks/qiwe/{secret}", json={"code": 0, "data": [event]})

    def serve(self, request):
        if request.path.startswith("/cloud/"):
            return self.download(request.path.rpartition("/")[2])
        if request.headers["X-QIWEI-TOKEN"] != TOKEN:
            return json_answer({"code": 500, "msg": "bad token"})
        if request.path == "/api/qw/doFileApi":
            return json_answer({"code": 0, "data": self.upload(form_of(request))})
        method, params = request.json()["method"], request.json()["params"]
        assert request.path == "/api/qw/doApi" and params.pop("guid") == GUID
        if method == "/login/checkLogin":
            status = {"userOnlineStatus": -1 if self.logged_out else 2}
            return self.login_answer or json_answer({"code": 0, "data": status})
        if self.logged_out or params.get("content") == "banned":
            return json_answer({"code": 500, "msg": "offline"})
        return json_answer({"code": 0, "data": self.call(method, params)})

    def call(self, method, params):
        if method == "/contact/batchGetUserinfo":
            names = {self.owner: "Ana", self.other: "Ben"}
            return {"contactList": [{"nickname": names[user], "remark": ""} for user in params["userIdList"]]}
        if method in ("/cloud/wxWorkDownload", "/cloud/wxDownload"):
            assert params["fileAeskey"] and params["fileSize"] and params["fileType"] in (1, 4, 5)
            return {"cloudUrl": f"{self.url}/cloud/{params['fileId' if 'Work' in method else 'fileAuthkey']}"}
        kind, keys = SENDS[method.removeprefix("/msg/")]
        assert params.keys() == keys and None not in params.values()
        assert not self.too_fast(params["toId"], (1, 0.5)), "too fast"
        if kind == "text":
            assert 0 < len(params["content"].encode()) <= 1800
            self.show(params["toId"], kind, text=params["content"])
        elif "fileId" in params:
            file_type, data = self.uploads[params["fileId"]]
            assert file_type == FILE_TYPES[kind]
            self.show(params["toId"], kind, name=params["filename"], data=data)
        else:
            self.show(params["toId"], kind, fields=params)
        return {}

    def upload(self, form):
        assert (form["method"], form["guid"]) == ("/cloud/cdnBigUpload", GUID)
        data = form["file"][1]
        self.uploads[file_id := f"u{next(self.ids)}"] = int(form["fileType"]), data
        facts = {"fileMd5": hashlib.md5(data).hexdigest(), "fileSize": len(data), "fileThumbSize": 9, "durationTime": 1}
        return {"fileId": file_id, "fileAesKey": "k", "fileKey": "fk", **facts}
