"""Runs the benchmarks: run.py NIMBER [SUITE...]. A suite is a file in suites/ with a function `run`."""

import importlib
import sys
import tempfile
from pathlib import Path

from harness import Bench


def main() -> None:
    suites = sorted(path.stem for path in (Path(__file__).parent / "suites").glob("*.py"))
    chosen = sys.argv[2:] or suites
    if len(sys.argv) < 2 or not set(chosen) <= set(suites):
        sys.exit(f"usage: run.py NIMBER [{'|'.join(suites)}]...")
    with tempfile.TemporaryDirectory() as scratch:
        bench = Bench(Path(sys.argv[1]).resolve(), Path(scratch))
        for suite in chosen:
            print(f"\n{suite}", flush=True)
            importlib.import_module(f"suites.{suite}").run(bench)
    sys.exit(f"\nTargets missed: {bench.misses}" if bench.misses else 0)


if __name__ == "__main__":
    main()
