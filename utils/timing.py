"""Measure whole processes, with their output discarded."""

import json
import shlex
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path

Command = list[str | Path]

ROUNDS = 4


@dataclass(frozen=True)
class Cost:
    wall: float
    cpu: float
    megabytes: float


def cost(command: Command, runs: int) -> Cost:
    """A first run finds the memory, and also the time if `runs` is 1."""
    with tempfile.TemporaryDirectory() as folder:
        record = Path(folder, "record")
        watched: Command = ["/usr/bin/time", "-f", "%M %e %U %S", "-o", record, *command]
        subprocess.run(watched, check=True, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        kilobytes, wall, user, system = map(float, record.read_text().split())
        if runs == 1:
            return Cost(wall, user + system, kilobytes / 1024)
        line = shlex.join(map(str, command))
        timed = ["hyperfine", "-N", f"-r{runs}", f"--export-json={record}", line]
        subprocess.run(timed, check=True, capture_output=True)
        result = json.loads(record.read_text())["results"][0]
        return Cost(result["median"], result["user"] + result["system"], kilobytes / 1024)


def fastest(costs: list[Cost]) -> Cost:
    return min(costs, key=lambda each: each.wall)


def race(first: Command, second: Command, runs: tuple[int, int]) -> tuple[Cost, Cost]:
    """Short runs alternate for some rounds, so that a slow spell of the machine decides nothing."""
    count = ROUNDS if runs[0] > 1 else 1
    rounds = [(cost(first, runs[0]), cost(second, runs[1])) for _ in range(count)]
    return fastest([pair[0] for pair in rounds]), fastest([pair[1] for pair in rounds])


def shown(seconds: float) -> str:
    return f"{seconds:.2f} s" if seconds >= 1 else f"{1000 * seconds:.3g} ms"


def times(more: float, less: float) -> str:
    return f"{more / less:.1f}x"


def side_by_side(theirs: Cost, ours: Cost) -> list[str]:
    return [shown(theirs.wall), shown(ours.wall), times(theirs.wall, ours.wall)]
