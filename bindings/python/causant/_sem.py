"""Structural equation models."""

__all__: list[str] = []
