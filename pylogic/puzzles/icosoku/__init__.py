"""IcoSoKu, and 3coSoKu: the same puzzle on any solid with triangular faces."""
