"""The seat `cheap`."""

from importlib.util import find_spec

from ..rules import SetupError
from .batched import BatchedAgent
from .journal import Journal


class CheapAgent(BatchedAgent):
    """The compiled bot of `batch_env`, at any table of `finnish`, `plain` or `mini`."""

    def __init__(self, seed: int = 0, journal: Journal | None = None) -> None:
        if not find_spec("numba"):
            raise SetupError('the seat cheap needs Numba; pip install "mafiazoo[fast]"')
        from ..envs.compiled.engine import CHEAP_BOT

        super().__init__(CHEAP_BOT, seed, journal)
