"""Colour for the terminal pictures."""

from collections.abc import Callable

Paint = Callable[[str, str], str]


def painter(colour: bool) -> Paint:
    """`paint(text, style)`, where a style is ANSI's codes with semicolons between, or empty."""
    return lambda text, style: f"\x1b[{style}m{text}\x1b[0m" if colour and style else text
