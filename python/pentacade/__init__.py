"""Pentacade's games as Gymnasium environments. Importing the package registers them."""

import gymnasium

from pentacade.envs import Env, VectorEnv

__all__ = ["PLACEMENTS", "Env", "VectorEnv"]

PLACEMENTS = (2, 4, 22, 10)
"""The shape that the actions of BlocksPlacement-v0 unravel to: hold, rotation, row, column."""

_TIME_LIMITS = {
    "Car": 3600,
    "Flappy": 7200,
    "Blocks": 36_000,
    "BlocksPlacement": 1000,
    "Maze": 7200,
}

for _game, _steps in _TIME_LIMITS.items():
    gymnasium.register(
        f"pentacade/{_game}-v0",
        entry_point="pentacade:Env",
        vector_entry_point="pentacade:VectorEnv",
        max_episode_steps=_steps,
        kwargs={"game": _game},
        # The environment makes these wrappers' checks itself, and they would cost more than a step.
        order_enforce=False,
        disable_env_checker=True,
    )
