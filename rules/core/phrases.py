"""What fills the placeholders of a phrase."""

from typing import Self


class Counted(str):
    """Words for a number or a list, by whose size a phrase can choose a form.

    `{value:one vote|# votes}` has a form for 1 and one for any other number, in which `#` is these words.
    Of three forms the first is for 0.
    """

    size: float

    def __new__(cls, words: str, size: float = 1) -> Self:
        counted = super().__new__(cls, words)
        counted.size = size
        return counted

    def __format__(self, spec: str) -> str:
        if "|" not in spec:
            return super().__format__(spec)
        *none, one, many = spec.split("|")
        form = one if self.size == 1 else none[0] if none and not self.size else many
        return form.replace("#", self)


PLACEHOLDERS = dict.fromkeys(("actor", "target", "other", "targets", "value", "title"), Counted(""))
