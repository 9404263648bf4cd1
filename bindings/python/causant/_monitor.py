"""The drift monitor."""

__all__: list[str] = []
