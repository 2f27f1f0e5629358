"""The yardstick: the least that a durable relay can do. Three synchronous commits, one model call, one delivery.

It is run as `relay.py CONFIG`, reads the daemon's config, and prints its address once it listens.
"""

import json
import sqlite3
import sys
from http.client import HTTPConnection
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Lock
from typing import Any
from urllib.parse import urlsplit


def post(url: str, token: str, body: dict[str, Any], **headers: str) -> Any:
    parts = urlsplit(url)
    connection = HTTPConnection(parts.netloc)
    headers |= {"Authorization": f"Bearer {token}", "Content-Type": "application/json"}
    connection.request("POST", parts.path, json.dumps(body).encode(), headers)
    answer = json.load(connection.getresponse())
    connection.close()
    return answer


def main(config_file: Path) -> None:
    config = json.loads(config_file.read_text())
    model, webhook = config["models"]["providers"]["main"], config["messaging"]["webhook"]
    db, lock = sqlite3.connect(config_file.with_name("relay.db"), isolation_level=None, check_same_thread=False), Lock()
    db.executescript("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; CREATE TABLE log (id, step, text)")

    def commit(*row: str) -> None:
        with lock:
            db.execute("INSERT INTO log VALUES (?, ?, ?)", row)

    class Handler(BaseHTTPRequestHandler):
        disable_nagle_algorithm = True

        def do_POST(self) -> None:
            message = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
            commit(message["id"], "received", message["text"])
            self.wfile.write(b"HTTP/1.0 202 Accepted\r\nContent-Length: 0\r\n\r\n")
            request = {"model": model["model"], "messages": [{"role": "user", "content": message["text"]}]}
            answer = post(f"{model['api_base']}/chat/completions", model["api_key"], request)
            text = answer["choices"][0]["message"]["content"]
            commit(message["id"], "answered", text)
            reply = {"id": message["id"], "chat": message["sender"], "text": text, "attachments": []}
            post(webhook["reply_url"], webhook["secret"], reply, **{"Idempotency-Key": message["id"]})
            commit(message["id"], "sent", "")

    server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
    print(f"http://127.0.0.1:{server.server_port}", flush=True)
    server.serve_forever()


if __name__ == "__main__":
    main(Path(sys.argv[1]))
