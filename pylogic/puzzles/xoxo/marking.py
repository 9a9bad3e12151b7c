"""The default tests of `mark`. Each is quick for a plain model, and exposes some mistake."""

from __future__ import annotations

from pylogic.puzzles.xoxo.instance import Xoxo

# Between them, these leave to the solver each pose that occurs in a solution, and each piece that
# has a place where only its marks are wrong. Each piece is also given somewhere.
_BOARDS = (
    ".....LLLLN ........LN ......ZZNN ......ZUNU .....ZZUUU",
    ".....WWVVV ......WWTV .......WTV .......TTT .....IIIII",
    "....Y...PP ....Y.T.PP ....YYT..P ....YTTT.. ....IIIII.",
    "IUUUT.VVV. IU.UT...V. I..TTT..V. I......... I.........",
    ".......... ..IIIII... ..WT..V... .WWT..V... WWTTT.VVV.",
    "..NNN..... .NNIIIII.. ..ZV...... ZZZV...... ZVVV......",
    ".VVVZ..... .VZZZ..... .VZ....... ..Y..PPP.. YYYY..PP..",
    "VVV....... VUUU...... VUZU...... ZZZ....... ZIIIII....",
    "ZZIIIII... VZ........ VZZ....... VVVL...... LLLL......",
    "...IIIII.. .Y....WW.. YYYY.WW... .....WL... ......LLLL",
    "VVV....... VZZ....... VZ........ ZZ.L...... LLLL.IIIII",
    ".......VVV .......ZZV ........ZV ......L.ZZ IIIII.LLLL",
    "PP...NNN.. PP.....NN. P......... .......Y.. .IIIIIYYYY",
    "NLLLL....W NL......WW NN.....WWT .N.....TTT .........T",
    "...N...TTT .ZZN....T. .ZNN....T. ZZN....... IIIII.....",
    "VVVY.....I VYYYYT...I VWWTTTZZ.I WW...T.Z.I W......ZZI",  # only the marks forbid a tiling
    "ZZUUUWPPPN VZUTUWWPPN VZZTTTWWNN VVVTYYYYNL IIIIIYLLLL",
)


def tests() -> list[Xoxo]:
    return [*(Xoxo(board.split()) for board in _BOARDS), Xoxo()]
