"""Runs Galley beside its peers and prints the ratios as Markdown. `make bench` calls this."""

import argparse
import sys
import tempfile
from pathlib import Path

import general
import learners
import scaling
import typesetting
from harness import Bench

PARTS = {
    "Typesetting": typesetting.compare,
    "The homework's learners": learners.compare,
    "Other data, through galley-learn": general.compare,
    "Two cores": scaling.compare,
}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--peers", type=Path, required=True, help="the folder that install-peers filled")
    parser.add_argument("--data", type=Path, required=True, help="the folder with course/ and ratings/")
    parser.add_argument("names", nargs="*", help="only the comparisons whose names start so: typst, knn, p1, ...")
    args = parser.parse_args()

    agreed = True
    with tempfile.TemporaryDirectory() as work:
        bench = Bench(Path.cwd(), args.peers.resolve(), args.data.resolve(), Path(work), args.names)
        for title, compare in PARTS.items():
            try:
                for index, row in enumerate(compare(bench)):
                    print(f"\n### {title}\n\n{row.header()}\n" * (index == 0) + str(row), flush=True)
                    agreed = agreed and not row.faults()
            except RuntimeError as failure:
                print(failure, file=sys.stderr)
                agreed = False
    return 0 if agreed else 1


if __name__ == "__main__":
    sys.exit(main())
