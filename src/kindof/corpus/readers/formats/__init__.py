"""A module per format, each with `read(source, options) -> Iterator[Piece]`."""
