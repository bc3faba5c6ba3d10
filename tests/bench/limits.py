"""Tries the largest limits at their real size, and the slowest site rules, with the daemon's data capped at 4 GiB.

Usage: limits.py BINARY [PART...]
"""

import json
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

from measure import EMPTY, Estate, show

# The cap counts memory that is only reserved, which for 20 million events is over twice what is used.
CAP_KIB = 4 << 20
EPOCH = 1_767_225_600
EVENT = "2026-03-04T10:00:00Z esx01 array: {}\n"


def capture(columns: int, rows: int) -> Iterator[str]:
    """An esxtop capture whose every column has a threshold."""
    counter = r'"\\esx01\Physical Disk Adapter(vmhba{})\Average Driver MilliSec/Command"'
    yield ",".join(['"(PDH-CSV 4.0) (UTC)(0)"', *map(counter.format, range(columns))]) + "\n"
    values = ',"1"' * columns + "\n"
    for row in range(rows):
        yield time.strftime('"%m/%d/%Y %H:%M:%S"', time.gmtime(EPOCH + row)) + values


def log(count: int) -> Iterator[str]:
    for n in range(count):
        yield time.strftime(f"%Y-%m-%dT%H:%M:%SZ cpu1:2097)WARNING: NMP: path {n} is in doubt\n", time.gmtime(EPOCH + n // 10))


def triage(binary: str, lines: Iterable[str], site_file: dict | None = None) -> tuple[str, float, float]:
    """The refusal, or nothing if the input was taken; the seconds; and the daemon's peak in MB."""
    with tempfile.TemporaryDirectory(prefix="limits-") as scratch:
        home, path = Estate(binary, Path(scratch, "home"), EMPTY), Path(scratch, "input")
        with path.open("w", encoding="utf-8") as out:
            out.writelines(lines)
        if site_file:
            folder = home.home / "ops" / "investigation"
            folder.mkdir()
            (folder / "symptoms.yaml").write_text(json.dumps(site_file, ensure_ascii=False), "utf-8")
        start = ["sh", "-c", f'ulimit -d {CAP_KIB}; exec "$0" daemon start', binary]
        subprocess.run(start, env=home.env, capture_output=True, check=True)
        try:
            home.warm()
            began = time.perf_counter()
            command = [binary, "triage", path]
            done = subprocess.run(command, env=home.env, capture_output=True, text=True, timeout=600, check=False)
            taken = time.perf_counter() - began
            if home.run("status")["daemon"]["pid"] != home.pid:
                raise RuntimeError("the daemon died")
            return (done.stdout + done.stderr if done.returncode else ""), taken, home.megabytes("VmHWM")
        finally:
            home.stop()


def inputs(binary: str) -> None:
    limits: dict[str, Callable[[int], Iterable[str]]] = {
        "20 million samples": lambda more: capture(1_000, 20_000 + more),
        "5 million rows of samples": lambda more: capture(1, 5_000_000 + more),
        "200,000 series": lambda more: capture(200_000 + more, 3),
        "20 million events": lambda more: log(20_000_000 + more),
    }
    for what, lines in limits.items():
        for more, size in enumerate((what, "  and one more")):
            refusal, taken, peak = triage(binary, lines(more))
            if ("limit" in refusal) != bool(more) or (refusal and not more):
                raise RuntimeError(f"{what}, and {more} more: {refusal or 'it was taken'}")
            show(f"{size}: {'refused' if refusal else 'read'} in {taken:.1f} s", peak, "MB")


def rules(pattern: str, count: int) -> dict:
    rule = {"role": "fault", "component": "array", "says": "The array jammed."}
    return {"rules": [{"id": f"jam-{n}", "match": f"{pattern}z{n}", **rule} for n in range(count)]}


def words(seed: int, count: int) -> str:
    """Made-up words, with "jam" between them."""
    made_up = ("".join("ghijkm"[(seed + n * n) // 6**place % 6] for place in range(5)) for n in range(count))
    return " jam ".join(made_up)


def signature(number: int) -> dict:
    last = f"stuck{words(number, 1)}"
    example = f"{words(number, 100)} {last}"
    return {"name": last, "match": [f"jam * jam * {last}"], "example": example, "role": "fault", "component": "array"}


def site_rules(binary: str) -> None:
    """Every rule is tried on every line, and fails as late as it can."""
    files = {
        "1,000 long patterns": rules(r"jam.*[g-j].{230}\d", 1_000),
        "200 patterns outside ASCII": rules(r"jam.*é?\w\w\w\w", 200),
        "700 signatures with one first word": {"signatures": [signature(n) for n in range(700)]},
    }
    for what, site_file in files.items():
        refusal, taken, peak = triage(binary, (EVENT.format(f"{words(n, 150)} 7") for n in range(20)), site_file)
        if refusal:
            raise RuntimeError(f"{what}: {refusal}")
        show(f"{what}, on 20 long lines: {taken:.1f} s", peak, "MB")


if __name__ == "__main__":
    parts = {"inputs": inputs, "site_rules": site_rules}
    for part in sys.argv[2:] or parts:
        parts[part](sys.argv[1])
