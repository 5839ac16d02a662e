"""Judging BWCELL, against `cat` and against the usual accepted submission."""

import random
import statistics
from pathlib import Path

from harness import Bench, Command


def write_rows(path: Path, longest: int, distinct: int, copies: int, ending: str = "\n", shortest: int = 1) -> Path:
    """Random rows, a third of them with the W in the middle, repeated to fill the file quickly."""
    chance = random.Random(1)
    rows = []
    for _ in range(distinct):
        cells = chance.randint(shortest, longest)
        left = cells // 2 if chance.random() < 1 / 3 else chance.randrange(cells)
        rows.append("B" * left + "W" + "B" * (cells - 1 - left) + ending)
    block = "".join(rows).encode()
    with path.open("wb") as file:
        file.write(f"{distinct * copies}{ending}".encode())
        for _ in range(copies):
            file.write(block)
    return path


def run(bench: Bench) -> None:
    judge = [str(bench.nimber), "judge", "bwcell"]
    editorial = [bench.baseline("editorial")]
    rows = bench.scratch / "rows.txt"
    peaks = []

    def race(work: str, rival: Command, rounds: int) -> list[float]:
        """Median seconds of nimber and a rival, run in turns so that both meet the same machine."""
        bench.agree(work, bench.time(judge, 1, rows).output, bench.time(editorial, 1, rows).output)
        peaks.append(bench.peak_bytes(judge, rows))
        turns = [[bench.time(side, 1, rows, keep=False).seconds for side in (judge, rival)] for _ in range(rounds)]
        return [statistics.median(times) for times in zip(*turns)]

    for name, ending, target in [("LF", "\n", 1.3), ("CRLF", "\r\n", 1.5)]:
        work = f"1 GB of rows up to 10,000 cells, {name}"
        write_rows(rows, 10_000, 10_000, 20, ending)
        ours, cat = race(work, ["cat"], 11)
        bench.at_most(work, ours / cat, target, "x the time of cat", f"{ours:.3f} s, {cat:.3f} s")

    work = "20 million rows of up to 10 cells"
    write_rows(rows, 10, 1_000_000, 20)
    ours, theirs = race(work, editorial, 5)
    bench.at_least(work, theirs / ours, 10, "x as fast as editorial", f"{ours:.3f} s, {theirs:.3f} s")

    write_rows(rows, 200_000_000, 1, 1, shortest=200_000_000)
    peaks.append(bench.peak_bytes(judge, rows))
    bench.at_most("Peak memory on those and on a row of 2e8 cells", max(peaks) / 1e6, 16, "MB")

    work = "10 rows of 10,000 cells, whole process"
    write_rows(rows, 10_000, 10, 1, shortest=9_999)
    ours, theirs = race(work, editorial, 501)
    bench.at_most(work, ours / theirs, 1, "x editorial's time", f"{ours * 1e3:.2f} ms, {theirs * 1e3:.2f} ms")
    bench.at_most("The same by --method dp", bench.time([*judge, "--method", "dp"], 3, rows).seconds * 1e3, 1000, "ms")
    rows.unlink()
