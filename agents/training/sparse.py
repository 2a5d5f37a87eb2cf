"""The network's inputs as lists of what is not zero, which is a few cells in a hundred.

On a CPU this halves the work of a gradient. The results are those of `Inputs`, but for rounding.
"""

from __future__ import annotations

from typing import Any, NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray

from ...envs.compiled.jit import kernel
from ..policy.network import Array, Weights
from ..policy.wiring import Wiring

Places = NDArray[np.uint32]
"""Unsigned, so that compiled code need not count from the end."""


class Matrix(NamedTuple):
    """A sparse matrix. With a row of `values` for each entry, every channel has a matrix of its own."""

    height: int
    rows: Places
    columns: Places
    values: torch.Tensor

    def times(self, dense: torch.Tensor) -> torch.Tensor:
        if torch.is_grad_enabled():
            return _Product.apply(self.values, dense, self)  # pyright: ignore[reportReturnType, reportUnknownVariableType]
        return _multiply(self.height, self.rows, self.columns, self.values, dense)


class SparseInputs(NamedTuple):
    """A `network.Batch`. Its seats are numbered through all observations."""

    table: Matrix
    seats: Matrix
    links: Matrix
    """A row for each of `pairs`."""
    pairs: Matrix
    """The seats between which anything has passed."""
    focus: Matrix

    def read(self, w: Weights) -> tuple[SparseInputs, Array, Array]:
        seats = self.seats.times(w["seats"]).view(self.table.height, -1, w["seats"].shape[1])
        weighed = self.pairs._replace(values=self.links.times(w["links"]))
        return self._replace(pairs=weighed), self.table.times(w["table"]), seats

    def summarise(self, seats: Array) -> Array:
        return self.focus.times(seats.flatten(0, 1)).view(len(seats), -1)

    def deliver(self, sent: Array) -> Array:
        return self.pairs.times(sent.flatten(0, 1)).view_as(sent)


class SparseWiring:
    """A `Wiring` the other way round: for each cell of an observation, the inputs that it is."""

    def __init__(self, wiring: Wiring) -> None:
        self._wiring = wiring
        self._uses = [_uses(places, wiring.needed) for places in (wiring.table, wiring.seats, wiring.links)]

    def split(self, observations: NDArray[np.float32]) -> SparseInputs:
        games, n = len(observations), len(self._wiring.seats)
        cells = np.flatnonzero(observations != 0)
        found = *np.divmod(cells, observations.shape[1]), observations.take(cells)
        table, seats, links = (_matrix(games, n**axes, found, uses) for axes, uses in enumerate(self._uses))

        numbers = np.zeros(links.height, np.uint32)
        numbers[links.rows] = 1
        linked = np.flatnonzero(numbers != 0).astype(np.uint32)
        numbers[linked] = np.arange(len(linked))
        links = links._replace(height=len(linked), rows=numbers.take(links.rows))
        pairs = Matrix(games * n, linked // n, linked // n**2 * n + linked % n, torch.empty(0))

        weights = self._wiring.focus_of(observations)
        weighed = np.flatnonzero(weights != 0).astype(np.uint32)
        values = torch.from_numpy(weights.take(weighed))
        focus = Matrix(3 * games, weighed // n, weighed // (3 * n) * n + weighed % n, values)
        return SparseInputs(table, seats, links, pairs, focus)


def _uses(places: Array, cells: int) -> tuple[Array, Array, Array]:
    """The row and the feature of each input in the order of their cells, and where each cell's begin."""
    order = np.argsort(places, None, kind="stable")
    return *np.divmod(order, places.shape[-1]), np.searchsorted(places.take(order), np.arange(cells + 1))


def _matrix(
    games: int, height: int, found: tuple[Array, Array, Array], uses: tuple[Array, Array, Array]
) -> Matrix:
    room = 2 * len(found[0])  # a cell is at most a link and its reverse
    rows, columns, values = np.empty(room, np.uint32), np.empty(room, np.uint32), np.empty(room, np.float32)
    count = _list_entries(height, *found, *uses, rows, columns, values)
    return Matrix(games * height, rows[:count], columns[:count], torch.from_numpy(values[:count]))


@kernel
def _list_entries(
    height: int, games: Any, cells: Any, seen: Any, row_of: Any, feature_of: Any, starts: Any,
    rows: Any, columns: Any, values: Any,
) -> int:  # fmt: skip
    count = 0
    for found in range(len(cells)):
        if cells[found] + 1 < len(starts):  # a later version of the features has more cells
            for use in range(starts[cells[found]], starts[cells[found] + 1]):
                rows[count], columns[count] = games[found] * height + row_of[use], feature_of[use]
                values[count] = seen[found]
                count += 1
    return count


class _Product(torch.autograd.Function):
    @staticmethod
    def forward(ctx: Any, values: torch.Tensor, dense: torch.Tensor, matrix: Matrix) -> torch.Tensor:
        ctx.save_for_backward(values, dense)
        ctx.places = matrix.rows, matrix.columns
        return _multiply(matrix.height, matrix.rows, matrix.columns, values, dense)

    @staticmethod
    def backward(ctx: Any, *gradients: Any) -> Any:
        (values, dense), (rows, columns), (gradient,) = ctx.saved_tensors, ctx.places, gradients
        of_values = None
        if ctx.needs_input_grad[0]:
            of_values = torch.empty_like(values)
            _pair_rows(_array(of_values), rows, columns, _array(gradient), _array(dense))
        return of_values, _multiply(len(dense), columns, rows, values, gradient), None


def _array(tensor: torch.Tensor) -> NDArray[np.float32]:
    return np.ascontiguousarray(tensor.detach().numpy())


def _multiply(height: int, rows: Places, columns: Places, values: Array, dense: Array) -> torch.Tensor:
    product = np.zeros((height, dense.shape[1]), np.float32)
    (_add_rows if values.ndim == 1 else _add_channels)(product, rows, columns, _array(values), _array(dense))
    return torch.from_numpy(product)


@kernel
def _add_rows(product: Any, rows: Any, columns: Any, values: Any, dense: Any) -> None:
    for entry in range(len(rows)):
        row, column, value = rows[entry], columns[entry], values[entry]
        for channel in range(dense.shape[1]):
            product[row, channel] += value * dense[column, channel]


@kernel
def _add_channels(product: Any, rows: Any, columns: Any, values: Any, dense: Any) -> None:
    for entry in range(len(rows)):
        row, column = rows[entry], columns[entry]
        for channel in range(dense.shape[1]):
            product[row, channel] += values[entry, channel] * dense[column, channel]


@kernel
def _pair_rows(products: Any, rows: Any, columns: Any, left: Any, right: Any) -> None:
    for entry in range(len(rows)):
        row, column = rows[entry], columns[entry]
        for channel in range(left.shape[1]):
            products[entry, channel] = left[row, channel] * right[column, channel]
