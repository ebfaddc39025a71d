"""Times a step of every robot in some folders, beside MuJoCo. README.md gives the method."""

import statistics
import sys
import time
from collections.abc import Callable
from pathlib import Path

import mujoco
from engines import Robot, models_in, reference, starting_data

SETTLING_SECONDS = 4.0
STEPS = 1000
ROUNDS = 9


def microseconds(step: Callable[[int], None]) -> float:
    start = time.process_time()
    step(STEPS)
    return (time.process_time() - start) * 1e6 / STEPS


def measure(path: Path) -> list[float]:
    """The median times of Riposte and of MuJoCo, which take turns."""
    model, robot = reference(path), Robot(path, is_fixed=False, has_contacts=path.suffix != ".urdf")
    data = starting_data(model)
    robot.start(data, model.nkey > 0)
    robot.control(data.ctrl)
    engines: list[Callable[[int], None]] = [robot.step, lambda count: mujoco.mj_step(model, data, count)]
    for step in engines:
        step(round(SETTLING_SECONDS / model.opt.timestep))
    rounds = [[microseconds(step) for step in engines] for _ in range(ROUNDS)]
    robot.close()
    return [statistics.median(times) for times in zip(*rounds, strict=True)]


def main() -> None:
    print("| Robot | Riposte, µs | MuJoCo, µs | Ratio |\n|---|---|---|---|")
    ratios = []
    for path in (path for folder in sys.argv[1:] for path in models_in(Path(folder))):
        ours, theirs = measure(path)
        ratios.append(ours / theirs)
        print(
            f"| `{path.parent.name}/{path.name}` | {ours:.1f} | {theirs:.1f} | {ratios[-1]:.2f} |", flush=True
        )
    print(f"\nGeometric mean: {statistics.geometric_mean(ratios):.2f}. Highest: {max(ratios):.2f}.")


if __name__ == "__main__":
    main()
