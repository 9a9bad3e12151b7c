"""Tools over the engines: compare, race, mark, batches, and the notebook's magics."""
