"""Measures what bounds the daemon under load: kept analyses, the queue of large calls, and cancellation.

Usage: bounds.py BINARY [LINES [PART...]]
"""

import contextlib
import sqlite3
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from statistics import median

import measure
import versus
from measure import EMPTY, Estate, estate, seconds, show

AT_ONCE = 12
# How far into a call its caller goes.
POINTS = (0.1, 0.3, 0.5, 0.7, 0.9)
# The daemon has stopped once it uses under a tenth of a core for this long.
QUIET_SECONDS = 0.3


def call(home: Estate, tool: str, **arguments: object) -> None:
    home.client.result(home.client.request("tools/call", name=tool, arguments=arguments))


def case_with(home: Estate, log: Path) -> str:
    case_id = home.run("case", "open", f"bounds {time.time_ns()}")["case_id"]
    home.run("case", "evidence", case_id, log)
    return case_id


def touch_evidence(home: Estate, case_id: str) -> None:
    """Makes the daemon read the case's rows again."""
    (home.home / "ops" / "cases" / case_id / "evidence" / "E001.rows.jsonl").touch()
    time.sleep(0.1)


def repeats(binary: str, log: Path) -> None:
    with estate(binary, EMPTY) as home:
        case_id = case_with(home, log)
        actions = {
            "timeline": partial(call, home, "record_case_timeline", case_id=case_id),
            "plan": partial(call, home, "plan_case", case_id=case_id),
            "report": partial(home.run, "case", "report", case_id, "--json"),
        }
        for name, action in actions.items():
            touch_evidence(home, case_id)
            first, second = seconds(action), seconds(action)
            show(f"the first {name}", first * 1e3, "ms")
            show(f"  the second, {second / first:.1%} of it", second * 1e3, "ms")

        grade = partial(call, home, "grade_case", case_id=case_id)
        show("grade_case, median", measure.milliseconds(grade, 9), "ms")
        touch_evidence(home, case_id)
        with ThreadPoolExecutor() as pool:
            analysis, taken = pool.submit(home.run, "case", "timeline", case_id), []
            while not analysis.done():
                taken.append(seconds(grade) * 1e3)
                time.sleep(0.05)
            analysis.result()
        show(f"  during an analysis, median of {len(taken)}", median(taken), "ms")
        show("  during an analysis, the slowest", max(taken), "ms")


def crowd(binary: str, log: Path) -> None:
    peaks = []
    for callers in (1, AT_ONCE):
        with estate(binary, EMPTY) as home, ThreadPoolExecutor(callers) as pool:
            start, small = time.perf_counter(), []
            triages = [pool.submit(home.run, "triage", log) for _ in range(callers)]
            while callers > 1 and not all(triage.done() for triage in triages):
                small.append(seconds(partial(home.run, "triage", measure.ROOT / "examples" / "uplink-flap")) * 1e3)
                time.sleep(0.2)
            if len({triage.result()["event_count"] for triage in triages}) != 1:
                raise RuntimeError("the triages disagree")
            show(f"{callers} at once, until the last is answered", (time.perf_counter() - start) * 1e3, "ms")
            peaks.append(home.megabytes("VmHWM"))
            show(f"  the daemon's peak, {peaks[-1] / peaks[0]:.1f} times that of one", peaks[-1], "MB")
            if small:
                show(f"  a small triage meanwhile, the slowest of {len(small)}", max(small), "ms")


def until_quiet(home: Estate) -> float:
    """The seconds for which the daemon goes on working."""
    start = busy_at = time.perf_counter()
    while time.perf_counter() - busy_at < QUIET_SECONDS:
        before = home.cpu_seconds()
        time.sleep(0.02)
        if home.cpu_seconds() - before > 0.002:
            busy_at = time.perf_counter()
    return busy_at - start


@contextlib.contextmanager
def cancelled(home: Estate, tool: str, arguments: dict) -> Iterator[Callable[[], None]]:
    with contextlib.closing(versus.Client(home.binary, home.env)) as client:
        client.send(id="long", method="tools/call", params={"name": tool, "arguments": arguments})
        yield partial(client.send, method="notifications/cancelled", params={"requestId": "long"})


@contextlib.contextmanager
def killed(home: Estate, *words: object) -> Iterator[Callable[[], None]]:
    with subprocess.Popen([home.binary, *map(str, words)], env=home.env, stdout=subprocess.DEVNULL) as command:
        yield command.kill


def interruptions(home: Estate) -> int:
    query = "SELECT count(*) FROM audit_log WHERE status = 'interrupted'"
    with contextlib.closing(sqlite3.connect(home.home / "ops" / "audit.db")) as audit:
        return audit.execute(query).fetchone()[0]


def stopping(binary: str, log: Path) -> None:
    print(f"CPU stops after the caller has gone, the worst of {len(POINTS)} points in the call")
    with estate(binary, EMPTY) as home:
        case_id, spare = case_with(home, log), home.run("case", "open", "spare")["case_id"]
        case, files = {"case_id": case_id}, {"files": [str(log)]}
        item = {"case_id": spare, "source_skill": "auto", "source_tool": "auto", "summary": "", "file": str(log)}
        export = home.run("case", "export", case_id)["path"]
        calls = {
            "triage": (["triage", log], "build_incident_timeline", files),
            "logs": (["logs", log], "search_events", files),
            "storing evidence": (["case", "evidence", spare, log], "submit_case_evidence", item),
            "timeline": (["case", "timeline", case_id], "record_case_timeline", case),
            "report": (["case", "report", case_id, "--json"], None, None),
            "export": (["case", "export", case_id], "export_case", case),
            "anonymised export": (["case", "export", case_id, "--anonymize"], None, None),
            "verify": (["case", "verify", export], None, None),
        }
        for name, (words, tool, arguments) in calls.items():
            touch_evidence(home, case_id)
            whole = seconds(partial(home.run, *words))
            ways = {"killed": partial(killed, home, *words)}
            if tool:
                ways["cancelled"] = partial(cancelled, home, tool, arguments)
            for way, begin in ways.items():
                before, taken = interruptions(home), []
                for point in POINTS:
                    touch_evidence(home, case_id)
                    with begin() as leave:
                        time.sleep(whole * point)
                        leave()
                        taken.append(until_quiet(home))
                stopped = interruptions(home) - before
                show(f"  {name} of {whole:.1f} s, {way}; {stopped} interrupted", max(taken) * 1e3, "ms")


if __name__ == "__main__":
    parts = {"repeats": repeats, "crowd": crowd, "stopping": stopping}
    varied = measure.varied_log(*map(int, sys.argv[2:3]))
    for part in sys.argv[3:] or parts:
        parts[part](sys.argv[1], varied)
