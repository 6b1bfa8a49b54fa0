"""The array idioms, the sparse helpers and the neighbour search, against dense and literal versions."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra import numpy as strategies
from numpy.testing import assert_allclose, assert_array_equal
from scipy.sparse import csr_matrix

from kindof import arrays, sparse
from kindof.voters.nearest import arrange, nearest

HEIGHT, WIDTH = 4, 5
small = st.lists(st.integers(0, 4), max_size=12).map(lambda values: np.array(values, int))
scores = strategies.arrays(np.float32, (HEIGHT, WIDTH), elements=st.sampled_from([0, 0, 1, 2, 3.5]))
cells = st.lists(st.tuples(st.integers(0, HEIGHT - 1), st.integers(-1, WIDTH - 1), st.integers(1, 9)))


def same(matrix, expected):
    assert_allclose(matrix.toarray(), expected, atol=1e-5)


@given(small)
def test_rows_of_uneven_length(lengths):
    starts = np.arange(len(lengths)) * 7
    assert arrays.offsets(lengths).tolist() == [sum(lengths[:row]) for row in range(len(lengths) + 1)]
    items = [(row, 7 * row + step) for row, length in enumerate(lengths) for step in range(length)]
    assert list(zip(arrays.owners(lengths), arrays.ranges(starts, lengths), strict=True)) == items


@given(small)
def test_runs_and_ranks(groups):
    places = []
    for at, group in enumerate(groups):
        places.append(places[-1] + 1 if at and groups[at - 1] == group else 0)
    assert arrays.places_in_runs(groups).tolist() == places
    assert arrays.run_starts(groups).tolist() == [place == 0 for place in places]
    items = [(group, -(at % 3), at) for at, group in enumerate(groups)]
    ranks = [sum(other[0] == item[0] and other < item for other in items) for item in items]
    assert arrays.ranks_within(groups, np.arange(len(groups)) % 3).tolist() == ranks


@given(small, small)
def test_find_and_take(values, wanted):
    values = np.unique(values)
    found = arrays.take(values, arrays.find(values, wanted), -9)
    assert found.tolist() == [value if value in values else -9 for value in wanted]


@given(cells)
def test_repeated_cells_add_up_or_take_the_highest(entries):
    total, highest = np.zeros((2, HEIGHT, WIDTH))
    for row, column, value in entries:
        if column >= 0:
            total[row, column] += value
            highest[row, column] = max(highest[row, column], value)
    columns = np.array(entries, int).reshape(-1, 3).T
    same(sparse.matrix(*columns, total.shape), total)
    same(sparse.highest(*columns, total.shape), highest)


@given(scores)
def test_sums_and_scalings(dense):
    matrix, sums, factors = csr_matrix(dense), dense.sum(axis=1), np.arange(WIDTH)
    assert_allclose(sparse.row_sums(matrix), sums)
    assert_allclose(sparse.column_sums(matrix), dense.sum(axis=0))
    assert_allclose(sparse.row_maxima(matrix), dense.max(axis=1))
    same(sparse.binary(matrix), dense > 0)
    same(sparse.scale_rows(matrix, factors[:HEIGHT]), dense * factors[:HEIGHT, None])
    same(scaled := sparse.scale_columns(matrix, factors), dense * factors)
    assert scaled.data.all()
    same(sparse.shares(matrix, doubt=2), dense / (sums[:, None] + 2))
    same(sparse.unit_rows(matrix), arrays.unit(dense))
    assert_allclose(np.linalg.norm(arrays.unit(dense), axis=1), sums > 0, atol=1e-6)
    same(sparse.without(matrix, np.arange(HEIGHT) - 1), dense * (1 - np.eye(HEIGHT, WIDTH, -1)))
    same(matrix, dense)


@given(scores, scores, cells)
def test_rows_and_cells(dense, other, entries):
    matrix, (rows, columns, _) = csr_matrix(dense), np.array(entries, int).reshape(-1, 3).T
    padded, stored = np.vstack((dense, np.zeros(WIDTH))), sparse.to_arrays(matrix)
    same(sparse.rows_of(matrix, rows - 1), padded[rows - 1])
    same(sparse.stored_rows(stored, rows + 1, WIDTH), padded[rows + 1])
    same(sparse.from_arrays(stored, WIDTH), dense)
    same(sparse.maximum([matrix, csr_matrix(other)]), np.maximum(dense, other))
    assert_array_equal(sparse.cells(matrix, rows, abs(columns)), dense[rows, abs(columns)])
    dots = sparse.row_dots(matrix, rows, csr_matrix(other), rows[::-1])
    assert_allclose(dots, np.vecdot(dense[rows], other[rows[::-1]]))
    used, compact = sparse.compact(matrix)
    assert_array_equal(used, np.flatnonzero(dense.any(axis=0)))
    same(compact, dense[:, used])


@given(scores, scores, st.integers(1, WIDTH))
def test_the_highest_cells_of_each_row(dense, other, count):
    for found, whole in (
        (sparse.top(csr_matrix(dense), count), dense),
        (sparse.top_product(csr_matrix(dense), csr_matrix(other.T), count), dense @ other.T),
    ):
        same(found, whole * (found.toarray() > 0))
        assert_allclose(np.sort(found.toarray())[:, -count:], np.sort(whole)[:, -count:])
        assert sparse.row_lengths(found).max() <= count


def searched(size, count=5):
    """Clustered vectors, one of them zero: the cosines that the search finds, and all the true ones."""
    chance = np.random.default_rng(1)
    centres = chance.normal(size=(40, 24))
    vectors = arrays.unit(centres[chance.integers(40, size=size)] + 0.6 * chance.normal(size=(size, 24)))
    vectors[:1] = 0
    asked = np.arange(min(size, 100))
    exact = (vectors[asked] @ vectors.T).clip(0) * (1 - np.eye(len(asked), size))
    found = nearest(arrange(vectors), vectors[asked], asked, count, size).toarray()
    assert_allclose(found, exact * (found > 0), atol=0.02)
    assert not found[:1].any() and not found.diagonal().any() and ((found > 0).sum(axis=1) <= count).all()
    return np.sort(found)[:, -count:], np.sort(exact)[:, -count:]


@pytest.mark.parametrize("size", [0, 1, 2, 4, 300, 1000])
def test_where_every_cell_is_searched_the_neighbours_are_the_nearest(size):
    assert_allclose(*searched(size), atol=0.02)


def test_a_crowd_of_equal_vectors_is_not_searched_whole(monkeypatch):
    monkeypatch.setattr("kindof.voters.nearest._SEARCHED", 50)
    vectors = arrays.unit(np.ones((1000, 4)))
    found = nearest(arrange(vectors), vectors, np.arange(1000), 5, 1000)
    assert (sparse.row_lengths(found) == 5).all() and found.indices.max() < 50


def test_among_many_cells_nearly_all_the_nearest_are_found():
    assert np.isclose(*searched(12_000), atol=0.02).mean() > 0.95
