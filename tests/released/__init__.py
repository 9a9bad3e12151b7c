"""What release 0.1.0 (commit 453fbe1) stored. Every later release must open these, unchanged."""

from pathlib import Path

FOLDER = Path(__file__).parent
LINKS = (FOLDER / "links.txt").read_text(encoding="utf-8").split()
