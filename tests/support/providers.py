"""Mock servers with one habit each, as real ones are reported to have it."""

import json

from .model_server import ModelServer, count_tokens


class Provider(ModelServer):
    """Plays legal moves. `change` may alter each response that holds one."""

    def __init__(self, **options):
        super().__init__(keep=True, **options)

    def _sell(self, request, way, rng, sale):
        body = super()._sell(request, way, rng, sale)
        self.change(request, body, body["choices"][0])
        return body

    def change(self, request, body, choice):
        raise NotImplementedError


class Thinker(Provider):
    """Thinks for `needs` tokens before it answers, and takes no cap above `most`."""

    def __init__(self, needs, most=10**9):
        super().__init__()
        self.needs, self.most = needs, most

    def _refusal(self, request):
        if (cap := request.get("max_tokens", 0)) > self.most:
            message = f"max_tokens is too large: {cap}. This model supports at most {self.most} tokens."
            return 400, {"error": {"message": message}}
        return None

    def change(self, request, body, choice):
        cap = request.get("max_tokens", self.most)
        body["usage"]["completion_tokens"] = min(cap, self.needs)
        if cap < self.needs:
            choice |= {"message": {"content": "<think>Let me see"}, "finish_reason": "length"}


class Mumbler(Provider):
    """Under a schema all that it writes lands in `reasoning`, as `wording` has it."""

    def __init__(self, wording):
        super().__init__()
        self.wording = wording

    def change(self, request, body, choice):
        if request.get("response_format", {}).get("type") == "json_schema":
            choice["message"] = {
                "content": None,
                "reasoning": self.wording.format(choice["message"]["content"]),
            }


class Ollama(Provider):
    """Drops the oldest messages but the system's until the prompt fits, and counts what is left."""

    def __init__(self, fits):
        super().__init__()
        self.fits, self.read = fits, []

    def change(self, request, body, choice):
        system, *rest = request["messages"]
        while len(rest) > 1 and count_tokens([system, *rest]) > self.fits:
            del rest[0]
        self.read.append([system, *rest])
        body["usage"]["prompt_tokens"] = count_tokens(self.read[-1])


class Cacher(Provider):
    """Caches prefixes that begin with the schema, which it counts with the prompt."""

    def __init__(self, counts_writes):
        super().__init__()
        self.counts_writes, self._prefixes = counts_writes, set()

    def change(self, request, body, choice):
        parts = [{"content": json.dumps(request["response_format"])}, *request["messages"]]
        keys = [json.dumps(parts[:length]) for length in range(1, len(parts) + 1)]
        cached, total = count_tokens(parts[: sum(key in self._prefixes for key in keys)]), count_tokens(parts)
        self._prefixes.update(keys)
        details = {"cached_tokens": cached} | (
            {"cache_write_tokens": total - cached} if self.counts_writes else {}
        )
        body["usage"] |= {"prompt_tokens": total, "prompt_tokens_details": details}
