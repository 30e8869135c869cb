from collections.abc import Sequence
from os import PathLike
from typing import Any, Self, final

import numpy as np
from numpy.typing import ArrayLike, NDArray

__all__ = ["Batch"]

_Flags = NDArray[np.bool_]

@final
class Batch:
    def __new__(
        cls,
        game: str,
        options: dict[str, Any],
        *,
        num_envs: int,
        threads: int,
        max_episode_steps: int | None,
        record: bool,
    ) -> Self: ...
    @property
    def has_begun(self) -> bool: ...
    @property
    def choices(self) -> int | None: ...
    def bounds(self) -> tuple[NDArray[Any], NDArray[Any]]: ...
    def restart(self, seeds: Sequence[tuple[int, int | None]]) -> None: ...
    def observe(self) -> tuple[NDArray[Any], dict[str, Any]]: ...
    def observe_one(self) -> tuple[NDArray[Any], dict[str, Any]]: ...
    def step(
        self, actions: ArrayLike
    ) -> tuple[NDArray[Any], NDArray[np.float32], _Flags, _Flags, dict[str, Any]]: ...
    def step_one(
        self, action: ArrayLike
    ) -> tuple[NDArray[Any], float, bool, bool, dict[str, Any]]: ...
    def render(self, index: int) -> NDArray[np.uint8]: ...
    def save_replay(self, path: str | PathLike[str], index: int) -> None: ...
