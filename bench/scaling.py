"""Galley on two cores beside Galley on one."""

import shutil
from collections.abc import Iterator
from functools import partial

from harness import Bench, Row, execute, in_turns


def compare(bench: Bench) -> Iterator[Row]:
    if not bench.wants("scaling"):
        return
    execute(["make", "figures"], bench.build)
    results = bench.work / "figures"

    def make(target: str, cores: int) -> float:
        shutil.rmtree(results, ignore_errors=True)
        places = [f"GALLEY_RESULTS={results}", f"GALLEY_PDF={results}/main.pdf"]
        return execute(["make", f"-j{cores}", f"OMP_NUM_THREADS={cores}", *places, target], bench.build).seconds

    for title, target in (
        ("p1", f"{results}/p1/results.md"),
        ("p12", f"{results}/p12/results.md"),
        ("make -j2 report", "report"),
    ):
        two, one = in_turns([partial(make, target, cores) for cores in (2, 1)], patience=60, most=3)
        yield Row(f"{title}, 2 cores", "Galley, 1 core", two, one, 1.7)
