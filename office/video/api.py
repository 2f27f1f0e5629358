"""The video services, Zhipu's CogVideoX and Alibaba's Wan: submit a task, poll it, download its clip."""

from pathlib import Path
from threading import Event
from typing import TYPE_CHECKING, Annotated, Any, Literal
from urllib.parse import quote

from office.core.config import Section, Url, doc
from office.core.errors import Cancelled, OfficeError
from office.core.text import shorten
from office.web.client import Http

if TYPE_CHECKING:
    import httpx

MAX_CLIP = 512 << 20
LONGEST_PROMPT = 512
BASES = {"cogvideox": "https://open.bigmodel.cn/api/paas/v4", "wan": "https://dashscope.aliyuncs.com"}
MODELS = {"cogvideox": "cogvideox-3", "wan": "wan2.7-t2v"}
SIZES = {
    "1280x720": ("720P", "16:9"),
    "720x1280": ("720P", "9:16"),
    "1024x1024": ("720P", "1:1"),
    "1920x1080": ("1080P", "16:9"),
    "1080x1920": ("1080P", "9:16"),
}
"""As CogVideoX names them, and as Wan does."""


class VideoSettings(Section, frozen=True):
    api_key: Annotated[
        str, doc("The service's key. Without one, generate_video is not offered.", secret=True, pattern=r"^[!-~]*$")
    ] = ""
    provider: Annotated[
        Literal["cogvideox", "wan"] | None, doc("Left out, it is wan if model or api_base says so, or else cogvideox.")
    ] = None
    api_base: Annotated[Url | None, doc("The API's address. Left out, the provider's in mainland China.")] = None
    model: Annotated[str, doc(f"Left out, {' or '.join(MODELS.values())}.")] = ""
    daily_limit: Annotated[int, doc("Clips that one person may order in 24 hours. Each is paid for.", ge=1)] = 10


class NotNow(OfficeError):
    """The service did not answer, or is busy. Asking it again later is safe, unless that would order again."""


class VideoApi:
    def __init__(self, settings: VideoSettings, http: Http) -> None:
        looks_like_wan = settings.model.startswith("wan") or "dashscope" in (settings.api_base or "")
        self._provider = settings.provider or ("wan" if looks_like_wan else "cogvideox")
        self._base = (settings.api_base or BASES[self._provider]).rstrip("/")
        self._model = settings.model or MODELS[self._provider]
        self._key, self._http = settings.api_key, http

    def submit(self, prompt: str, size: str | None) -> str:
        """The task's id. Raises OfficeError."""
        if self._provider == "wan":
            resolution, ratio = SIZES[size or "1280x720"]  # its own default is the dearest
            parameters = {"resolution": resolution, "ratio": ratio}
            order = {"model": self._model, "input": {"prompt": prompt}, "parameters": parameters}
            status, answer = self._ask("/api/v1/services/aigc/video-generation/video-synthesis", order)
        else:
            order = {"model": self._model, "prompt": prompt, **({"size": size} if size else {})}
            status, answer = self._ask("/videos/generations", order)
        match status, answer:
            case 200, {"id": str(task)} | {"output": {"task_id": str(task)}}:
                return task
        raise (OfficeError if 400 <= status < 500 or status == 503 else NotNow)(_problem(status, answer))

    def poll(self, task: str) -> str | None:
        """The clip's address, or None while it is being made. Raises NotNow, or OfficeError if it never will be."""
        route = "/api/v1/tasks/" if self._provider == "wan" else "/async-result/"
        status, answer = self._ask(route + quote(task, safe=""))
        match answer.get("output", answer):
            case {"video_result": [{"url": str(url)}, *_]} | {"video_url": str(url)} if url:
                return url
            case {"task_status": "PROCESSING" | "PENDING" | "RUNNING" | "SUSPENDED"}:
                return None
            case {"task_status": "UNKNOWN"}:
                raise OfficeError("the service no longer knows the task")
            case {"task_status": str()} as outcome:
                raise OfficeError(_problem(status, outcome))
        is_final = 400 <= status < 500 and status not in (401, 403, 408, 429)  # a key can be mended in time
        raise (OfficeError if is_final else NotNow)(_problem(status, answer))

    def download(self, url: str, target: Path, cancel: Event) -> None:
        """Without the key, since the clip is on another host. Raises NotNow, OfficeError or Cancelled."""
        import httpx

        try:
            with self._http.client.stream("GET", url, follow_redirects=True) as response, target.open("wb") as file:
                if status := 0 if response.is_success else response.status_code:
                    kind = NotNow if status >= 500 or status == 429 else OfficeError
                    raise kind(f"the finished clip could not be downloaded (HTTP {status})")
                for chunk in response.iter_bytes():
                    if cancel.is_set():
                        raise Cancelled
                    if file.tell() + file.write(chunk) > MAX_CLIP:
                        raise OfficeError(f"the clip is over {MAX_CLIP >> 20} MiB")
        except (httpx.HTTPError, httpx.InvalidURL) as error:
            raise NotNow(f"the finished clip could not be downloaded ({type(error).__name__})") from None

    def _ask(self, route: str, order: object = None) -> tuple[int, dict[str, Any]]:
        import httpx

        headers = {"Authorization": f"Bearer {self._key}"}
        if order and self._provider == "wan":
            headers["X-DashScope-Async"] = "enable"
        url = self._base.removesuffix("/api/v1") + route
        try:
            response = self._http.client.request("POST" if order else "GET", url, json=order, headers=headers)
        except httpx.HTTPError as error:
            never_arrived = order and isinstance(error, httpx.ConnectError | httpx.ConnectTimeout)
            raise (OfficeError if never_arrived else NotNow)(f"it did not answer ({type(error).__name__})") from None
        return response.status_code, _json(response)


def _json(response: "httpx.Response") -> dict[str, Any]:
    try:
        answer = response.json()
    except ValueError:
        return {}
    return answer if isinstance(answer, dict) else {}


def _problem(status: int, answer: dict[str, Any]) -> str:
    if status in (401, 403):
        return f"it refused the key (HTTP {status}); check video_api.api_key"
    match answer:
        case {"error": {"message": str(why)}} | {"message": str(why)} if why:
            return shorten(why, 200).rstrip(".。")
    return "it gave no reason" if "task_status" in answer else f"it gave no usable answer (HTTP {status})"
