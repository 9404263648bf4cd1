"""Sketches."""

__all__: list[str] = []
