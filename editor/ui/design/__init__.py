"""The Design menu: the what-if map, the generator, Tidy and locks."""
