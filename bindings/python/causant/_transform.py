"""Components."""

__all__: list[str] = []
