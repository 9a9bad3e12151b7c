"""Quoted text and comments, inside which signs mean nothing."""

from __future__ import annotations

import re

from pylogic.text.lines import MARKED_VARIABLE, blanked, line_at

STRING = r'"(?:[^"\\\n]|\\.)*+"'
ATOM = r"(?<!\w)'(?:[^'\\\n]|''|\\.)*+'"
QUOTED = rf"{STRING}?|{ATOM}?"  # closed or not, so that no line is searched twice

ASP_COMMENT = r"%\*(?:(?s:.*?)\*%|(?P<unclosed>(?s:.*)))|%.*"
OTHER_COMMENT = (
    rf"/\*(?s:.*?)(?:\*/|\Z)|(?:%|#(?![=<>\\/]|const\b|{MARKED_VARIABLE})|(?<![\w)])//).*"
)


def without_comments(text: str, comment: str = OTHER_COMMENT) -> str:
    def skipped(found: re.Match[str]) -> str:
        if found.lastgroup == "unclosed":
            raise line_at(text, found.start()).error("the comment is never closed")
        return found[0] if found.lastgroup else blanked(found[0])

    return re.sub(rf"(?P<kept>{QUOTED})|{comment}", skipped, text)


def unquoted(text: str) -> str:
    escape = r"\\(.)|'(')" if text[0] == "'" else r"\\(.)"
    return re.sub(escape, lambda found: "\n" if found[0] == r"\n" else found[0][1], text[1:-1])
