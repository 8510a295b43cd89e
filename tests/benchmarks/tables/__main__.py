"""Measures the manual's tables again, and prints them.

    python -m tests.benchmarks.tables --list
    python -m tests.benchmarks.tables scenarios pace --write
    python -m tests.benchmarks.tables --games 2

With no names it measures them all. The seeds are fixed, so while the game stays the same so does
every figure but a time. `--write` puts each table in its page as soon as it is measured.
"""

import argparse
import os
import sys

from skirmish.files.atomic import write_atomically
from skirmish.files.typed.spelling import suggestion
from tests.benchmarks.tables import TABLES
from tests.benchmarks.tables.marks import marked, with_table
from tests.benchmarks.tables.measuring import DOCS, Effort


def positive(text):
    if int(text) < 1:
        raise argparse.ArgumentTypeError("must be 1 or more")
    return int(text)


def parsed(arguments):
    parser = argparse.ArgumentParser(
        "python -m tests.benchmarks.tables",
        description=__doc__,
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("names", nargs="*", metavar="NAME", help="a table, as --list names it")
    parser.add_argument("--list", action="store_true", help="only say what each would cost")
    parser.add_argument("--jobs", type=positive, default=os.cpu_count(), help="how many processes")
    either = parser.add_mutually_exclusive_group()
    either.add_argument("--write", action="store_true", help="replace each table in its page")
    either.add_argument("--games", type=positive, help="a trial, with this many for each figure")
    asked = parser.parse_intermixed_args(arguments)
    asked.names = list(dict.fromkeys(asked.names or TABLES))
    for name in asked.names:
        if name not in TABLES:
            parser.error(f"there is no table {name!r}. {suggestion(name, TABLES)}")
        page = TABLES[name].page
        if asked.write and marked(read(page)).count(name) != 1:
            parser.error(
                f"docs/{page} needs one place for {name}: a line <!-- table: {name} -->, "
                "and after the table a line <!-- end -->."
            )
    return asked


def read(page):
    return (DOCS / page).read_text(encoding="utf-8")


def costs(names):
    lines = [f"{n:16} docs/{TABLES[n].page:11} {TABLES[n].minutes:5.1f}" for n in names]
    total = sum(TABLES[name].minutes for name in names)
    return "\n".join([*lines, f"About {total:g} minutes of one core, at full size."])


def main(arguments=None):
    asked = parsed(arguments)
    print(costs(asked.names), file=sys.stdout if asked.list else sys.stderr, flush=True)
    if asked.list:
        return
    for name in asked.names:
        page, measure, _ = TABLES[name]
        lines = measure(Effort(asked.jobs, asked.games))
        print(f"\n## {name}\n", *lines, sep="\n", flush=True)
        if asked.write:
            write_atomically(DOCS / page, with_table(read(page), name, lines).encode())


if __name__ == "__main__":
    main()
