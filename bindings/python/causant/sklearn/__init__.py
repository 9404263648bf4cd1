"""Causant's models as scikit-learn estimators, for its pipelines and searches.

This package needs scikit-learn 1.6 or later. `import causant` does not.
"""

from causant.sklearn import _base, _densities, _predictors, _transformers  # noqa: F401
from causant.sklearn._densities import *  # noqa: F403
from causant.sklearn._predictors import *  # noqa: F403
from causant.sklearn._transformers import *  # noqa: F403

__all__ = []
__all__ += _densities.__all__
__all__ += _predictors.__all__
__all__ += _transformers.__all__
