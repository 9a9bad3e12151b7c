"""Lists and small numbers, as a person would write them."""

from __future__ import annotations

from collections.abc import Iterable

_NUMBERS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")


def listed(items: Iterable[object], last: str = "and") -> str:
    """
    >>> listed([1, 5, 7], "or")
    '1, 5 or 7'
    """
    *others, final = map(str, items)
    if not others:
        return final
    if any("," in item for item in (*others, final)):
        return f"{'; '.join(others)}{';' if others[1:] else ','} {last} {final}"
    return f"{', '.join(others)} {last} {final}"


def counted(number: int, noun: str) -> str:
    """
    >>> counted(3, "cell")
    'three cells'
    """
    spelled = _NUMBERS[number] if number < len(_NUMBERS) else f"{number:,}"
    return f"{spelled} {noun if number == 1 else noun + 's'}"
