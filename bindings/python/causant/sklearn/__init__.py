"""Causant's models as scikit-learn estimators, for its pipelines and searches.

This package needs scikit-learn 1.6 or later. `import causant` does not.
"""

# First, since it says so if scikit-learn is absent.
from causant.sklearn import _base  # noqa: F401
from causant.sklearn._densities import (
    BayesianNetwork,
    Gaussianization,
    GaussianMixture,
    KernelDensity,
    MultivariateNormal,
)
from causant.sklearn._predictors import (
    BoostingClassifier,
    BoostingRegressor,
    ForestClassifier,
    ForestRegressor,
    GaussianProcessRegressor,
    LogisticClassifier,
    NetworkClassifier,
    NetworkRegressor,
    RidgeClassifier,
    RidgeRegressor,
)
from causant.sklearn._transformers import (
    GKDR,
    KDR,
    PCA,
    PLS,
    SIR,
    Autoencoder,
    CanonicalCorrelation,
    FastICA,
    KernelICA,
    PrivilegedFeatures,
)

__all__ = [
    "Autoencoder",
    "BayesianNetwork",
    "BoostingClassifier",
    "BoostingRegressor",
    "CanonicalCorrelation",
    "FastICA",
    "ForestClassifier",
    "ForestRegressor",
    "GKDR",
    "GaussianMixture",
    "GaussianProcessRegressor",
    "Gaussianization",
    "KDR",
    "KernelDensity",
    "KernelICA",
    "LogisticClassifier",
    "MultivariateNormal",
    "NetworkClassifier",
    "NetworkRegressor",
    "PCA",
    "PLS",
    "PrivilegedFeatures",
    "RidgeClassifier",
    "RidgeRegressor",
    "SIR",
]
