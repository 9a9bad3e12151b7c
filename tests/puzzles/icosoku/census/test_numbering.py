import numpy as np
from hypothesis import given
from hypothesis import strategies as st

import pylogic
from pylogic import IcoSoKu
from pylogic.puzzles.icosoku.census import INSTANCES, cut, gaps, union
from pylogic.puzzles.icosoku.census.actions import solve_range
from pylogic.puzzles.icosoku.census.numbering import (
    carried_back,
    locate,
    number_of,
    peg_orders,
    symmetries,
)
from pylogic.puzzles.icosoku.solids import FACES, VERTICES

orders = st.permutations(range(1, 13))
numbers = st.integers(0, INSTANCES - 1)
spans = st.builds(range, st.integers(0, 30), st.integers(0, 30)).filter(bool)


def test_all_numbers_give_distinct_representatives_in_dictionary_order():
    assert INSTANCES == 3_991_680
    previous = 0
    for part in cut(range(INSTANCES), 500_000):
        pegs = peg_orders(part)
        assert (np.bitwise_or.reduce(np.uint16(1) << pegs, axis=1) == 0b1111111111110).all()
        assert (pegs[:, 0] == 1).all()
        assert (pegs[:, 1] == pegs[:, 1:6].min(axis=1)).all()
        assert (pegs[:, 2] < pegs[:, 5]).all()
        keys = pegs @ 13 ** np.arange(11, -1, -1)
        assert (np.diff(keys, prepend=previous) > 0).all()
        previous = keys[-1]


@given(numbers)
def test_a_representative_has_its_own_number(number):
    [pegs] = peg_orders(range(number, number + 1)).tolist()
    assert number_of(pegs) == number
    assert locate(IcoSoKu(pegs).pegs) == (number, {vertex: vertex for vertex in VERTICES})


def test_the_symmetries_are_120_and_keep_the_faces():
    assert len({tuple(image[v] for v in VERTICES) for image in symmetries()}) == 120
    for image in symmetries():
        assert {frozenset(map(image.get, face)) for face in FACES} == set(map(frozenset, FACES))


@given(orders, st.sampled_from(symmetries()))
def test_symmetric_orders_share_a_number(order, image):
    pegs = IcoSoKu(order).pegs
    assert locate({vertex: pegs[image[vertex]] for vertex in VERTICES})[0] == locate(pegs)[0]


@given(orders)
def test_any_order_maps_to_an_instance_whose_solution_maps_back(order):
    toy = IcoSoKu(order)
    number, image = locate(toy.pegs)
    [corners] = solve_range(range(number, number + 1)).tolist()
    assert pylogic.check(toy, carried_back(corners, image)) == []


@given(spans, st.lists(spans, max_size=4), st.integers(1, 9))
def test_ranges_agree_with_sets(whole, parts, size):
    def members(ranges):
        return [number for part in ranges for number in part]

    assert members(gaps(whole, parts)) == sorted(set(whole) - set(members(parts)))
    assert members(union(parts)) == sorted(set(members(parts)))
    assert members(cut(whole, size)) == list(whole)
    assert all(0 < len(piece) <= size for piece in cut(whole, size))
