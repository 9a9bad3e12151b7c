import itertools
import random
from xml.etree import ElementTree

import pytest

import pylogic
from pylogic import Term
from pylogic.core.trees import centres

MARKUP = "</text><script>&amp;\x00\x1b\ufffe]]>"
PIGEONS = "length(L, 5), L ins 1..4, all_different(L)"


@pytest.fixture(scope="module")
def pl():
    return pylogic.Prolog()


def drawn(picture):
    """The texts and the paths below the heading."""
    drawing = ElementTree.fromstring(picture).find("{*}g")
    return [text.text for text in drawing.findall("{*}text")], drawing.findall("{*}path")


def styled(paths, style):
    return [path for path in paths if path.get("class") == style]


@pytest.mark.parametrize("seed", range(20))
def test_no_two_nodes_overlap_and_parents_are_centred(seed):
    rng = random.Random(seed)
    depths = [0, *itertools.accumulate(range(99), lambda d, _: rng.randint(1, d + 1), initial=1)]
    widths = [rng.randint(10, 90) for _ in depths]
    xs = centres(depths, widths)
    assert min(x - width / 2 for x, width in zip(xs, widths, strict=True)) == pytest.approx(0)
    for depth in set(depths):
        level = [node for node, its in enumerate(depths) if its == depth]
        for a, b in itertools.pairwise(level):
            assert xs[b] - xs[a] >= (widths[a] + widths[b]) / 2 - 1e-6
    tops = [x for x, depth in zip(xs, depths, strict=True) if depth == 1]
    assert xs[0] == pytest.approx((tops[0] + tops[-1]) / 2)


def test_a_small_tree_shows_every_decision_and_a_shape_for_each_state(pl):
    tree = pl.search_tree(r"[X,Y] ins 1..3, X #\= Y, X + Y #= 4", "[X,Y]", ["bisect"])
    texts, paths = drawn(tree._repr_svg_())
    assert texts == ["X #=< 2", "X #=< 1", "X #> 1", "X #> 2"]
    marks = [styled(paths, state) for state in ("choice", "failure", "solution")]
    assert list(map(len, marks)) == [2, 1, 2]
    assert len({path.get("d").partition("m")[2] for kind in marks for path in kind}) == 3
    assert tree._repr_html_() is None


def test_a_failed_subtree_folds_into_a_triangle_with_its_size(pl):
    tree = pl.search_tree(PIGEONS, "L", ["enum"])
    texts, paths = drawn(tree.svg(fold=True))
    assert (tree.nodes, texts.count("10 nodes"), len(styled(paths, "failed"))) == (41, 4, 4)
    assert len(styled(drawn(tree.svg(fold=False))[1], "failure")) == tree.failures == 24


def test_a_subtree_that_was_cut_off_is_not_drawn_as_failed(pl):
    picture = pl.search_tree(PIGEONS, "L", ["enum"], limit=15).svg(fold=True)
    assert len(styled(drawn(picture)[1], "failed")) == 2  # Of 10 nodes, and of 3.
    assert len(styled(drawn(picture)[1], "open")) == 2
    assert "cut off at the limit of 15 nodes" in picture


@pytest.mark.parametrize(
    ("goal", "options"),
    [("L in 1..9999", []), ("L in 1..9999", ["enum"]), ("length(L, 12), L ins 0..1", [])],
)
def test_a_large_tree_fits_a_page_and_accounts_for_every_node(pl, goal, options):
    tree = pl.search_tree(goal, "L", options, limit=2000)
    texts, paths = drawn(tree.svg())
    folded = sum(int(t.split()[0].replace(",", "")) for t in texts if " node" in t)
    assert folded + sum(len(styled(paths, state)) for state in ("choice", "solution")) == 2000
    assert tree._repr_html_() is None
    assert len(styled(drawn(tree.svg(fold=False))[1], "solution")) == len(tree.solutions)


def test_a_call_tree_has_a_row_for_each_call():
    pl = pylogic.Prolog()
    pl.load("p(X) :- q(X), X > 2.\np(9).\nq(1).\nq(2).\nloop :- loop.")
    texts, paths = drawn(pl.trace("p(X)").svg())
    assert texts == ["p(X)", "→ p(9)", "q(X)", "→ q(1) ; q(2)", "1>2", "2>2", "redo"]
    assert len(styled(paths, "failure")) == 2
    endless = pl.trace("loop", limit=2000)
    assert drawn(endless.svg())[0][-1] == "[2000] loop"
    assert "overflow: auto" in endless._repr_html_()


@pytest.mark.parametrize("goal", ["atom(A)", "B = A", "throw(error(format('~w', [A]), _))"])
def test_a_goal_stays_text_in_a_picture(pl, goal):
    picture = ElementTree.fromstring(pl.trace(goal, A=MARKUP).svg())
    assert picture.find(".//{*}script") is None
    assert "</text><script>&amp;" in "".join(picture.itertext())


def cells(stream):
    page = ElementTree.fromstring(f"<div>{stream._repr_html_()}</div>")
    return [["".join(cell.itertext()) for cell in row][1:] for row in page.iter("tr")]


def test_a_table_of_answers_does_not_use_them_up(pl):
    stream = pl.query("between(1, N, X), Y #> X", N=12)
    assert cells(stream)[:2] == [["X", "Y", "where"], ["1", "Y", "Y in 2..sup"]]
    assert stream._repr_html_().endswith("<pre>...</pre>")
    assert stream._repr_mimebundle_()["text/plain"] == repr(stream)
    assert [answer["X"] for answer in stream] == list(range(1, 13))


def test_a_table_says_how_its_stream_ends(pl):
    assert cells(pl.query("true")) == [[""], ["true"]]
    assert pl.query("fail")._repr_mimebundle_() == {"text/plain": "false."}
    broken = pl.query("true ; throw('<b>')")._repr_html_()
    assert broken.endswith("ProgramError: Unhandled exception: &#x27;&lt;b&gt;&#x27;</pre>")


def test_a_table_of_models_has_a_column_for_each_predicate():
    asp = pylogic.Asp()
    asp.load("q(1..2). {p}.")
    stream = asp.models()
    assert sorted(cells(stream)) == [["q(1) q(2)", ""], ["q(1) q(2)", "p"], ["q/1", "p/0"]]
    assert [Term("p") in model for model in stream] == [False, True]


def test_an_atom_stays_text_in_a_table(pl):
    asp = pylogic.Asp()
    asp.add_facts("p", [pylogic.String(MARKUP.replace("\0", ""))])
    for stream in (asp.models(), pl.query("X = A", A=MARKUP)):
        assert "</text><script>&amp;" in cells(stream)[1][0]
