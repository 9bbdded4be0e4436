"""Interleaved timing, and the rows of the report."""

import re
from pathlib import Path
from statistics import median, quantiles
from time import perf_counter

SIZES = (2_000, 20_000)


def timed(work):
    started = perf_counter()
    work()
    return perf_counter() - started


def interleaved(contenders, rounds):
    """The median seconds of each contender, after one round to warm up."""
    laps = [{name: timed(work) for name, work in contenders.items()} for _ in range(rounds + 1)]
    return {name: median(lap[name] for lap in laps[1:]) for name in contenders}


def p95(samples):
    return quantiles(samples, n=20, method="inclusive")[-1]


def mib(process, field):
    status = Path(f"/proc/{process.pid}/status").read_text("ascii")
    return int(re.search(rf"{field}:\s*(\d+)", status)[1]) / 1024


def row(what, measured, against=None, target="", unit="ms"):
    scale = {"ms": 1e3, "µs": 1e6, "MiB": 1}[unit]

    def shown(value):
        return f"{value * scale:,.{int(value * scale < 100)}f} {unit}"

    compared = f"{shown(against)} | {measured / against:.2f}×" if against else " | "
    print(f"| {what} | {shown(measured)} | {compared} | {target} |", flush=True)
