"""Times a step of every robot in a folder, beside MuJoCo, for `cargo xtask bench robots`.

It takes the number of runs and the folder, and prints JSON for `src/robots.rs`. README.md gives the method.
"""

import json
import statistics
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import mujoco
from engines import Robot, models_in, reference, starting_data

SETTLING_SECONDS = 4.0
STEPS = 1000
ROUNDS = 9

Step = Callable[[int], None]


def seconds(step: Step, count: int, clock: Callable[[], float] = time.perf_counter) -> float:
    start = clock()
    step(count)
    return clock() - start


def settle(step: Step, count: int) -> list[float]:
    """The time of each step after the first, less that of a call from Python that takes no step."""
    step(1)
    call = min(seconds(step, 0) for _ in range(100))
    return [seconds(step, 1) - call for _ in range(count)]


def run(path: Path, model: Any) -> list[tuple[float, list[float]]]:
    """For Riposte and for MuJoCo: the mean step once the robot has settled, and each step until then."""
    robot = Robot(path, is_fixed=False, has_contacts=path.suffix != ".urdf")
    data = starting_data(model)
    robot.start(data, model.nkey > 0)
    robot.control(data.ctrl)
    engines: list[Step] = [robot.step, lambda count: mujoco.mj_step(model, data, count)]
    steps = [settle(step, round(SETTLING_SECONDS / model.opt.timestep)) for step in engines]
    rounds = [[seconds(step, STEPS, time.process_time) / STEPS for step in engines] for _ in range(ROUNDS)]
    robot.close()
    return list(zip(map(statistics.median, zip(*rounds, strict=True)), steps, strict=True))


def measure(path: Path, runs: int) -> list[tuple[float, float]]:
    """Each engine's mean in its fastest run, and its worst step when each step has its least time."""
    print(path, file=sys.stderr)
    model = reference(path)
    results = []
    for engine in zip(*(run(path, model) for _ in range(runs)), strict=True):
        means, steps = zip(*engine, strict=True)
        results.append((min(means), max(map(min, zip(*steps, strict=True)))))
    return results


def main() -> None:
    runs, paths = int(sys.argv[1]), models_in(Path(sys.argv[2]))
    print(json.dumps([(f"{path.parent.name}/{path.name}", *measure(path, runs)) for path in paths]))


if __name__ == "__main__":
    main()
