#!/usr/bin/env python3
"""Runs referee cases on every engine built in a folder, in turn, and prints them side by side as Markdown.

Exits 1 if Cairn is missing, fails a case or falls short of --at-least, or if a peer crashes under --at-least.
"""
import argparse
import json
import os
import statistics
import subprocess
import sys
from pathlib import Path

Result = dict | None  # The JSON that a referee program prints, or None if it crashed or timed out.


def run(program: Path, case: str, args: argparse.Namespace) -> Result:
    command = [program, case, str(args.threads)] + (["gpu"] if args.gpu else [])
    try:
        done = subprocess.run(command, capture_output=True, text=True, timeout=args.timeout)
    except subprocess.TimeoutExpired:
        print(f"{program.name} {case}: no result in {args.timeout:g} s", file=sys.stderr)
        return None
    results = [line for line in done.stdout.splitlines() if line.startswith('{"')]  # An engine may log too.
    if done.returncode != 0 or not results:
        print(f"{program.name} {case}: exit {done.returncode}: {done.stderr.strip()[-200:]}", file=sys.stderr)
        return None
    return json.loads(results[-1])


def passes(result: Result) -> bool:
    return result is not None and result["error"] <= result["limit"] and not result["unmet"]


def combine(rounds: list[Result]) -> Result:
    """The median time and memory of several rounds, with their worst error."""
    if None in rounds:
        return None
    medians = {key: statistics.median(r[key] for r in rounds) for key in ("ms", "p99_ms", "peak_mib")}
    worst = {key: max(r[key] for r in rounds) for key in ("error", "unmet")}
    return rounds[0] | medians | worst


def cell(result: Result) -> str:
    if result is None:
        return "crashed"
    error = f"{result['error']:.3g}" + ("" if passes(result) else " ✗")
    if result["unmet"] and result["error"] <= result["limit"]:
        error += f" ({result['unmet']})"
    if not result["ms"]:
        return error
    return f"{result['ms']:.3g} ms (p99 {result['p99_ms']:.3g}), {result['peak_mib']:.0f} MiB, {error}"


def speed_ratio(row: dict[str, Result]) -> float | None:
    """The fastest peer's time over Cairn's, if both were timed."""
    times = {engine: result["ms"] for engine, result in row.items() if result is not None and result["ms"]}
    ours = times.pop("cairn", None)
    return min(times.values()) / ours if ours and times else None


def print_row(*cells: str) -> None:
    print("| " + " | ".join(cells) + " |", flush=True)


def summarise(rows: dict[str, dict[str, Result]], at_least: float) -> bool:
    """Prints the verdict, and returns whether it is good."""
    ours = {case: row.get("cairn") for case, row in rows.items()}
    passed = [case for case, result in ours.items() if passes(result)]
    failed = [case for case in rows if case not in passed]
    crashed = [f"{engine}/{case}" for case, row in rows.items() for engine, result in row.items()
               if engine != "cairn" and result is None]
    ratios = [ratio for ratio in map(speed_ratio, rows.values()) if ratio]
    mean = statistics.geometric_mean(ratios) if ratios else 0

    verdict = [f"Cairn passes {len(passed)} of {len(rows)}"] + ([f"{mean:.2f}x the fastest peer"] if ratios else [])
    for label, names in (("fails", failed), ("no result from", crashed)):
        if names:
            verdict.append(f"{label} {' '.join(names)}")
    print("\n" + "; ".join(verdict))
    return not failed and mean >= at_least and not (crashed and at_least)


def parse_arguments() -> tuple[argparse.Namespace, dict[str, Path], list[str]]:
    """The options, each chosen engine's program, and the chosen cases."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path, help="folder holding the referee-* programs")
    parser.add_argument("cases", nargs="+", help="case names, or the groups accuracy, variety, speed and large")
    parser.add_argument("--engines", help="comma-separated; default: all that are built")
    parser.add_argument("--threads", type=int, default=1)
    parser.add_argument("--rounds", type=int, default=1)
    parser.add_argument("--gpu", action="store_true", help="run Cairn on its Vulkan back end")
    parser.add_argument("--at-least", type=float, default=0, help="least geometric mean of fastest peer / Cairn")
    parser.add_argument("--timeout", type=float, default=3600, help="most seconds for one run of one case")
    args = parser.parse_args()
    if args.rounds < 1 or args.threads < 1:
        parser.error("--rounds and --threads must be at least 1")

    programs = {path.name.removeprefix("referee-"): path for path in sorted(args.build.resolve().glob("referee-*"))
                if path.is_file() and os.access(path, os.X_OK)}
    if args.engines:
        if missing := set(args.engines.split(",")) - set(programs):
            parser.error(f"not built in {args.build}: {' '.join(sorted(missing))}")
        programs = {engine: path for engine, path in programs.items() if engine in args.engines.split(",")}
    if not programs:
        parser.error(f"no referee-* program in {args.build}")

    listing = subprocess.check_output([next(iter(programs.values())), "--list"], text=True)
    if unknown := set(args.cases) - set(listing.split()):
        parser.error(f"no such case or group: {' '.join(sorted(unknown))}")
    cases = [name for group, name in map(str.split, listing.splitlines()) if {group, name} & set(args.cases)]
    return args, programs, cases


def main() -> int:
    args, programs, cases = parse_arguments()
    print_row("case", "error (limit)", *programs, "fastest peer / Cairn")
    print_row(*["---"] * (len(programs) + 3))
    rows = {}
    for case in cases:
        # The engines take turns, so that a slow spell of the machine falls on them all.
        rounds = [{engine: run(path, case, args) for engine, path in programs.items()} for _ in range(args.rounds)]
        row = rows[case] = {engine: combine([results[engine] for results in rounds]) for engine in programs}
        about = next((f"{r['meaning']} ({r['limit']:g})" for r in row.values() if r is not None), "")
        ratio = speed_ratio(row)
        print_row(case, about, *map(cell, row.values()), f"{ratio:.2f}" if ratio else "")
    return 0 if summarise(rows, args.at_least) else 1


if __name__ == "__main__":
    sys.exit(main())
