"""Predictors."""

__all__: list[str] = []
