"""galley-learn beside scikit-learn on files that no learner was tuned to.

A time is that of scaling, fitting and predicting. Memory is the peak of the whole process.
"""

import json
import re
from collections.abc import Iterator
from functools import cache, partial
from pathlib import Path

import numpy as np
from general_peer import REGRESSIONS, summarise
from harness import SOURCE, Bench, Row, on_both, weigh

Figures = dict[str, float]
Files = tuple[Path, Path]

FASHION = Path("/usr/share/datasets/fashion-mnist")
MILLION = 1_000_000

# Each model with the settings that both sides get.
DENSE = [
    *"perceptron least-squares ridge logistic svm naive-bayes gaussian knn tree network kernel-ridge".split(),
    "bagging trees=20",
    "pca components=5",
    "kmeans k=8 starts=10",
    "als rank=4 lambda=1 sweeps=20",
]
IMAGES = ["knn", "gaussian", "tree depth=10", "pca components=50", "kmeans k=10 starts=1"]
TALL = "perceptron least-squares ridge logistic svm naive-bayes tree".split()


@cache
def generate(folder: Path, kind: str, rows: int, features: int) -> Files:
    """Training and test files of correlated features, with a noisy target that is mostly linear in them."""
    rng, total = np.random.default_rng(1), rows + max(1000, rows // 10)
    if kind == "ratings":
        side = 2 * round(rows**0.5)
        u, v = rng.normal(size=(2, side, 3))
        x = np.c_[np.divmod(rng.permutation(side * side)[: rows + rows // 2], side)]
        y = 3 + (u[x[:, 0]] * v[x[:, 1]]).sum(1) + rng.normal(0, 0.3, len(x))
    else:
        mixing, weights = rng.normal(size=(features, features)), rng.normal(size=features)
        z = rng.normal(size=(total, features))
        x = z @ (np.eye(features) + 0.5 * mixing / features**0.5)
        y = z @ weights / features**0.5 + 0.5 * np.sin(2 * z[:, 0]) * z[:, 1] + rng.normal(0, 0.3, total)
    formats = ["%d" if kind == "ratings" else "%.7f"] * x.shape[1] + ["%d" if kind == "classes" else "%.7f"]
    header = ",".join([*(f"x{j + 1}" for j in range(x.shape[1])), "y"])
    table = np.c_[x, y > 0 if kind == "classes" else y]
    train, test = (folder / f"{kind}-{rows}-{features}-{role}.csv" for role in ("train", "test"))
    for path, part in ((train, table[:rows]), (test, table[rows:])):
        np.savetxt(path, part, fmt=formats, delimiter=",", header=header, comments="")
    return train, test


def files_for(bench: Bench, case: str, rows: int, features: int) -> Files:
    model = case.split()[0]
    kind = "ratings" if model == "als" else "numbers" if model in REGRESSIONS else "classes"
    return generate(bench.work, kind, rows, features)


def galley(
    bench: Bench, case: str, files: Files, threads: int, timings: tuple[str, ...] = ("fit", "predict")
) -> Figures:
    model, *settings = case.split()
    command: list[str | Path] = [bench.build / "galley-learn", model, "--train", files[0], "--test", files[1]]
    command += [f"--threads={threads}", *(f"--set={setting}" for setting in settings)]
    runs: list[Figures] = []

    def once() -> float:
        usage = weigh([*command, f"--seed={len(runs) + 1 if model == 'kmeans' else 1}"])
        rows = re.findall(r"^\| ([\w.]+) \| (-?\d+(?:\.\d+)?(?:e[-+]?\d+)?) \|$", usage.output, re.MULTILINE)
        runs.append({name: float(value) for name, value in rows} | {"megabytes": usage.megabytes})
        return sum(runs[-1][name] for name in timings)

    return summarise(once, runs)


def peer(bench: Bench, case: str, files: Files, threads: int) -> Figures:
    model, *settings = case.split()
    script = SOURCE / "bench/general_peer.py"
    usage = weigh([bench.python("sklearn"), "-B", script, model, *files, str(threads), *settings])
    return {"megabytes": usage.megabytes, **json.loads(usage.output)}


def row(work: str, name: str, ours: Figures, theirs: Figures) -> Row:
    """Galley disagrees if it is larger, or worse by over both 1% and two standard errors."""
    notes, faults = [f"{ours['megabytes']:.0f} MB against its {theirs['megabytes']:.0f}"], []
    if ours["megabytes"] > theirs["megabytes"]:
        faults.append("larger")
    for figure in theirs.keys() - {"seconds", "megabytes"}:
        a, b = ours[figure], theirs[figure]
        notes.append(f"{figure} {a:.3g}, {b:.3g}")
        if (a - b if figure in ("rmse", "inertia") else b - a) > max(0.01 * b, 2 * ours.get(f"{figure}.se", 0)):
            faults.append("worse")
    return Row(work, f"{name} ({'; '.join(notes)})", ours["seconds"], theirs["seconds"], 1, "s", ", ".join(faults))


def reading(bench: Bench, files: Files, threads: int) -> Row:
    ours, theirs = galley(bench, "naive-bayes", files, threads, ("read.train",)), peer(bench, "read", files, threads)
    return row(f"Reading {files[0].stat().st_size / 1e6:.0f} MB of CSV", "pandas", ours, theirs)


def compare(bench: Bench) -> Iterator[Row]:
    def chosen(group: str, cases: list[str]) -> list[str]:
        return [case for case in cases if bench.wants(f"general-{group}-{case}")]

    def beside(data: str, case: str, files: Files) -> Row:
        name = "NumPy" if case.startswith("als") else "sklearn"
        return on_both(
            lambda threads: row(
                f"{case}, {data}", name, galley(bench, case, files, threads), peer(bench, case, files, threads)
            )
        )

    for rows in (100, 10_000):
        for case in chosen("dense", DENSE):
            yield beside(f"{rows:,} rows", case, files_for(bench, case, rows, 20))
    for case in chosen("wide", DENSE[:-1]):
        yield beside("2,000 x 400", case, files_for(bench, case, 2000, 400))
    for case in chosen("million", TALL):
        result = beside("a million rows", case, files_for(bench, case, MILLION, 10))
        tenth = galley(bench, case, files_for(bench, case, MILLION // 10, 10), 1)
        result.work += f" ({result.ours / tenth['seconds']:.0f} times a tenth's time)"
        yield result
    if bench.wants("general-csv"):
        files = files_for(bench, "naive-bayes", MILLION, 10)
        yield on_both(partial(reading, bench, files))
    for case in chosen("fashion", IMAGES):
        if not FASHION.is_dir():
            raise RuntimeError(f"{FASHION} is missing; install the package dataset-fashion-mnist")
        files = FASHION / "train-images-idx3-ubyte.gz", FASHION / "t10k-images-idx3-ubyte.gz"
        yield beside("Fashion-MNIST", case, files)
