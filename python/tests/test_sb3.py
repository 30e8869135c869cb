"""The adapter does what Stable-Baselines3's own vector of single environments does."""

from functools import partial

import numpy as np
import pytest
from support import make, make_vec

vec_env = pytest.importorskip("stable_baselines3.common.vec_env")
sb3 = pytest.importorskip("pentacade.sb3")


@pytest.mark.parametrize("game", ["Car", "Flappy"])
def test_the_adapter_equals_a_dummy_vec_env(game: str) -> None:
    native = make_vec(game, 3, max_episode_steps=14)
    ours = sb3.Adapter(native)
    theirs = vec_env.DummyVecEnv([partial(make, game, max_episode_steps=14)] * 3)
    ours.seed(4)
    theirs.seed(4)
    assert np.array_equal(ours.reset(), theirs.reset())
    for _ in range(100):
        actions = native.action_space.sample()
        *arrays, infos = theirs.step(actions)
        for info, done in zip(infos, arrays[2], strict=True):
            if not done:
                del info["TimeLimit.truncated"]
        np.testing.assert_equal(ours.step(actions), (*arrays, infos))
        assert ours.reset_infos == theirs.reset_infos


def test_action_masks_follow_restarts() -> None:
    envs = sb3.make_vec_env("pentacade/BlocksPlacement-v0", 2)
    envs.reset()
    masks = np.stack(envs.env_method("action_masks"))
    _, _, dones, _ = envs.step(np.array([masks[0].argmax(), masks[1].argmin()]))
    assert list(dones) == [False, True]
    assert all(mask.any() for mask in envs.env_method("action_masks"))
