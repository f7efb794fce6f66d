"""Whole commands, by the wall clock: Galley beside Typst and Quarto."""

import re
import shutil
from collections import Counter
from collections.abc import Iterator
from functools import partial
from itertools import count
from pathlib import Path

import documents
from harness import SOURCE, Bench, Command, Row, best, execute, in_turns, weigh

QUARTO_PROJECT = r"""---
title: My report
format: typst
jupyter: python3
execute: {cache: true, echo: false}
---

```{python}
import math, random
random.seed(1)
n = 262144
estimate = 4 * sum(random.random() ** 2 + random.random() ** 2 < 1 for _ in range(n)) / n
print(f"{estimate:.4f}")
```

The estimate is $\hat\pi = 4h/n$.
"""


def seconds(command: Command) -> float:
    return execute(command).seconds


def read_pdf(path: Path) -> tuple[int, Counter[str]]:
    """The number of pages, and how often each word stands there."""
    text = execute(["pdftotext", "-raw", path, "-"]).output
    return text.count("\f"), Counter(re.findall("[a-z]{4,}", re.sub("[-\xad]\n", "", text)))


def difference(ours: Path, theirs: Path) -> str:
    (our_pages, our_words), (their_pages, their_words) = read_pdf(ours), read_pdf(theirs)
    if abs(our_pages - their_pages) > 0.1 * their_pages:
        return f"{our_pages} pages against {their_pages}"
    return "the words differ" if (their_words - our_words).total() > 0.01 * their_words.total() else ""


def typst_command(bench: Bench, source: Path) -> Command:
    """Typst sees only the fonts that it needs, which spares it a search."""
    fonts = bench.work / "fonts"
    fonts.mkdir(exist_ok=True)
    for folder in re.findall(r'(?:TEXT|MATH)_FONT_DIR "(.*)"', (bench.build / "config.h").read_text()):
        for font in [*Path(folder).glob("lmroman10-*.otf"), *Path(folder).glob("latinmodern-math.otf")]:
            shutil.copy(font, fonts)
    options: Command = ["--ignore-system-fonts", "--ignore-embedded-fonts", "--no-pdf-tags", "--font-path", fonts]
    return [bench.peers / "typst/bin/typst", "compile", *options, source, bench.work / "typst.pdf"]


def fresh_seconds(command: Command, output: Path, folder: Path) -> float:
    """Galley would not write a file that is already there and equal."""

    output.write_text("old")
    return execute(command, folder).seconds


def against_typst(bench: Bench) -> Iterator[Row]:
    output = bench.work / "galley.pdf"
    for pages, goal in ((1, 2), (50, 5), (500, 5)):
        markdown, markup = documents.write(bench.work, pages)
        ours: Command = [bench.build / "galley", "build", markdown, "-o", output]
        theirs = typst_command(bench, markup)
        times = in_turns([partial(fresh_seconds, ours, output, bench.work), partial(seconds, theirs)], patience=8)
        title = f"Typesetting {read_pdf(output)[0]} page{'s' * (pages > 1)}"
        yield Row(title, "Typst", times[0], times[1], goal, disagreement=difference(output, bench.work / "typst.pdf"))
        if pages > 1:
            yield Row(title + ", memory", "Typst", weigh(ours).megabytes, weigh(theirs).megabytes, 3, "MB")
        if pages == 50:
            execute(["make", "figures"], bench.build)
            book: Command = [
                bench.build / "galley",
                "build",
                SOURCE / "report/main.md",
                "--allow",
                SOURCE,
                "-o",
                output,
            ]
            times = in_turns([partial(fresh_seconds, book, output, bench.build), partial(seconds, theirs)], patience=8)
            yield Row(f"The book, {read_pdf(output)[0]} pages", "Typst, the document above", times[0], times[1], 1)


def after_an_edit(prose: Path, command: Command, folder: Path, pdf: Path) -> float:
    execute(command, folder)
    edits = count()

    def once() -> float:
        sentence = f"Edit number {next(edits)}."
        prose.write_text(f"{prose.read_text()}\n{sentence}\n")
        time = execute(command, folder).seconds
        if sentence not in execute(["pdftotext", pdf, "-"]).output:
            raise RuntimeError(f"{pdf} lacks the edit")
        return time

    return best(once, patience=8, most=10)


def against_quarto(bench: Bench) -> Row:
    project, quarto = bench.work / "project", bench.work / "report.qmd"
    execute([bench.build / "galley", "new", project])
    ours = after_an_edit(project / "report/p1_circle.md", ["make"], project, project / "main.pdf")

    # Quarto's own environment is entered once, outside the timing.
    variables = execute(["micromamba", "run", "-p", bench.peers / "quarto", "env", "-0"]).output
    needed = [v for v in variables.split("\0") if v.startswith(("PATH=", "QUARTO", "DENO", "TYPST"))]
    quarto.write_text(QUARTO_PROJECT)
    theirs = after_an_edit(quarto, ["env", *needed, "quarto", "render", quarto], bench.work, quarto.with_suffix(".pdf"))
    return Row("From a prose edit to the PDF", "Quarto, cache on", ours, theirs, 25)


def compare(bench: Bench) -> Iterator[Row]:
    if bench.wants("typst"):
        yield from against_typst(bench)
    if bench.wants("quarto"):
        yield against_quarto(bench)
