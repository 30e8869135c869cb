"""The single and the vector environment, for any of the games."""

from collections.abc import Sequence
from functools import cached_property
from os import PathLike
from typing import Any

import gymnasium
import numpy as np
from gymnasium.spaces import Box, Discrete, Space
from gymnasium.vector import AutoresetMode
from gymnasium.vector.utils import batch_space
from numpy.typing import ArrayLike, NDArray

from pentacade._native import Batch

Array = NDArray[Any]
Info = dict[str, Any]

_METADATA: Info = {"render_modes": ["rgb_array"], "render_fps": 60}


class Env(gymnasium.Env[Array, Any]):
    """One environment. Make it with `gymnasium.make`, which adds the time limit."""

    metadata = _METADATA

    def __init__(self, game: str, *, render_mode: str | None = None, **options: Any) -> None:
        self.render_mode = _checked(render_mode)
        self._batch = Batch(
            game, options, num_envs=1, threads=1, max_episode_steps=None, record=True
        )
        self.observation_space, self.action_space = _spaces(self._batch)

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[Array, Info]:
        """Starts an episode from `seed`, or from a seed that follows from the last one."""
        _refuse(options)
        super().reset(seed=seed)
        if seed is None and not self._batch.has_begun:
            seed = _any_seed(self.np_random)
        self._batch.restart([(0, seed)])
        return self._batch.observe_one()

    def step(self, action: ArrayLike) -> tuple[Array, float, bool, bool, Info]:
        return self._batch.step_one(action)

    def render(self) -> Any:
        """A 360 x 640 RGB array, if `render_mode` is "rgb_array"."""
        return self._batch.render(0) if self.render_mode else None

    def save_replay(self, path: str | PathLike[str]) -> None:
        """Saves the episode so far, for `pentacade replay` to show."""
        self._batch.save_replay(path, 0)


class VectorEnv(gymnasium.vector.VectorEnv[Array, Array, Array]):
    """Many environments that one native call steps. Make it with `gymnasium.make_vec`."""

    def __init__(
        self,
        game: str,
        num_envs: int = 1,
        *,
        threads: int = 1,
        max_episode_steps: int | None = None,
        record: bool = False,
        render_mode: str | None = None,
        **options: Any,
    ) -> None:
        self.metadata = _METADATA | {"autoreset_mode": AutoresetMode.NEXT_STEP}
        self.num_envs, self.render_mode = num_envs, _checked(render_mode)
        self._batch = Batch(
            game,
            options,
            num_envs=num_envs,
            threads=threads,
            # As in `gymnasium.make`, -1 means no limit.
            max_episode_steps=None if max_episode_steps == -1 else max_episode_steps,
            record=record,
        )
        self.single_observation_space, self.single_action_space = _spaces(self._batch)
        self.action_space = batch_space(self.single_action_space, num_envs)

    @cached_property
    def observation_space(self) -> Space[Any]:  # type: ignore[override]
        """Made on demand, since its bounds take four times the memory of a step's pictures."""
        return batch_space(self.single_observation_space, self.num_envs)

    def reset(
        self, *, seed: int | Sequence[int | None] | None = None, options: Info | None = None
    ) -> tuple[Array, Info]:
        """Restarts all the environments, or those in `options["reset_mask"]`.

        Environment i is seeded with `seed + i`, or with `seed[i]`.
        """
        options = dict(options or {})
        chosen = np.asarray(options.pop("reset_mask", np.ones(self.num_envs, bool)))
        _refuse(options)
        if chosen.shape != (self.num_envs,) or chosen.dtype != np.bool_:
            raise ValueError(f"`reset_mask` must be {self.num_envs} booleans, not {chosen!r}")
        seeds = self._seeds(seed)
        if not self._batch.has_begun:
            chosen = np.ones_like(chosen)
            seeds = [_any_seed(self.np_random) if it is None else it for it in seeds]
        self._batch.restart([(index, seeds[index]) for index in np.flatnonzero(chosen).tolist()])
        return self._batch.observe()

    def step(self, actions: ArrayLike) -> tuple[Array, Array, Array, Array, Info]:
        """Steps them all. One that ended in the last step ignores its action, and restarts."""
        return self._batch.step(actions)

    def render(self) -> tuple[Any, ...] | None:
        """A 360 x 640 RGB array for each environment, if `render_mode` is "rgb_array"."""
        return tuple(map(self._batch.render, range(self.num_envs))) if self.render_mode else None

    def save_replay(self, path: str | PathLike[str], index: int = 0) -> None:
        """Saves one environment's episode so far. It needs `record=True`."""
        self._batch.save_replay(path, index)

    def _seeds(self, seed: int | Sequence[int | None] | None) -> Sequence[int | None]:
        if seed is None:
            return [None] * self.num_envs
        if isinstance(seed, int | np.integer):
            super().reset(seed=int(seed))
            return range(int(seed), int(seed) + self.num_envs)
        if np.shape(np.array(seed, object)) != (self.num_envs,):
            raise ValueError(f"`seed` must be a whole number, or {self.num_envs} of them")
        return seed


def _spaces(batch: Batch) -> tuple[Box, Space[Any]]:
    low, high = batch.bounds()
    actions = Box(-1, 1, (2,), np.float32) if batch.choices is None else Discrete(batch.choices)
    return Box(low, high, dtype=low.dtype.type), actions


def _checked(render_mode: str | None) -> str | None:
    if render_mode not in (None, "rgb_array"):
        raise ValueError(f"`render_mode` must be None or 'rgb_array', not {render_mode!r}")
    return render_mode


def _refuse(options: Info | None) -> None:
    if options:
        raise ValueError(f"reset() does not know {list(options)}; give options to make()")


def _any_seed(generator: np.random.Generator) -> int:
    return int(generator.integers(2**63))
