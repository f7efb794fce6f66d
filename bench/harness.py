"""What every comparison shares: the places, running a command, and a row of the result."""

import os
import subprocess
import tempfile
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

SOURCE = Path(__file__).resolve().parent.parent
Command = Sequence[str | Path]


@dataclass
class Bench:
    build: Path
    peers: Path
    data: Path
    work: Path
    names: list[str]

    def wants(self, name: str) -> bool:
        return not self.names or any(name.startswith(prefix) for prefix in self.names)

    def python(self, environment: str) -> Path:
        return self.peers / environment / "bin/python"


@dataclass
class Usage:
    seconds: float
    output: str
    megabytes: float = 0


@dataclass
class Row:
    """Galley beside one peer. A ratio above 1 is in Galley's favour."""

    work: str
    peer: str
    ours: float
    theirs: float
    goal: float
    unit: str = "s"
    disagreement: str = ""
    two_threads: "Row | None" = None

    def measured(self) -> list["Row"]:
        return [self, self.two_threads] if self.two_threads else [self]

    def faults(self) -> str:
        return "; ".join(dict.fromkeys(row.disagreement for row in self.measured() if row.disagreement))

    def header(self) -> str:
        second = ["On two threads", "Peer's", "Ratio"] if self.two_threads else []
        numbers = ["Galley", "Peer's", "Ratio", *second, "Goal"]
        return f"| Work | Peer | {' | '.join(numbers)} | |\n|---|---|{'--:|' * len(numbers)}---|"

    def __str__(self) -> str:
        cells, verdict = [self.work, self.peer], self.faults()
        for row in self.measured():
            ratio = row.theirs / row.ours
            cells += [f"{row.ours:.3g} {self.unit}", f"{row.theirs:.3g} {self.unit}"]
            cells.append(f"{ratio:.2f}" if ratio < 10 else f"{ratio:.0f}")
            verdict = verdict or ("" if ratio >= self.goal else "short")
        return f"| {' | '.join([*cells, f'{self.goal:g}', verdict])} |"


def on_both(measure: Callable[[int], Row]) -> Row:
    """On one thread, and again on two."""
    row = measure(1)
    row.two_threads = measure(2)
    return row


def execute(command: Command, folder: Path | None = None, wrapper: Command = ()) -> Usage:
    """Wall time and output. Settings that hold an old OpenBLAS to a slower kernel would only slow the peers."""
    ours = Path(command[0]).name.startswith(("galley", "make"))
    environment = {
        name: value
        for name, value in os.environ.items()
        if not name.startswith("MAKE") and (ours or not name.startswith("OPENBLAS_"))
    }
    start = time.perf_counter()
    done = subprocess.run([*wrapper, *command], cwd=folder, env=environment, capture_output=True, text=True)
    seconds = time.perf_counter() - start
    if done.returncode:
        raise RuntimeError(f"{' '.join(map(str, command))} failed:\n{done.stderr[-2000:]}")
    return Usage(seconds, done.stdout)


def weigh(command: Command, folder: Path | None = None) -> Usage:
    """With the peak memory. Through GNU time, because a child of this process would start at this process's size."""
    with tempfile.NamedTemporaryFile("r") as report:
        usage = execute(command, folder, ["/usr/bin/time", "-f", "%M", "-o", report.name])
        usage.megabytes = int(report.read()) / 1024
        return usage


def in_turns(measures: Sequence[Callable[[], float]], patience: float = 3.0, most: int = 15) -> list[float]:
    """The least of each measure in up to MOST rounds, starting no more once PATIENCE seconds have passed.

    Taking turns lets a busy spell of the machine fall on all alike.
    """
    deadline, rounds = time.perf_counter() + patience, [[measure() for measure in measures]]
    while len(rounds) < most and time.perf_counter() < deadline:
        rounds.append([measure() for measure in measures])
    return [min(times) for times in zip(*rounds, strict=True)]


def best(measure: Callable[[], float], patience: float = 3.0, most: int = 15) -> float:
    return in_turns([measure], patience, most)[0]
