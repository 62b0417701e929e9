#!/usr/bin/env python3
"""Measures Cairn beside Box3D and Jolt, and rewrites the tables and the chart of docs/performance.md."""
import argparse
import re
import statistics
import subprocess
from pathlib import Path

from matplotlib.figure import Figure

from compare import Result, combine, passes, run, speed_ratio

DOCS = Path(__file__).resolve().parent.parent / "docs"
ENGINES = {"cairn": "Cairn", "box3d": "Box3D", "jolt": "Jolt"}
BODIES = {"stacks": 11_000, "city": 111_375, "metropolis": 1_002_375}
NOT_ON_DEVICE = "share of the work done on the device"

Row = dict[str, Result]  # By engine.


class Referee:
    def __init__(self, build: Path, rounds: int):
        self.build, self.rounds = build, rounds

    def cases(self, group: str) -> list[str]:
        listing = subprocess.check_output([self.build / "referee-cairn", "--list"], text=True)
        return [name for owner, name in map(str.split, listing.splitlines()) if owner == group]

    def run(self, case: str, engine: str = "cairn", threads: int = 1, gpu: bool = False) -> Result:
        options = argparse.Namespace(threads=threads, gpu=gpu, timeout=3600)
        result = run(self.build / f"referee-{engine}", case, options)
        if result is None:
            raise SystemExit(f"{engine} gave no result for {case}")
        return result

    def in_turn(self, runs: list[tuple], rounds: int) -> list[Result]:
        """The median of each run. They take turns, so that a slow spell of the machine falls on them all."""
        return [combine(list(results)) for results in zip(*[[self.run(*one) for one in runs] for _ in range(rounds)])]

    def compare(self, group: str, threads: int, rounds: int) -> dict[str, Row]:
        return {case: dict(zip(ENGINES, self.in_turn([(case, engine, threads) for engine in ENGINES], rounds)))
                for case in self.cases(group)}


def table(header: list[str], rows: list[list[str]]) -> str:
    return "\n".join("| " + " | ".join(cells) + " |" for cells in [header, ["---"] * len(header), *rows])


def mark(result: Result) -> str:
    return "" if passes(result) else " ✗"


def error_cell(result: Result) -> str:
    return "steps on the CPU" if result["unmet"] == NOT_ON_DEVICE else f"{result['error']:.3g}{mark(result)}"


def about(result: Result) -> str:
    return f"{result['meaning']} ({result['limit']:g})"


def speed_table(rows: dict[str, Row]) -> str:
    lines = [[f"`{case}`", *(f"{r['ms']:.3g} ({r['p99_ms']:.3g}){mark(r)}" for r in row.values()),
              f"{speed_ratio(row):.2f}", ", ".join(f"{r['peak_mib']:.0f}" for r in row.values())]
             for case, row in rows.items()]
    lines.append(["Geometric mean", "", "", "", f"{statistics.geometric_mean(map(speed_ratio, rows.values())):.2f}", ""])
    return table(["Case", *ENGINES.values(), "Faster peer / Cairn", "Peak MiB: Cairn, Box3D, Jolt"], lines)


def draw_chart(by_threads: dict[str, dict[str, Row]]) -> None:
    figure = Figure(figsize=(8, 3.2), layout="constrained")
    axes = figure.subplots()
    for offset, (label, rows) in zip((-0.2, 0.2), by_threads.items()):
        bars = axes.bar([place + offset for place in range(len(rows))], list(map(speed_ratio, rows.values())), 0.4,
                        label=label)
        axes.bar_label(bars, fmt="%.1f", fontsize=8)
        axes.set_xticks(range(len(rows)), list(rows))
    axes.axhline(1, color="black", linewidth=0.8, label="the faster of Box3D and Jolt")
    axes.set_ylabel("times as fast")
    axes.spines[["top", "right"]].set_visible(False)
    axes.legend(frameon=False)
    figure.savefig(DOCS / "images" / "speed.png", dpi=110)


def speed(referee: Referee) -> str:
    by_threads = {label: referee.compare("speed", threads, referee.rounds)
                  for label, threads in (("One thread", 1), ("Two threads", 2))}
    draw_chart(by_threads)
    return "\n\n".join(f"{label}:\n\n{speed_table(rows)}" for label, rows in by_threads.items())


def threads(referee: Referee) -> str:
    lines = []
    for case in ("stacks", "marbles", "rocks"):
        one, two, eight = referee.in_turn([(case, "cairn", count) for count in (1, 2, 8)], referee.rounds)
        lines.append([f"`{case}`", f"{one['ms'] / two['ms']:.2f}", f"{eight['ms'] / two['ms']:.2f}"])
    return table(["Case", "Time on one thread / two", "Time on eight threads / two"], lines)


def size(referee: Referee) -> str:
    results = referee.in_turn([(case,) for case in BODIES], 1)
    return table(["Case", "Bodies", "ms a step", "µs a body", "Peak MiB"],
                 [[f"`{case}`", f"{bodies:,}", f"{r['ms']:.3g}{mark(r)}", f"{1000 * r['ms'] / bodies:.2f}",
                   f"{r['peak_mib']:,.0f}"] for (case, bodies), r in zip(BODIES.items(), results)])


def accuracy(referee: Referee) -> str:
    return table(["Case", "Error (limit)", *ENGINES.values(), "Cairn on Vulkan"],
                 [[f"`{case}`", about(row["cairn"]), *map(error_cell, [*row.values(), referee.run(case, gpu=True)])]
                  for case, row in referee.compare("accuracy", 1, 1).items()])


def variety(referee: Referee) -> str:
    return table(["Case", "Error (limit)", *ENGINES.values(), "ms a step: Cairn, Box3D, Jolt"],
                 [[f"`{case}`", about(row["cairn"]), *map(error_cell, row.values()),
                   ", ".join(f"{r['ms']:.3g}" for r in row.values() if r["ms"])]
                  for case, row in referee.compare("variety", 1, 1).items()])


def main() -> None:
    sections = {section.__name__: section for section in (speed, threads, size, accuracy, variety)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path, help="folder holding the referee-* programs")
    parser.add_argument("--rounds", type=int, default=3, choices=range(1, 10), metavar="N", help="of the timed scenes")
    parser.add_argument("--only", nargs="+", choices=sections, default=sections, help="default: every table")
    args = parser.parse_args()
    referee = Referee(args.build.resolve(), args.rounds)
    page = DOCS / "performance.md"
    for name in args.only:
        text = sections[name](referee)
        print(text, end="\n\n", flush=True)
        place = re.compile(f"(?<=<!-- {name} -->\n).*?(?=<!-- end -->)", re.DOTALL)
        page.write_text(place.sub(lambda _: f"\n{text}\n\n", page.read_text("utf-8"), count=1), "utf-8")


if __name__ == "__main__":
    main()
