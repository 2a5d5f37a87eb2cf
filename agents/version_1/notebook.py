"""The notes of version 1."""

from ...rules import Act, Rules
from ..heuristic import notebook


class Notebook(notebook.Notebook):
    """It infers nothing, takes an intention for an attack, and minds no report that comes too early."""

    def __init__(self, rules: Rules, *, public_only: bool = False) -> None:
        super().__init__(rules, public_only=public_only)
        self._infer = None

    def _note_act(self, speaker: int, act: Act) -> None:
        if act.verb == "report":
            self.reports[speaker, int(act.args[0])] = str(act.args[1])
            return
        super()._note_act(speaker, act)
        if act.verb == "intend":
            self._note_attack(speaker, int(act.args[0]))
