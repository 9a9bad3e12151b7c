% clingo asp/header_grid.lp examples/puzzles/grid-3x3.lp 0
size(3).
header(column,1,14).
header(column,2,16).
header(column,3,18).
header(row,1,189).
header(row,2,17).
header(row,3,60).
