"""Noticing a server that drops a part of the prompt and says nothing, as Ollama does."""

from collections.abc import Iterable, Sequence

from ...prompts import Message, estimate_tokens
from ..journal import Call

SMALLEST_CONTEXT = 1024
ADVICE = (
    "is sent more than it reads: serve it with a larger context (for Ollama, set OLLAMA_CONTEXT_LENGTH=32768"
    " where it runs, or num_ctx in its Modelfile), or lower the setting `context`"
)


def is_truncated(
    call: Call, messages: Sequence[Message], earlier: Iterable[tuple[Call, Sequence[Message]]]
) -> bool:
    """Whether the server counts too few tokens. `earlier` are the calls whose prompts begin this one."""
    read = call.prompt_tokens
    if call.estimated:
        return False
    # No tokenizer makes fewer tokens than words. A server that counts only what it had not cached may.
    if SMALLEST_CONTEXT <= read < _words(messages) and not call.cached_tokens:
        return True
    fills_a_context = read >= 2 * SMALLEST_CONTEXT and 1 in (read.bit_count(), (read + 1).bit_count())
    if fills_a_context and estimate_tokens(messages) > 1.5 * read:
        return True
    # Nor can a prompt grow by fewer tokens than words, unless a schema that is counted with it has shrunk.
    for before, sent in earlier:
        shrunk = 2 * max(0, before.schema_tokens - call.schema_tokens)
        counted = before.prompt_tokens >= SMALLEST_CONTEXT and not before.estimated
        if (
            counted
            and read != before.prompt_tokens
            and read + shrunk < before.prompt_tokens + _words(messages[len(sent) :])
        ):
            return True
    return False


def _words(messages: Sequence[Message]) -> int:
    return sum(len(message["content"].split()) for message in messages)
