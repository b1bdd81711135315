"""Help for level designers: the what-if map, counts of solutions, and the generator."""
