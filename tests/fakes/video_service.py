"""CogVideoX and Wan, which refuse what the real services would. Every order that is taken is paid for."""

from collections import deque

from tests.fakes.server import Answer, Drop, FakeServer, json_answer

ROUTES = {
    "cogvideox": ("/api/paas/v4/videos/generations", "/api/paas/v4/async-result/"),
    "wan": ("/api/v1/services/aigc/video-generation/video-synthesis", "/api/v1/tasks/"),
}
SIZES = ("1280x720", "720x1280", "1024x1024", "1920x1080", "1080x1920", "2048x1080", "3840x2160")


class FakeVideoService(FakeServer):
    api_key = "video-key-0123456789"

    def __init__(self, provider, clip):
        self.provider, self.clip = provider, clip
        self.state = "running"
        """Or done, empty, failed or expired."""
        self.orders, self.violations, self.polls = [], [], 0
        self.mishaps = deque()
        """Answers to give in place of the next ones. Drop hangs up, after taking an order; None is no mishap."""
        super().__init__()

    def config(self, **more):
        base = self.url + ("/api/paas/v4" if self.provider == "cogvideox" else "")
        return {"provider": self.provider, "api_base": base, "api_key": self.api_key} | more

    def error(self, status, code, message):
        body = {"code": code, "message": message}
        return json_answer({"error": body} if self.provider == "cogvideox" else body, status)

    def handle(self, request):
        mishap = self.mishaps.popleft() if self.mishaps else None
        if isinstance(mishap, Answer):
            return mishap
        try:
            answer = self._answer(request)
        except (AssertionError, KeyError) as error:
            self.violations.append(repr(error))
            return self.error(400, "1214", repr(error))
        if mishap is Drop:
            raise Drop
        return answer

    def _answer(self, request):
        submit, poll = ROUTES[self.provider]
        if request.path == "/files/clip.mp4":
            assert "Authorization" not in request.headers, "the key went to the file host"
            return Answer(self.clip)
        if request.headers["Authorization"] != f"Bearer {self.api_key}":
            return self.error(401, "1000", "Authentication failed")
        if (request.method, request.path) == ("POST", submit):
            return self._order(request, request.json())
        assert request.method == "GET" and request.path in [f"{poll}task-{n + 1}" for n in range(len(self.orders))]
        self.polls += 1
        return self._progress(f"{self.url}/files/clip.mp4")

    def _order(self, request, order):
        task = f"task-{len(self.orders) + 1}"
        if self.provider == "wan":
            assert request.headers["X-DashScope-Async"] == "enable" and order["model"] == "wan2.7-t2v"
            assert order["input"]["prompt"] and order["parameters"]["resolution"] in ("720P", "1080P")
            assert order["parameters"]["ratio"] in ("16:9", "9:16", "1:1")
            answer = {"request_id": "r1", "output": {"task_id": task, "task_status": "PENDING"}}
        else:
            assert order["model"] == "cogvideox-3" and 0 < len(order["prompt"]) <= 512
            assert order.get("size", SIZES[0]) in SIZES
            answer = {"id": task, "request_id": "r1", "model": order["model"], "task_status": "PROCESSING"}
        self.orders.append(order)
        return json_answer(answer)

    def _progress(self, url):
        if self.provider == "wan":
            outputs = {
                "running": {"task_status": "RUNNING"},
                "done": {"task_status": "SUCCEEDED", "video_url": url},
                "empty": {"task_status": "SUCCEEDED"},
                "failed": {"task_status": "FAILED", "code": "DataInspectionFailed", "message": "Unsuitable content."},
                "expired": {"task_status": "UNKNOWN"},
            }
            return json_answer({"request_id": "r2", "output": outputs[self.state]})
        return {
            "running": json_answer({"task_status": "PROCESSING"}),
            "done": json_answer({"task_status": "SUCCESS", "video_result": [{"url": url, "cover_image_url": ""}]}),
            "empty": json_answer({"task_status": "SUCCESS", "video_result": []}),
            "failed": json_answer({"task_status": "FAIL", "error": {"message": "Unsuitable content."}}, 400),
            "expired": self.error(404, "1233", "The task does not exist"),
        }[self.state]
