"""Regressors and classifiers."""

__all__: list[str] = []
