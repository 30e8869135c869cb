"""The native batch as a `VecEnv` of Stable-Baselines3."""

from collections.abc import Sequence
from typing import Any

import gymnasium
import numpy as np
from stable_baselines3.common.vec_env import VecEnv, VecMonitor
from stable_baselines3.common.vec_env.base_vec_env import VecEnvIndices

from pentacade.envs import Array, Info


def make_vec_env(env_id: str, num_envs: int, **options: Any) -> VecEnv:
    """Like `gymnasium.make_vec`, with a monitor that reports each episode's return and length."""
    return VecMonitor(Adapter(gymnasium.make_vec(env_id, num_envs, **options)))


class Adapter(VecEnv):  # type: ignore[misc, unused-ignore]
    """Restarts an episode in the step that ends it, as Stable-Baselines3 expects."""

    def __init__(self, envs: gymnasium.vector.VectorEnv[Any, Any, Any]) -> None:
        self.envs = envs
        self._info: Info = {}
        super().__init__(envs.num_envs, envs.single_observation_space, envs.single_action_space)

    def reset(self) -> Any:
        observations, self._info = self.envs.reset(seed=self._seeds)  # type: ignore[arg-type, unused-ignore]
        self.reset_infos = self._split(self._info)
        self._reset_seeds()
        return observations

    def step_async(self, actions: Array) -> None:
        self._actions = actions

    def step_wait(self) -> tuple[Array, Array, Array, list[Info]]:
        observations, rewards, terminated, truncated, self._info = self.envs.step(self._actions)
        infos, dones = self._split(self._info), terminated | truncated
        for index in np.flatnonzero(dones):
            infos[index]["terminal_observation"] = observations[index]
            infos[index]["TimeLimit.truncated"] = not terminated[index]
        if dones.any():
            observations, self._info = self.envs.reset(options={"reset_mask": dones})
            firsts = self._split(self._info)
            for index in np.flatnonzero(dones):
                self.reset_infos[index] = firsts[index]
        return observations, rewards, dones, infos

    def action_masks(self) -> Array:
        """Which actions each environment allows now, for the MaskablePPO of sb3-contrib."""
        return np.asarray(self._info["action_mask"], bool)

    def env_method(
        self, method_name: str, *args: Any, indices: VecEnvIndices = None, **kwargs: Any
    ) -> list[Any]:
        if method_name != "action_masks":
            raise AttributeError(f"a native batch has no environments to call `{method_name}` on")
        return list(self.action_masks()[list(self._get_indices(indices))])

    def get_attr(self, attr_name: str, indices: VecEnvIndices = None) -> list[Any]:
        owner = self if attr_name == "action_masks" else self.envs
        return [getattr(owner, attr_name) for _ in self._get_indices(indices)]

    def set_attr(self, attr_name: str, value: Any, indices: VecEnvIndices = None) -> None:
        raise AttributeError(f"a native batch has no environments to set `{attr_name}` on")

    def env_is_wrapped(self, wrapper_class: type, indices: VecEnvIndices = None) -> list[bool]:
        return [False for _ in self._get_indices(indices)]

    def get_images(self) -> Sequence[Any]:
        return self.envs.render() or [None] * self.num_envs

    def close(self) -> None:
        self.envs.close()

    def _split(self, info: Info) -> list[Info]:
        """From arrays by key to a dictionary for each environment."""
        infos: list[Info] = [{} for _ in range(self.num_envs)]
        for key, values in info.items():
            if not key.startswith("_"):
                for own, value in zip(infos, values, strict=True):
                    own[key] = value
        return infos
