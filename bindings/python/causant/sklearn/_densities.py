"""Densities."""

__all__: list[str] = []
