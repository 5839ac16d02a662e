"""Cram and Chomp against igsolve, and the linear methods on graphs against a tenth of their input."""

import json
import random
import re
import shutil
from pathlib import Path
from typing import Any

from harness import Bench

# The board, its published value, igsolve's arguments, igsolve's time in runs of `sparse_octal 0.161 1048576`,
# and the target for each number of threads.
BOARDS = [
    ("cram", "5x8", 1, "--tt hash-map cram 5 8", 2.8, {1: 2, 2: 3}),
    ("cram", "3x14", 3, "--tt hash-map cram 3 14", 1.2, {1: 2, 2: 3}),
    ("chomp", "10x12", 75, "chomp-sl --rows 10 --cols 12", 1.1, {1: 5}),
]


def solve(bench: Bench, *arguments: str, repeats: int = 3) -> tuple[float, dict[str, Any]]:
    done = bench.time([bench.nimber, "solve", *arguments, "--json", "--stats"], repeats)
    return done.seconds, json.loads(done.output)


def boards(bench: Bench) -> None:
    peer = shutil.which("igsolve")
    unit = 0.0 if peer else bench.time([bench.baseline("sparse_octal"), "0.161", "1048576"]).seconds
    for game, size, value, peer_arguments, units, targets in BOARDS:
        work = f"{game} {size}"
        theirs = units * unit
        if peer:
            done = bench.time([peer, *peer_arguments.split()])
            bench.agree(work, [str(value)], re.findall(r"initial position: (\d+)", done.output))
            theirs = done.seconds
        for threads, target in targets.items():
            ours, answer = solve(bench, game, size, "--moves", "0", "--threads", str(threads))
            bench.agree(work, answer["value"], value)
            bench.at_least(f"{work}, {threads} thread{'s' * (threads > 1)}", theirs / ours, target,
                           "x igsolve" if peer else "x igsolve (estimate)", f"{ours:.3f} s against {theirs:.2f} s")
            if game == "cram" and threads == 1:
                bench.note(f"{work}, signature of the search", answer["steps"] / 1e6, "million nodes",
                           f"{answer['steps']} exactly")


def write_graph(bench: Bench, shape: str, edges: int) -> Path:
    """A path, or a random tree from vertex 0 with as many random edges again."""
    chance = random.Random(edges)
    if shape == "path":
        pairs = [(vertex, vertex + 1) for vertex in range(edges)]
    else:
        vertices = edges // 2
        pairs = [(chance.randrange(vertex), vertex) for vertex in range(1, vertices + 1)]
        pairs += [(chance.randrange(vertices), chance.randrange(vertices)) for _ in range(vertices)]
    path = bench.scratch / f"{shape}{edges}.txt"
    path.write_text("".join(f"{tail} {head}\n" for tail, head in pairs))
    return path


def graphs(bench: Bench) -> None:
    for shape in "path", "random":
        files = {edges: write_graph(bench, shape, edges) for edges in (10**5, 10**6)}
        for game in "graph:FILE", "hackenbush":
            seconds = []
            for edges, file in files.items():
                position = ["hackenbush", str(file)] if game == "hackenbush" else [f"graph:{file}", "0"]
                taken, answer = solve(bench, *position, "--no-header", "--moves", "0", repeats=5)
                if shape == "path":
                    bench.agree(game, answer["value"], edges if game == "hackenbush" else edges % 2)
                seconds.append(taken)
            bench.at_most(f"{game}, {shape}, 10^6 edges", seconds[1] / seconds[0], 15, "x 10^5 edges",
                          f"{seconds[1]:.3f} s against {seconds[0]:.3f} s")


def run(bench: Bench) -> None:
    boards(bench)
    graphs(bench)
