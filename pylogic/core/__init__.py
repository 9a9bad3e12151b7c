"""What both languages and all the tools stand on. It knows no puzzle and no engine."""
