"""The plain models, each with one planted mistake, and the verdict that it must earn."""

from pylogic.core.shipped import asp_program, prolog_program

MODELS = {"grid": "plain/header_grid", "icosoku": "plain/icosoku", "xoxo": "plain/xoxo"}

NO_BOUND = ("Product #>= Least", "true")
LINES = "maplist(line_sum, {}, {}Sums)"


def _looser_lines(lines, sums, body):
    rule = f"looser([Header|Digits], Sum) :- Digits ins 1..9, sum(Digits, #=, Sum), {body}.\n"
    call = (LINES.format(lines, sums), f"maplist(looser, {lines}, {sums}Sums)")
    return call, ("on_diagonal(Digit, Line", f"{rule}on_diagonal(Digit, Line")


HEADER_ONLY = "product(Digits, P), element(_, [Sum,P], Header)"
DISTINCT_ONLY = "all_distinct(Digits), nonvar(Header)"
ASP_HEADERS = ":- header(L,I,H), #sum { D : holds(L,I,D) } != H, not product(L,I,10,H)."
ASP_DIAGONAL = ":- digit(1,1,D), index(I), not digit(I,I,D)."
# With a digit twice in a line, holds/3 would count it once.
ASP_REPEATS = (
    ASP_HEADERS,
    """at(row,I,J,D; column,J,I,D) :- digit(I,J,D). times(L,I,0,1) :- header(L,I,_).
    times(L,I,K,P*D) :- times(L,I,K-1,P), at(L,I,K,D).
    :- header(L,I,H), size(N), #sum { D,K : at(L,I,K,D) } != H, not times(L,I,N,H).""",
)

# By file name: the verdict, and pairs of a text and what replaces it.
GRID = {
    "rows_repeat.pl": ("wrong", *_looser_lines("Lines", "Row", HEADER_ONLY)),
    "columns_repeat.pl": ("wrong", *_looser_lines("Columns", "Column", HEADER_ONLY)),
    "no_row_headers.pl": ("wrong", *_looser_lines("Lines", "Row", DISTINCT_ONLY)),
    "no_column_headers.pl": ("wrong", *_looser_lines("Columns", "Column", DISTINCT_ONLY)),
    "no_diagonal.pl": ("wrong", ("nth0(I0, Line, Digit)", "nonvar(Line), ignore(Digit = 0)")),
    "short_diagonal.pl": (
        "wrong",
        ("nth0(I0, Line, Digit)", "(I0 > 3 -> true ; nth0(I0, Line, Digit))"),
    ),
    "zero.pl": ("wrong", ("ins 1..9", "ins 0..9"), NO_BOUND),
    "ten.pl": ("wrong", ("ins 1..9", "ins 1..10")),
    "no_nine.pl": ("incomplete", ("ins 1..9", "ins 1..8")),
    "sums.pl": ("incomplete", ("element(_, [Sum,Product], Header)", "Header = Sum")),
    "products.pl": ("incomplete", ("element(_, [Sum,Product], Header)", "Header = Product")),
    "first.pl": ("incomplete", ("labeling([ff], Vars).", "labeling([ff], Vars), !.")),
    "unlabeled.pl": ("wrong", ("labeling([ff], Vars).", "nonvar(Vars).")),
    "no_diagonal_if_filled.pl": (
        "wrong",
        ("foldl(on_diagonal(_Digit), Lines, 1, _)", "(ground(Lines) -> true ; DIAGONAL)"),
        ("DIAGONAL", "foldl(on_diagonal(_Digit), Lines, 1, _)"),
    ),
    "rows_repeat.lp": ("wrong", (":- digit(I,J,D), digit(I,K,D), J < K.", ""), ASP_REPEATS),
    "columns_repeat.lp": ("wrong", (":- digit(I,J,D), digit(K,J,D), I < K.", ""), ASP_REPEATS),
    "no_row_headers.lp": ("wrong", (ASP_HEADERS, ASP_HEADERS.replace(".", ", L != row."))),
    "no_column_headers.lp": ("wrong", (ASP_HEADERS, ASP_HEADERS.replace(".", ", L = row."))),
    "no_diagonal.lp": ("wrong", (ASP_DIAGONAL, "")),
    "no_givens.lp": ("wrong", (":- given(I,J,D), not digit(I,J,D).", "")),
    "zero.lp": ("wrong", ("digit(I,J,1..9)", "digit(I,J,0..9)"), ASP_REPEATS),
    "sums.lp": ("incomplete", (", not product(L,I,10,H)", "")),
    "products.lp": ("incomplete", (" #sum { D : holds(L,I,D) } != H,", "")),
}

ICOSOKU = {
    "no_pegs.pl": ("wrong", ("maplist(adds_up(Laid), Pegs)", "nonvar(Laid)")),
    "any_copies.pl": ("wrong", ("global_cardinality(Kinds, Copies)", "nonvar(Copies)")),
    "flips.pl": ("wrong", ("[B,C,A], [C,A,B]]", "[B,C,A], [C,A,B], [A,C,B], [C,B,A], [B,A,C]]")),
    "no_pins.pl": ("wrong", ("maplist(pin(Stock, Faces, Kinds), Pinned)", "nonvar(Pinned)")),
    "first.pl": ("incomplete", ("labeling([ff,down], Corners)", "once(label(Corners))")),
    "no_turns.lp": ("incomplete", ("turn(T,A,B,C; T,B,C,A; T,C,A,B)", "turn(T,A,B,C)")),
    "no_placed.lp": ("wrong", (":- placed(U,V,W,A,B,C), not dots(U,V,W,A,B,C).", "")),
    "pins_do_not_turn.lp": ("incomplete", (", not dots(U,V,W,B,C,A), not dots(U,V,W,C,A,B)", "")),
    "pins_turn_twice.lp": ("incomplete", (", not dots(U,V,W,C,A,B)", "")),
    "pins_flip.lp": (
        "wrong",
        (", not dots(U,V,W,C,A,B)", ", not dots(U,V,W,C,A,B), not FLIPPED"),
        ("not FLIPPED", "not dots(U,V,W,A,C,B), not dots(U,V,W,C,B,A), not dots(U,V,W,B,A,C)"),
    ),
    "three_dots.lp": ("incomplete", ("turn(_,A,B,C) }", "turn(_,A,B,C), A < 4, B < 4, C < 4 }")),
    "equal_dots_count_once.lp": ("incomplete", ("#sum { D,Face :", "#sum { D :")),
}

XOXO = {
    "first.pl": ("incomplete", ("labeling([ff], Vars).", "labeling([ff], Vars), !.")),
    "no_marks.lp": ("wrong", ("pose(P,T,I,J,M), board(R,C,M)", "pose(P,T,I,J,_), board(R,C,_)")),
    "marks_flip_not.lp": ("incomplete", ("back(x,o; o,x).", "back(x,x; o,o).")),
    "no_flips.lp": ("incomplete", ("back(x,o; o,x).", "#defined back/2.")),
    "n_does_not_flip.lp": ("incomplete", ("back(M,B).", "back(M,B), P != n.")),
    "overlaps.lp": ("wrong", (":- board(R,C,_), #count { P : cell(R,C,P) } != 1.", "")),
    "no_givens.lp": ("wrong", (":- given(R,C,P), not cell(R,C,P).", "")),
}

MUTANTS = {"grid": GRID, "icosoku": ICOSOKU, "xoxo": XOXO}


def write_mutant(folder, kind, name, *changes):
    find = prolog_program if name.endswith(".pl") else asp_program
    text = find(MODELS[kind]).read_text()
    for old, new in changes:
        assert text.count(old) == 1, (name, old)
        text = text.replace(old, new)
    (folder / name).write_text(text)
    return folder / name
