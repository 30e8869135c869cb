"""Spreads a search for a driver over tracks and seeds with Dask. Needs `pip install ".[dask]"`.

It starts a cluster on this machine, unless it is given the address of a scheduler.
"""

import sys

import gymnasium
import numpy as np
from distributed import Client, LocalCluster

import pentacade

TRACKS = ["meadow", "kidney", "harbour", "switchback", "serpent"]
SEEDS = range(4)


def best_distance(envs: pentacade.VectorEnv, seed: int) -> float:
    """Gives each car a random linear driver, and says how many road widths the best one drove."""
    drivers = np.random.default_rng(seed).normal(0, 4, (envs.num_envs, 2, 6))
    observations, _ = envs.reset(seed=seed)
    distances, driving = np.zeros(envs.num_envs), np.ones(envs.num_envs, bool)
    while driving.any():
        actions = np.tanh(np.einsum("nao,no->na", drivers, observations))
        observations, rewards, terminated, truncated, _ = envs.step(actions)
        distances += rewards * driving
        driving &= ~(terminated | truncated)
    return float(distances.max())


def main() -> None:
    address = sys.argv[1] if sys.argv[1:] else None
    local = {"host": "127.0.0.1", "dashboard_address": None, "threads_per_worker": 1}
    with Client(address or LocalCluster(**local)) as client:
        futures = {}
        for track in TRACKS:
            # Each task gets its own copy by pickle, with the track inside.
            envs = gymnasium.make_vec("pentacade/Car-v0", 512, track=track)
            futures[track] = [client.submit(best_distance, envs, it, pure=False) for it in SEEDS]
        for track, distances in client.gather(futures).items():
            print(f"{track:12}", *(f"{distance:7.1f}" for distance in distances))


if __name__ == "__main__":
    main()
