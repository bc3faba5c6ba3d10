"""Writes the inputs of the benchmarks. Each is the same at every run."""

import json
import random
import uuid
from collections.abc import Iterator
from datetime import UTC, datetime, timedelta
from pathlib import Path

START = datetime(2026, 4, 6, tzinfo=UTC)
WEEK = timedelta(days=7)
VERBS = ["Opened", "Closing", "Refreshing", "Queued", "Loaded", "Dispatching", "Released", "Checking", "Saved", "Built"]
NOUNS = ["view", "descriptor", "listener", "layout", "summary", "request", "policy", "inventory", "watcher", "state"]
TAILS = ["for the client", "on behalf of the vCenter agent"]


def times(count: int) -> Iterator[str]:
    for n in range(count):
        yield (START + WEEK * n / count).isoformat(timespec="milliseconds").replace("+00:00", "Z")


def varied_log(path: Path, lines: int, vms: int = 5_000) -> None:
    """A busy hostd: 200 wordings, new identifiers on every line, and VM names that hold no digit."""
    rng = random.Random(7)
    wordings = [f"{verb} the {noun} {tail}" for verb in VERBS for noun in NOUNS for tail in TAILS]
    names = ["".join(rng.choice("klmnprstvz") + rng.choice("aiou") for _ in range(4)) for _ in range(vms)]
    with path.open("w") as out:
        for time in times(lines):
            level = rng.choices(["info", "warning", "error"], [965, 31, 4])[0]
            task, vm = uuid.UUID(int=rng.getrandbits(128)), rng.choice(names)
            header = f"[Originator@6876 sub=Vmsvc opID={rng.getrandbits(32):08x}-{rng.getrandbits(16):04x} user=vpxuser]"
            volume = f"{rng.getrandbits(32):08x}-{rng.getrandbits(32):08x}"
            text = f"{rng.choice(wordings)} {task} /vmfs/volumes/{volume}/{vm}/{vm}.vmx"
            out.write(f"{time} {level} hostd[{rng.randrange(2_100_000, 2_100_900)}] {header} {text}\n")


def export(path: Path, events: list[tuple[str, str, str]]) -> None:
    """An event export of (object, severity, text), spread over a week."""
    with path.open("w") as out:
        for time, (entity, severity, text) in zip(times(len(events)), events, strict=True):
            row = {"ts": time, "source": "vcenter", "severity": severity, "entity": entity, "text": text}
            out.write(json.dumps(row) + "\n")


def many_objects(path: Path, objects: int) -> None:
    """Each VM is reconfigured once, and one in ten fails to power on."""
    events = [
        (f"vm-{n:07}", "info", "Reconfigured virtual machine")
        if n % 10
        else (f"vm-{n:07}", "error", "Cannot power on: Failed to lock the file")
        for n in range(objects)
    ]
    export(path, events)


def maintenance(path: Path, windows: int) -> None:
    """One host after another enters maintenance mode, loses its connection, and comes back."""
    steps = [
        ("info", "Host {} has entered maintenance mode"),
        ("error", "Host {} is not responding"),
        ("info", "Connected to {}"),
        ("info", "Host {} has exited maintenance mode"),
    ]
    hosts = (f"esx{n % 500:03}.example.com" for n in range(windows))
    export(path, [(host, severity, text.format(host)) for host in hosts for severity, text in steps])
