"""The homework's workloads: galley-bench beside each peer of peer_bench.py, on that peer's very arrays."""

import json
import sys
from collections.abc import Callable, Iterator
from functools import partial
from itertools import product
from statistics import mean
from typing import Any

from harness import SOURCE, Bench, Command, Row, execute, in_turns, on_both

Result = dict[str, Any]

# Workload: (goal, the peers that come near the fastest). A peer's environment follows its @.
WORKLOADS = {
    "mlp-b": (2, "sklearn-lbfgs-float32"),
    "als": (5, "numpy-rows numpy-sparse"),
    "perceptron": (15, "mlpack@mlpack numpy"),
    "least-squares": (2, "numpy"),
    "logistic": (2, "numpy"),
    "svm": (15, "libsvm"),
    "ridge-loocv": (2, "sklearn"),
    "logistic-loocv": (15, "sklearn-lbfgs sklearn-newton-cholesky"),
    "gaussian": (2, "scipy-float32 scipy-float64"),
    "gaussian/double": (1, "scipy-float64"),
    "knn-l2": (2.5, "numpy faiss@faiss sklearnex@sklearnex"),
    "knn-l1": (8, "sklearnex@sklearnex faiss@faiss"),
    "knn-linf": (8, "faiss@faiss"),
    "tree-depths": (3, "sklearnex-cut@sklearnex sklearn-cut"),
    "pca": (2, "sklearnex-covariance_eigh-float32@sklearnex sklearn-covariance_eigh-float32"),
    "pca/double": (1, "sklearn-covariance_eigh-float64"),
    "kmeans": (3, "sklearnex-lloyd@sklearnex sklearn-elkan"),
    "kernel-ridge": (2, "scipy-float32"),
    "ball-tree": (1, "pykdtree scipy"),
    "ball-tree/sklearn": (5, "sklearn"),
    "regression-tree": (2, "sklearnex@sklearnex lightgbm@mlpack"),
    "bagging": (2, "sklearnex@sklearnex lightgbm@mlpack"),
}

# The folder of data that a workload reads, if it does not make its own.
READS = {"als": "ratings"} | dict.fromkeys(
    "ridge-loocv logistic-loocv gaussian knn-l2 knn-l1 knn-linf tree-depths pca kmeans".split(), "course"
)


def shortfall(ours: Result, theirs: Result) -> str:
    """Names each figure of quality on which Galley is worse by over 0.01, or for a size by over 1%."""
    worse = []
    for name in sorted(ours.keys() & theirs.keys() - {"iters", "lambda"}):
        a, b = (mean(v) if isinstance(v, list) else v for v in (ours[name], theirs[name]))
        higher_is_better = any(word in name for word in ("auc", "accuracy", "balanced", "explained"))
        if (b - a if higher_is_better else a - b) > 0.01 * max(1, abs(b)):
            worse.append(f"{name} {a:.4g} against {b:.4g}")
    if not ours.keys() & theirs.keys():
        worse.append("no figure in common")
    return "; ".join(worse)


def pair(bench: Bench, workload: str, peers: str, threads: int, *sizes: str) -> tuple[Result, Result]:
    """Galley's fastest result, and that of the fastest peer. A peer goes first, to leave the inputs."""
    inputs = bench.work / "inputs"
    script: Command = [SOURCE / "bench/peer_bench.py", workload, "--data", bench.data, "--inputs", inputs]
    options = ["--threads", str(threads), *(["--set", *sizes] if sizes else [])]
    commands: list[Command] = [
        [bench.python(environment or "sklearn"), *script, "--peer", peer, *options]
        for peer, _, environment in (entry.partition("@") for entry in peers.split())
    ]
    commands.append([bench.build / "galley-bench", workload, inputs, str(threads)])
    results: list[Result] = []

    def once(command: Command) -> float:
        results.append(json.loads(execute(command).output))
        return float(results[-1]["seconds"])

    in_turns([partial(once, command) for command in commands], 0 if sizes else 4 * len(commands))
    results.sort(key=lambda result: float(result["seconds"]))
    return next(r for r in results if r["peer"] == "galley"), next(r for r in results if r["peer"] != "galley")


def summed(title: str, goal: float, pairs: list[tuple[Result, Result]], figures: list[str]) -> Row:
    """One row for several workloads: their total time, and their mean quality."""
    sides = list(zip(*pairs, strict=True))
    seconds = [sum(result["seconds"] for result in side) for side in sides]
    ours, theirs = ({name: mean(result["result"][name] for result in side) for name in figures} for side in sides)
    peer = f"sklearn ({figures[0]} {ours[figures[0]]:.3f} against its {theirs[figures[0]]:.3f})"
    return Row(title, peer, seconds[0], seconds[1], goal, disagreement=shortfall(ours, theirs))


def p1(bench: Bench, threads: int) -> Row:
    cells = product("ab", (250, 1000, 10000), (1, 4, 12), (0, 3))
    pairs = [
        pair(bench, f"mlp-{c}", "sklearn-lbfgs-float32", threads, f"n={n}", f"h1={a}", f"h2={b}")
        for c, n, a, b in cells
    ]
    return summed("p1, all 36 cells", 10, pairs, ["true_auc"])


def p4(bench: Bench, threads: int) -> Row:
    models = {"logistic": "sklearn-liblinear sklearn-lbfgs", "bayes": "sklearn", "mlp": "sklearn-lbfgs"}
    pairs = [pair(bench, f"shift-{model}", peers, threads) for model, peers in models.items()]
    return summed("p4, three models", 5, pairs, ["unbiased_auc", "covariate_shift_auc"])


def single(name: str, bench: Bench, threads: int) -> Row:
    (goal, peers), workload = WORKLOADS[name], name.partition("/")[0]
    ours, theirs = pair(bench, workload, peers, threads)
    worse = shortfall(ours["result"], theirs["result"])
    return Row(workload, theirs["peer"], ours["seconds"], theirs["seconds"], goal, "s", worse)


def compare(bench: Bench) -> Iterator[Row]:
    measures: dict[str, Callable[[Bench, int], Row]] = {"p1": p1, "p4": p4}
    measures |= {name: partial(single, name) for name in WORKLOADS}
    for name, measure in measures.items():
        if not bench.wants(name):
            continue
        folder = READS.get(name.partition("/")[0])
        if folder and not (bench.data / folder).is_dir():
            print(f"{name} is left out: there is no {bench.data / folder}; see BENCH_INPUTS", file=sys.stderr)
        else:
            row = on_both(partial(measure, bench))
            if name in WORKLOADS:
                row.peer = "; ".join(dict.fromkeys(each.peer for each in row.measured()))
            yield row
