% SmartGames' IQ XOXO challenge 101 (wizard), as listed by github.com/MaxMan79/IQ-XOXO-Solver
puzzle(xoxo).
given(1,3,z).
given(1,4,z).
given(2,3,z).
given(3,2,z).
given(3,3,z).
