"""Putting the puzzles' SVG pictures together."""

from __future__ import annotations

import textwrap
from collections.abc import Sequence
from html import escape
from xml.etree import ElementTree

_GAP, _LINE, _LETTER, _BULLET, _MIN_WIDTH = 20, 22, 8, 10, 480  # pixels


def picture_size(picture: str) -> tuple[float, float]:
    root = ElementTree.fromstring(picture)
    return float(root.attrib["width"]), float(root.attrib["height"])


def side_by_side(pictures: Sequence[str], caption: str) -> str:
    """One SVG document: the pictures in a row, and the caption under them."""
    parts, left, bottom = [], float(_GAP), 0.0
    for picture in pictures:
        width, height = picture_size(picture)
        parts.append(f'<g transform="translate({left:g} {_GAP})">{picture}</g>')
        left, bottom = left + width + _GAP, max(bottom, _GAP + height + _GAP / 2)
    width = max(left, _MIN_WIDTH)
    for paragraph in caption.splitlines():
        indent = _GAP * (2 if paragraph.startswith(" ") else 1)
        hanging = _BULLET if paragraph.lstrip().startswith("- ") else 0
        letters = int(width - indent - _GAP - hanging) // _LETTER
        for number, line in enumerate(textwrap.wrap(paragraph.strip(), letters)):
            x, bottom = indent + (hanging if number else 0), bottom + _LINE
            parts.append(
                f'<text x="{x}" y="{bottom:g}" font-family="Helvetica,Arial,sans-serif" '
                f'font-size="15">{escape(line)}</text>'
            )
    height = bottom + _GAP
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width:g}" height="{height:g}" '
        f'viewBox="0 0 {width:g} {height:g}">'
        f'<rect width="100%" height="100%" rx="12" fill="white"/>{"".join(parts)}</svg>'
    )
