"""scikit-learn's side of general.py: reads the same files, and prints one line of JSON.

Usage: general_peer.py MODEL TRAIN TEST THREADS [NAME=VALUE]...  The settings are galley-learn's.
"""

import gzip
import json
import sys
import time
import warnings
from collections.abc import Callable
from importlib import import_module
from statistics import fmean
from typing import Any

import numpy as np
import pandas as pd
from harness import best
from threadpoolctl import threadpool_limits

Array = Any
Settings = dict[str, int]
REGRESSIONS = ("least-squares", "ridge", "kernel-ridge", "als")
SCALED = ("perceptron", "ridge", "logistic", "svm", "network", "kernel-ridge")


def read(path: str) -> tuple[Array, Array]:
    if path.endswith(".csv"):
        table = pd.read_csv(path)
        y = table.pop(table.columns[-1]).to_numpy()
        return table.to_numpy(), y
    with gzip.open(path) as images, gzip.open(path.replace("images-idx3", "labels-idx1")) as labels:
        y = np.frombuffer(labels.read(), np.uint8, offset=8)
        return np.frombuffer(images.read(), np.uint8, offset=16).reshape(len(y), -1).astype(float), y


class Als:
    """scikit-learn has no factorisation of a matrix with gaps, so this is NumPy and SciPy."""

    def __init__(self, settings: Settings) -> None:
        self.rank, self.penalty, self.sweeps = (settings[name] for name in ("rank", "lambda", "sweeps"))
        self.sparse = import_module("scipy.sparse")

    def solve(self, ratings: Any, fixed: Array) -> Array:
        seen = self.sparse.csr_array((np.ones(ratings.nnz), ratings.indices, ratings.indptr), ratings.shape)
        gram = (seen @ np.einsum("ia,ib->iab", fixed, fixed).reshape(len(fixed), -1)).reshape(-1, self.rank, self.rank)
        return np.linalg.solve(gram + self.penalty * np.eye(self.rank), (ratings @ fixed)[..., None])[..., 0]

    def fit(self, x: Array, y: Array) -> None:
        self.mean = y.mean()
        by_user = self.sparse.csr_array((y - self.mean, tuple(x.T)))
        by_item, self.v = by_user.T.tocsr(), np.random.default_rng(0).normal(0, 0.1, (by_user.shape[1], self.rank))
        for _ in range(self.sweeps):
            self.u = self.solve(by_user, self.v)
            self.v = self.solve(by_item, self.u)

    def predict(self, x: Array) -> Array:
        return self.mean + (self.u[x[:, 0]] * self.v[x[:, 1]]).sum(1)


def make(model: str, settings: Settings, features: int, threads: int) -> Any:
    """The estimator nearest to Galley's, with its fastest solver."""
    if model == "als":
        return Als(settings)
    get, seeds = settings.get, np.random.RandomState(0)
    tree = {"max_depth": get("depth"), "random_state": 0}
    choices: dict[str, tuple[str, dict[str, Any]]] = {
        "perceptron": ("linear_model.Perceptron", {}),
        "least-squares": ("linear_model.Ridge", {"alpha": 0}),
        "ridge": ("linear_model.Ridge", {}),
        "logistic": ("linear_model.LogisticRegression", {}),
        "svm": ("svm.LinearSVC", {}),  # a squared hinge, which is much cheaper than Galley's true one
        "naive-bayes": ("naive_bayes.GaussianNB", {}),
        "gaussian": ("discriminant_analysis.QuadraticDiscriminantAnalysis", {"reg_param": 0.1}),
        "knn": ("neighbors.KNeighborsClassifier", {}),
        "tree": ("tree.DecisionTreeClassifier", tree),
        "bagging": ("ensemble.RandomForestClassifier", {"n_estimators": get("trees"), "max_features": None, **tree}),
        "network": ("neural_network.MLPClassifier", {"hidden_layer_sizes": 64, "random_state": 0}),
        "kernel-ridge": ("kernel_ridge.KernelRidge", {"alpha": 0.1, "kernel": "rbf", "gamma": 1 / features}),
        "pca": ("decomposition.PCA", {"n_components": get("components"), "svd_solver": "covariance_eigh"}),
        "kmeans": ("cluster.KMeans", {"n_clusters": get("k"), "n_init": get("starts"), "random_state": seeds}),
    }
    path, options = choices[model]
    module, name = path.split(".")
    if model in ("knn", "bagging"):  # the others take their threads from BLAS or OpenMP, or have none
        options["n_jobs"] = threads
    return getattr(import_module(f"sklearn.{module}"), name)(**options)


def summarise(once: Callable[[], float], runs: list[dict[str, float]]) -> dict[str, float]:
    """The least time of ONCE, and the mean of the figures that it adds to RUNS. k-means has a new seed each time."""
    seconds = best(once, patience=0.5)
    return {name: fmean(run[name] for run in runs) for name in runs[0]} | {"seconds": seconds}


def learn(model: str, train: str, test: str, threads: int, settings: Settings) -> dict[str, float]:
    (x, y), (x_test, y_test) = read(train), read(test)
    if model == "network":  # as Galley's works in single precision
        x, x_test = x.astype(np.float32), x_test.astype(np.float32)
    estimator = make(model, settings, x.shape[1], threads)
    scaler = import_module("sklearn.preprocessing").StandardScaler() if model in SCALED else None
    runs: list[dict[str, float]] = []

    def once() -> float:
        start = time.perf_counter()
        a, b = (scaler.fit_transform(x), scaler.transform(x_test)) if scaler else (x, x_test)
        estimator.fit(a, y)
        guess = estimator.transform(b) if model == "pca" else estimator.predict(b)
        seconds = time.perf_counter() - start
        if model == "pca":
            runs.append({"explained": estimator.explained_variance_ratio_.sum()})
        elif model == "kmeans":
            runs.append({"inertia": estimator.inertia_})
        elif model in REGRESSIONS:
            runs.append({"rmse": np.mean((guess - y_test) ** 2) ** 0.5})
        else:
            runs.append({"accuracy": np.mean(guess == y_test)})
        return seconds

    with threadpool_limits(threads):
        return summarise(once, runs)


def read_once(path: str) -> float:
    start = time.perf_counter()
    pd.read_csv(path)
    return time.perf_counter() - start


def main(model: str, train: str, test: str, threads: str, *assignments: str) -> None:
    warnings.simplefilter("ignore")
    settings = {name: int(value) for name, value in (text.split("=") for text in assignments)}
    if model == "read":
        print(json.dumps({"seconds": best(lambda: read_once(train))}))
    else:
        print(json.dumps(learn(model, train, test, int(threads), settings)))


if __name__ == "__main__":
    main(*sys.argv[1:])
