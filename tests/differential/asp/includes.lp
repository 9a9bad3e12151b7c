% A file comes in once, by whatever path, and starts in the part that includes it.
#include "parts/menu.lp".
#include %* the same file *% "parts/../parts/prices.lp".
#program unused.
#include "parts/dessert.lp".
after_include.
% #include "missing.lp".
note("#include \"missing.lp\".").
