"""Apache ECharts: one pinned release, fetched once, checked by its hash and kept in the cache folder."""

from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from threading import Event

from office.core.cache import cache_folder
from office.core.errors import OfficeError
from office.core.files import write_atomically
from office.web.client import Http
from office.web.deadlines import within

VERSION = "6.1.0"
SHA256 = "b66b25aeb4df84e33199dc21694014d336d222cbd9deb0e5a7c14bd6aa0d0fd0"
SIZE = 1_121_883
SOURCE = f"https://cdn.jsdelivr.net/npm/echarts@{VERSION}/dist/echarts.min.js"
SECONDS = 60


class ECharts:
    def __init__(self, source: str, home: Path, http: Http) -> None:
        self._source, self._home, self._http = source, home, http
        self._copy = cache_folder() / f"echarts-{VERSION}.min.js"

    @property
    def is_remote(self) -> bool:
        return self._source.startswith(("http://", "https://"))

    def at_hand(self) -> bytes:
        """The script, with no network. It is empty if there is no sound copy."""
        for path in [self._copy] if self.is_remote else [self._home / Path(self._source).expanduser(), self._copy]:
            with suppress(OSError):
                if path.stat().st_size == SIZE and _is_pinned(script := path.read_bytes()):
                    return script
        return b""

    def fetch(self, cancel: Event) -> None:
        """Afterwards it is at hand. Raises OfficeError or Cancelled."""
        import httpx

        if self.at_hand():
            return
        try:
            script = within(SECONDS, cancel, self._download) if self.is_remote else b""
            if not _is_pinned(script):
                raise OfficeError(f"echarts_source is not the file dist/echarts.min.js of ECharts {VERSION}.")
            write_atomically(self._copy, script, durable=False)
        except (httpx.HTTPError, httpx.InvalidURL, OSError) as error:
            raise OfficeError(f"ECharts could not be fetched from echarts_source ({type(error).__name__}).") from None

    def _download(self) -> bytes:
        script = bytearray()
        with self._http.client.stream("GET", self._source, follow_redirects=True) as response:
            for chunk in response.raise_for_status().iter_bytes():
                script += chunk
                if len(script) > SIZE:
                    break
        return bytes(script)


def _is_pinned(script: bytes) -> bool:
    return sha256(script).hexdigest() == SHA256
