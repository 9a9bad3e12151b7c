"""The default tests of `mark`. Each is quick for a plain model, and exposes some mistake."""

from __future__ import annotations

from pylogic.puzzles.xoxo.instance import Xoxo

_BOARDS = (
    "LL.....TTT L..PPP..TV LUUUPP..TV LUYU...VVV YYYY.IIIII",
    "NYYYYLLLLI N..Y.L...I NN.......I UNU.PP...I UUUPPP...I",
    "N........W N.IIIII.WW NNZZPP.WW. UNUZPP.... UUUZZP....",
    "VVVY.....I VYYYYT...I VWWTTTZZ.I WW...T.Z.I W......ZZI",  # only the marks forbid a tiling
    "......UUU. .....WUNU. .....WWNN. ...L.YWWN. LLLLYYYYN.",
    ".......... ......T..V ....TTT..V ..YYYYTVVV ....YIIIII",
)


def tests() -> list[Xoxo]:
    return [Xoxo(board.split()) for board in _BOARDS]
