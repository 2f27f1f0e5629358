"""`xiaowang login wechat`: a QR code in the terminal, and the config that makes whoever scans it the owner."""

from collections.abc import Callable
from typing import TextIO

from office.channels.base import Trouble
from office.channels.settings import WeChatSettings
from office.channels.wechat import CLIENT, CURSOR, LOGIN, WeChat, headers
from office.core.clock import MINUTE
from office.core.config import read_json, write_json
from office.core.errors import OfficeError
from office.core.loose_json import Json
from office.core.words import Phrase
from office.daemon import Desk

CODES = 3
PATIENCE = 8 * MINUTE

SCAN = Phrase(
    "Scan this with WeChat on your phone. If it does not show well, open this address and scan it there:\n{url}",
    "请用手机微信扫码。如果二维码显示不全，请打开下面的链接再扫：\n{url}",
)
SCANNED = Phrase("Scanned. Confirm on your phone.", "已扫码，请在手机上确认。")
DIGITS = Phrase("The digits that your phone shows: ", "请输入手机上显示的数字：")
WRONG_DIGITS = Phrase("Those were not the digits. Try again: ", "数字不对，请重新输入：")
EXPIRED = Phrase("That code is no longer valid.", "二维码已失效。")
GAVE_UP = Phrase(
    "No login was confirmed. Run `xiaowang login wechat` again.", "没有完成登录。请重新运行 `xiaowang login wechat`。"
)
LOGGED_IN = Phrase(
    "Logged in. Write to the bot in WeChat first: it cannot start a chat.",
    "登录成功。请先在微信里给机器人发一条消息，它不能主动发起对话。",
)
CONFIGURED = Phrase(
    "{file} now has WeChat, with you ({id}) as the owner. Start the daemon, or restart it if it is running.",
    "已在 {file} 中启用微信，并把你（{id}）设为主人。请启动守护进程；如果它正在运行，请重启。",
)
BY_HAND = Phrase(
    '{file} cannot be written. Add "wechat": {{}} under "messaging", and "{id}" to "owner_ids". Then restart.',
    '无法写入 {file}。请在 "messaging" 下加入 "wechat": {{}}，在 "owner_ids" 中加入 "{id}"，然后重启。',
)


def log_in(desk: Desk, out: TextIO, ask: Callable[[str], str]) -> None:
    channel = desk.outbox.channels.get("wechat")
    owner = Scan(desk, channel if isinstance(channel, WeChat) else WeChat(desk, WeChatSettings()), out, ask).run()
    print(LOGGED_IN(desk.settings.language), file=out)
    _configure(desk, f"wechat:{owner}", out)


class Scan:
    def __init__(self, desk: Desk, wechat: WeChat, out: TextIO, ask: Callable[[str], str]) -> None:
        self._desk, self._line, self._base = desk, wechat.line, wechat.settings.api_base.rstrip("/")
        self._out, self._ask, self._language = out, ask, desk.settings.language
        self._deadline = desk.clock.monotonic() + PATIENCE
        self._held: Json = desk.store.get(LOGIN, {})

    def run(self) -> str:
        """Returns the id of whoever scanned."""
        for _ in range(CODES):
            if login := self._await(self._show()):
                self._keep(login)
                return str(login["ilink_user_id"])
            print(EXPIRED(self._language), file=self._out)
        raise OfficeError(GAVE_UP(self._language))

    def _show(self) -> str:
        import segno

        # Naming a stale token would only be told that it is bound already.
        held = [self._held["bot_token"]] if self._held and "stale_at" not in self._held else []
        url = f"{self._base}/ilink/bot/get_bot_qrcode?bot_type=3"
        code = self._line.json(self._line.request("POST", url, json={"local_token_list": held}, headers=headers()))
        if not (code.get("qrcode") and code.get("qrcode_img_content")):
            raise OfficeError(f"WeChat gave no QR code: {code.get('errmsg', 'it did not say why')}. Try again later.")
        segno.make_qr(code["qrcode_img_content"]).terminal(self._out, compact=True, border=2)
        print(SCAN(self._language, url=code["qrcode_img_content"]), file=self._out, flush=True)
        return str(code["qrcode"])

    def _await(self, code: str) -> Json | None:
        """The login, or None if this code is spent."""
        base, digits, before = self._base, "", ""
        while self._desk.clock.monotonic() < self._deadline:
            reply = self._status(base, {"qrcode": code} | ({"verify_code": digits} if digits else {}))
            match status := reply.get("status", "wait"):
                case "confirmed":
                    return {
                        key: reply.get(key, "") for key in ("bot_token", "ilink_bot_id", "baseurl", "ilink_user_id")
                    }
                case "binded_redirect":
                    return self._held
                case "expired" | "verify_code_blocked":
                    return None
                case "need_verifycode":
                    digits = self._ask((WRONG_DIGITS if digits else DIGITS)(self._language)).strip()
                case "scaned_but_redirect" if reply.get("redirect_host"):
                    base = f"{self._base.partition(':')[0]}://{reply['redirect_host']}"
                case "scaned" if before != status:
                    digits = ""
                    print(SCANNED(self._language), file=self._out, flush=True)
            before = status
            self._desk.clock.sleep(1, self._desk.workers.stopping)
        raise OfficeError(GAVE_UP(self._language))

    def _status(self, base: str, query: Json) -> Json:
        url = f"{base}/ilink/bot/get_qrcode_status"
        try:
            response = self._line.request("GET", url, repeatable=True, params=query, headers=CLIENT, timeout=35)
            return self._line.json(response)
        except Trouble:  # a poll that times out, or a gateway that does, is still a wait
            return {}

    def _keep(self, login: Json) -> None:
        store = self._desk.store
        with store.transaction():
            if login["ilink_bot_id"] != self._held.get("ilink_bot_id"):  # a new bot, which nobody has written to
                store.put(CURSOR, None)
                store.run("DELETE FROM state WHERE key LIKE 'wechat:contact:%'")
            store.put(LOGIN, {key: value for key, value in login.items() if key != "stale_at"})


def _configure(desk: Desk, owner: str, out: TextIO) -> None:
    """Without this the first message would get a stranger's notice, or no answer at all."""
    if "wechat" in desk.outbox.channels and desk.people.is_owner(owner):
        return
    file, phrase = desk.home.config_file, CONFIGURED
    config = read_json(file) if file.exists() else {}
    section = config.setdefault("messaging", {})
    section["wechat"] = section.get("wechat") or {}
    config["owner_ids"] = list(dict.fromkeys([*config.get("owner_ids", []), owner]))
    try:
        write_json(file, config)
    except OSError:
        phrase = BY_HAND
    print(phrase(desk.settings.language, file=file, id=owner), file=out)
