"""Measures what versus.py does not: big logs, live regrading, many clients, and ten times the data."""

import contextlib
import json
import os
import shutil
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from statistics import median, quantiles

import generate
import versus

ROOT = Path(__file__).resolve().parents[2]
KEPT = ROOT / "target" / "bench"
LINES = 1_000_000
LNAV_QUERY = ";SELECT log_level, count(*) FROM all_logs GROUP BY 1"
EMPTY = {"cases": 0, "big": 0, "entries": 0}
FULL = versus.SCALES["full"]
TENFOLD = {**FULL, "cases": 10_000, "entries": 50_000}


class Estate(versus.Program):
    """A seeded OPS_HOME with a running daemon."""

    def run(self, *args: object) -> dict:
        done = subprocess.run([self.binary, *map(str, args)], env=self.env, capture_output=True, check=True)
        return json.loads(done.stdout)

    def warm(self) -> None:
        """Returns once every case is loaded and the daemon has gone quiet."""
        self.pid = self.run("status")["daemon"]["pid"]
        before = None
        while before != (before := round(self.cpu_seconds(), 2)):
            time.sleep(1.5)

    def cpu_seconds(self) -> float:
        return time.clock_gettime(~self.pid << 3 | 2)

    def user_seconds(self) -> float:
        ticks = Path(f"/proc/{self.pid}/stat").read_text().rpartition(")")[2].split()[11]
        return int(ticks) / os.sysconf("SC_CLK_TCK")

    def megabytes(self, field: str = "VmRSS") -> float:
        status = Path(f"/proc/{self.pid}/status").read_text()
        return int(status.split(f"{field}:")[1].split()[0]) / 1024

    def read_log(self, log: Path, lines: int) -> None:
        versus.expect(self.run("triage", log), event_count=lines)


@contextlib.contextmanager
def estate(binary: str, size: dict) -> Iterator[Estate]:
    with tempfile.TemporaryDirectory(prefix="measure-") as scratch:
        seeded = Estate(binary, Path(scratch, "home"), size)
        os.sync()
        try:
            seeded.connect()
            seeded.warm()
            yield seeded
        finally:
            seeded.stop()


def bulk_log() -> Path:
    """The incident generator's million lines."""
    log = KEPT / f"bulk-{LINES}.log"
    if not log.exists():
        score = ROOT / "tests" / "incidents" / "score.py"
        subprocess.run([sys.executable, "-B", score, "--bulk", str(LINES), "--write", KEPT], check=True)
    return log


def tenfold(first: Path) -> Path:
    """Ten copies of a log of 2026, each a year after the one before."""
    log = first.with_stem(f"{first.stem}-tenfold")
    if not log.exists():
        text = b"\n" + first.read_bytes()
        with log.open("wb") as out:
            for year in range(2017, 2027):
                out.write(text.replace(b"\n2026-", b"\n%d-" % year)[1:])
    return log


def generated(write: Callable[[Path, int], None], count: int, extension: str) -> Path:
    path = KEPT / f"{write.__name__}-{count}.{extension}"
    if not path.exists():
        KEPT.mkdir(parents=True, exist_ok=True)
        write(draft := path.with_suffix(".draft"), count)
        draft.rename(path)
    return path


def varied_log(lines: int = LINES) -> Path:
    return generated(generate.varied_log, lines, "log")


def seconds(action: Callable[[], object]) -> float:
    start = time.perf_counter()
    action()
    return time.perf_counter() - start


def in_turns(actions: list[Callable[[], object]], repeats: int) -> list[float]:
    """The median milliseconds of each, after one round to warm up. A slow spell of the machine slows them all."""
    rounds = [[seconds(action) * 1e3 for action in actions] for _ in range(repeats + 1)]
    return [median(taken) for taken in zip(*rounds[1:], strict=True)]


def milliseconds(action: Callable[[], object], repeats: int) -> float:
    return in_turns([action], repeats)[0]


def show(what: str, value: float, unit: str) -> None:
    print(f"{what:<58}{value:>10,.1f} {unit}", flush=True)


def logs(binary: str, *own_logs: str) -> None:
    """Measures the generated logs, or else `own_logs`, which must have a million lines each."""
    for log in map(Path, own_logs) if own_logs else (varied_log(), bulk_log()):
        print(log.name)
        one_log(binary, log)


def one_log(binary: str, log: Path) -> None:
    with log.open("rb") as lines:
        head = lines.read(1 << 20)
    with estate(binary, EMPTY) as home:

        def other(*command: object) -> Callable[[], object]:
            return lambda: subprocess.run([*map(str, command), log], env=home.env, capture_output=True, check=True)

        def store() -> None:
            case_id = home.run("case", "open", f"storing {time.time_ns()}")["case_id"]
            home.run("case", "evidence", case_id, log, "--summary", "the log")

        rivals = {
            "triage": lambda: home.read_log(log, LINES),
            "grep -c of a word": other("grep", "-c", "WARNING" if b"WARNING" in head else "warning"),
        }
        if shutil.which("lnav"):
            rivals["lnav, counting by level"] = other("lnav", "-n", "-c", LNAV_QUERY)
        else:
            print("lnav is not on PATH, so it is left out")
        for name, taken in zip(rivals, in_turns(list(rivals.values()), 9), strict=True):
            show(f"  {name}", taken, "ms")
        show("  the daemon's peak", home.megabytes("VmHWM"), "MB")
        show("  storing it as evidence", milliseconds(store, 3), "ms")


def growth(binary: str) -> None:
    inputs = {
        "a million varied lines": [varied_log(), tenfold(varied_log())],
        "a million incident lines": [bulk_log(), tenfold(bulk_log())],
        "50,000 objects": [generated(generate.many_objects, n, "jsonl") for n in (50_000, 500_000)],
        "5,000 maintenance windows": [generated(generate.maintenance, n, "jsonl") for n in (5_000, 50_000)],
    }
    os.sync()
    for what, paths in inputs.items():
        for size, path in zip((what, "ten times that"), paths, strict=True):
            with estate(binary, EMPTY) as home:
                show(f"triage of {size}", milliseconds(partial(home.run, "triage", path), 3), "ms")
                show("  the daemon's peak", home.megabytes("VmHWM"), "MB")
                home.warm()
                show("  the daemon afterwards", home.megabytes(), "MB")


def live(binary: str) -> None:
    gap = {"what": "counters", "why": "no access", "how_to_close": "ask", "could_falsify": True}
    with estate(binary, FULL) as home:
        ops = home.home / "ops"
        entry = ops / "knowledge" / "kb" / "KB-00000.md"
        text = entry.read_text()

        def until_recorded(case_id: str, grade: str, change: Callable[[], object]) -> float:
            home.warm()
            conclusion, start = ops / "cases" / case_id / "conclusion.md", time.perf_counter()
            change()
            while f'"grade":"{grade}"' not in conclusion.read_text().rpartition("<!--")[2]:
                if time.perf_counter() - start > 30:
                    raise RuntimeError(f"{case_id} was not recorded as {grade}")
                time.sleep(0.001)
            return (time.perf_counter() - start) * 1e3

        edits, mounts = [], []
        for case_id in (f"20260801-090000-case-{n:04d}" for n in range(100, 105)):
            gaps = ops / "cases" / case_id / "gaps.json"
            edits.append(until_recorded(case_id, "candidate", lambda gaps=gaps: versus.put(gaps, {"gaps": [gap]})))
            until_recorded(versus.GRADED, "probable", entry.unlink)
            mounts.append(until_recorded(versus.GRADED, "confirmed", lambda: versus.put(entry, text)))
        show("an edit of gaps.json to its recorded grade, worst of 5", max(edits), "ms")
        show("a new entry to its recorded grade, worst of 5", max(mounts), "ms")
        home.warm()
        before = home.cpu_seconds()
        time.sleep(60)
        show("CPU time of an idle minute", (home.cpu_seconds() - before) * 1e3, "ms")


def load(binary: str) -> None:
    for pause in (0.1, 0):
        print(f"50 clients that wait {pause * 1e3:.0f} ms between calls")
        crowd(binary, pause)


def crowd(binary: str, pause: float) -> None:
    """50 clients each make a call, pause, and repeat, while one large triage after another runs."""
    log, calls = tenfold(bulk_log()), [("get_case", {"case_id": versus.WRITTEN}), ("list_cases", {"limit": 5})]
    with estate(binary, FULL) as home:
        taken: list[float] = []
        done = threading.Event()

        def work(client: versus.Client, turn: int) -> None:
            time.sleep(turn / 500)
            while not done.wait(pause):
                (name, arguments), turn, start = calls[turn % 2], turn + 1, time.perf_counter()
                line = client.request("tools/call", name=name, arguments=arguments)
                taken.append((time.perf_counter() - start) * 1e3)
                client.result(line)
            client.close()

        clients = [threading.Thread(target=work, args=(versus.Client(binary, home.env), n)) for n in range(50)]
        for client in clients:
            client.start()
        try:
            for _ in range(3):
                home.read_log(log, 10 * LINES)
        finally:
            done.set()
            for client in clients:
                client.join()
        show(f"  small calls beside a large triage, median of {len(taken)}", median(taken), "ms")
        show("  99th percentile", quantiles(taken, n=100)[98], "ms")


def scale(binary: str) -> None:
    for size in (FULL, TENFOLD):
        with estate(binary, size) as home:
            print(f"{size['cases']:,} cases and {size['entries']:,} entries")
            show("  the daemon at rest", home.megabytes(), "MB")
            show("  CPU time to load them", home.cpu_seconds() * 1e3, "ms")
            show("    of it outside the kernel", home.user_seconds() * 1e3, "ms")
            calls = {
                "get_case": {"case_id": versus.GRADED},
                "grade_case": {"case_id": versus.GRADED},
                "list_cases": {},
                "get_case_knowledge": {"case_id": versus.GRADED},
            }
            for name, arguments in calls.items():

                def call(name: str = name, arguments: dict = arguments, client: versus.Client = home.client) -> None:
                    client.result(client.request("tools/call", name=name, arguments=arguments))

                show(f"  {name}", milliseconds(call, 25), "ms")


if __name__ == "__main__":
    parts = {"logs": logs, "growth": growth, "live": live, "load": load, "scale": scale}
    parts[sys.argv[2]](sys.argv[1], *sys.argv[3:])
