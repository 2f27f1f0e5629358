"""An OpenAI-compatible embeddings API. Texts are close when they share words, or words that `synonyms` joins."""

import re
from hashlib import sha256
from threading import Event

from tests.fakes.server import FakeServer, json_answer

MAX_INPUTS = 10


class FakeEmbeddings(FakeServer):
    def __init__(self, api_key="sk-embed-0123456789"):
        self.api_key, self.sizes, self.synonyms = api_key, {"small": 96, "large": 1024}, {}
        self.texts, self.status, self.refused = [], 200, None
        self.answering = Event()
        self.answering.set()
        super().__init__()

    def settings(self, model="small"):
        return {"api_base": f"{self.url}/v1", "api_key": self.api_key, "model": model}

    def handle(self, request):
        while not (self.answering.wait(0.01) or self.closing.is_set()):
            pass
        if (request.method, request.path) != ("POST", "/v1/embeddings") or request.json()["model"] not in self.sizes:
            return _error(404, "No such route or model.")
        if request.headers["Authorization"] != f"Bearer {self.api_key}":
            return _error(401, "Incorrect API key.")
        model, texts = request.json()["model"], request.json()["input"]
        if not 0 < len(texts) <= MAX_INPUTS or not all(texts) or self.refused in texts:
            return _error(400, f"Invalid input: {texts}")
        if self.status != 200:
            return _error(self.status, "Try again later.")
        self.texts += texts
        data = [{"index": index, "embedding": self._vector(text, model)} for index, text in enumerate(texts)]
        return json_answer({"object": "list", "model": model, "data": data[::-1]})

    def _vector(self, text, model):
        """As with many real models, any two texts have much in common."""
        vector = [0.0] * self.sizes[model]
        for word in re.findall(r"[a-z0-9]{3,}|[\u4e00-\u9fff]", text.lower()):
            vector[1 + int(sha256(self.synonyms.get(word, word).encode()).hexdigest(), 16) % (len(vector) - 1)] += 1
        vector[0] = 1.5 * sum(value**2 for value in vector) ** 0.5
        return vector


def _error(status, message):
    return json_answer({"error": {"message": message}}, status)
