"""Pictures of results, by matplotlib: `pip install 'causant[plot]'`.

Each function draws on `ax`, or on a new figure, and returns the Axes. Names are drawn as they are
written, never as formulas, and no meaning rests on telling red from green.
"""

try:
    from causant.plot._copula import copula
    from causant.plot._direction import direction
    from causant.plot._graph import graph
    from causant.plot._screen import screen
    from causant.plot._witness import witness
except ModuleNotFoundError as failure:
    advice = f"causant.plot needs {failure.name}: pip install 'causant[plot]'"
    raise ModuleNotFoundError(advice, name=failure.name) from failure

__all__ = ["copula", "direction", "graph", "screen", "witness"]
