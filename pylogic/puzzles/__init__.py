"""The puzzles: their instances, text formats, checkers and pictures. No engine is imported."""
