"""Environments to test, and players for them."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import gymnasium as gym
import numpy as np
import pytest

import pentacade
from pentacade.envs import Array, Info

GAMES = ["Car", "Flappy", "Blocks", "BlocksPlacement", "Maze"]
every_game = pytest.mark.parametrize("game", GAMES)

Player = Callable[[Array, Info], Any]


def make(game: str, **options: Any) -> gym.Env[Array, Any]:
    return gym.make(f"pentacade/{game}-v0", **options)


def make_vec(game: str, num_envs: int, **options: Any) -> pentacade.VectorEnv:
    envs = gym.make_vec(f"pentacade/{game}-v0", num_envs, **options)
    assert isinstance(envs, pentacade.VectorEnv)
    return envs


def inner(env: gym.Env[Array, Any]) -> pentacade.Env:
    assert isinstance(env.unwrapped, pentacade.Env)
    return env.unwrapped


class Episode:
    """Plays one to its end."""

    def __init__(self, env: gym.Env[Array, Any], player: Player, seed: int = 0) -> None:
        self.observation, self.info = env.reset(seed=seed)
        self.terminated = self.truncated = False
        self.steps, self.reward = 0, 0.0
        while not (self.terminated or self.truncated):
            step = env.step(player(self.observation, self.info))
            self.observation, reward, self.terminated, self.truncated, self.info = step
            self.steps += 1
            self.reward += float(reward)
            assert self.observation in env.observation_space


def flapper(observation: Array, _: Info) -> int:
    """Flaps just above the floor of the corridor."""
    return int(observation[2] > 0.36)


def driver(observation: Array, _: Info) -> list[float]:
    """Steers towards the longer beams, at half speed."""
    left, right = observation[:2].sum(), observation[3:5].sum()
    return [np.sign(0.5 - observation[5]), np.clip(3 * (right - left) / (right + left), -1, 1)]


def stacker(seed: int) -> Player:
    """Takes one of the lowest placements at random, so it tucks and spins when it can."""
    generator = np.random.default_rng(seed)

    def play(_: Array, info: Info) -> Any:
        allowed = np.flatnonzero(info["action_mask"])
        rows = np.unravel_index(allowed, pentacade.PLACEMENTS)[2]
        return generator.choice(allowed[rows == rows.min()])

    return play


def wanderer(seed: int) -> Player:
    """Walks on, and changes its turn a few times a second."""
    turns = iter(np.random.default_rng(seed).uniform(-1, 1, 400).repeat(20))
    return lambda _, __: [1.0, next(turns)]


def straight_road(path: Path, narrowest: int = 40) -> Path:
    """Draws a dark road of 400 x 40 pixels on white, with its middle line at y = 30."""
    pixels = np.full((60, 420), 255, np.uint8)
    pixels[10:50, 10:410] = 40
    pixels[10 + narrowest :, 200:210] = 255
    path.write_bytes(b"P5 420 60 255\n" + pixels.tobytes())
    return path
