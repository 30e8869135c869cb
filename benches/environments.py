"""Times each environment from Python with random actions, and its peer in the same run.

The peers come with `pip install ".[peers]"`. The output is the two tables of docs/python.md.
"""

import argparse
import contextlib
import tempfile
import time
from collections.abc import Callable
from typing import Any, NamedTuple

import gymnasium as gym

import pentacade  # noqa: F401

BATCHES = [16, 64, 256, 1024, 4096, 16_384]
RUNS = 25
RUN_SECONDS = 0.01


class Peer(NamedTuple):
    id: str
    options: dict[str, Any]
    step: str


STEPS = {
    "Car": "1/60 s of a bicycle model, swept collision and 5 beams",
    "Flappy": "1/60 s; 6 features",
    "Blocks": "one key and 1/60 s of the modern rules; 231 bytes",
    "BlocksPlacement": "one placement and the next mask; most random ones are masked, and restart",
    "Maze": "1/60 s and an 84 x 84 RGB frame",
}
PEERS = {
    "Car": Peer("CarRacing-v3", {}, "1/50 s of Box2D and a 96 x 96 RGB frame"),
    "Flappy": Peer("flappy_bird_gymnasium:FlappyBird-v0", {"use_lidar": False}, "12 features"),
    "Blocks": Peer(
        "tetris_gymnasium.envs:tetris_gymnasium/Tetris",
        {},
        "one key and one row of gravity; a dictionary of 4 arrays",
    ),
    "Maze": Peer(
        "vizdoom.gymnasium_wrapper:VizdoomMyWayHome-v1",
        {"screen_resolution": "RES_160X120"},
        "1/35 s and a 160 x 120 RGB frame, its smallest, from a second process",
    ),
}


def best_rate(
    step: Callable[[Any], object], actions: list[Any], warm_up: int, is_shared: bool
) -> float:
    """Calls a second in the best of some short runs: by CPU time, unless others share the work."""
    clock = time.perf_counter if is_shared else time.thread_time
    best, calls = 0.0, 0
    for index in range(warm_up):
        step(actions[index % len(actions)])
    began = time.perf_counter()
    for run in range(RUNS):
        if run >= 3 and time.perf_counter() - began > 1:
            break
        first, start = calls, clock()
        while (seconds := clock() - start) < RUN_SECONDS:
            for _ in range(1 + (calls - first) // 8):
                step(actions[calls % len(actions)])
                calls += 1
        best = max(best, (calls - first) / seconds)
    return best


def single_rate(env_id: str, options: dict[str, Any]) -> float:
    """Through any wrappers that `gym.make` adds, with the resets counted in."""
    with gym.make(env_id, **options) as env:

        def step(action: Any) -> None:
            if any(env.step(action)[2:4]):
                env.reset()

        env.reset(seed=0)
        env.action_space.seed(0)
        actions = [env.action_space.sample() for _ in range(1000)]
        rate = best_rate(step, actions, 100, is_shared="doom" in env_id)
    return rate


def batch_rate(env_id: str, options: dict[str, Any], size: int, threads: int) -> float:
    envs = gym.make_vec(env_id, size, threads=threads, **options)
    envs.reset(seed=0)
    envs.action_space.seed(0)
    actions = [envs.action_space.sample() for _ in range(64)]
    # A game is cheaper while its episodes are young and in step, but a frame is not.
    return size * best_rate(envs.step, actions, 1 if "Maze" in env_id else 200, threads > 1)


def short(rate: float) -> str:
    unit, name = next(it for it in [(1e6, " M"), (1e3, " k"), (1, "")] if rate >= it[0] * 0.9995)
    return f"{rate / unit:.3g}{name}"


def row(*cells: object) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--track", help="the car's track")
    parser.add_argument("--start", nargs=3, type=float, metavar=("X", "Y", "DEG"))
    car = vars(parser.parse_args())

    row("Steps a second", "Threads", "One env", *(f"{size:,}" for size in BATCHES))
    row("---", *["---:"] * (2 + len(BATCHES)))
    singles, batches = {}, {}
    for game in STEPS:
        env_id, options = f"pentacade/{game}-v0", car if game == "Car" else {}
        singles[game] = single_rate(env_id, options)
        one, two = (
            [batch_rate(env_id, options, n, threads) for n in BATCHES] for threads in (1, 2)
        )
        batches[game] = max(one)
        row(f"`{game}-v0`", 1, short(singles[game]), *map(short, one))
        row("", 2, "", *map(short, two))

    print()
    row("Ours", "Our step", "Peer", "Its step", "Its steps a second", "One env", "Best batch")
    row(*["---"] * 4, *["---:"] * 3)
    # ViZDoom leaves files in the working folder.
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        for game, peer in PEERS.items():
            try:
                rate = single_rate(peer.id, peer.options)
            except (ImportError, gym.error.DependencyNotInstalled):
                figures = ["not installed", "", ""]
            else:
                figures = [short(rate), *(f"{it[game] / rate:,.0f}x" for it in (singles, batches))]
            row(f"`{game}-v0`", STEPS[game], f"`{peer.id.split(':')[-1]}`", peer.step, *figures)


if __name__ == "__main__":
    main()
