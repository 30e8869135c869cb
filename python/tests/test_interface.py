"""What all five environments promise: Gymnasium's interface, batches and pickles."""

import copy
import multiprocessing
import pickle
import sys
import threading
import time
from typing import Any

import gymnasium as gym
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env, data_equivalence
from support import every_game, make, make_vec

# Enough for two threads to share, and no multiple of anything.
SHARED = {"Car": 601, "Flappy": 17_001, "Blocks": 2101, "BlocksPlacement": 301, "Maze": 11}


def assert_same(one: Any, other: Any) -> None:
    assert data_equivalence(one, other, exact=True)


def sample(envs: gym.vector.VectorEnv[Any, Any, Any], info: dict[str, Any]) -> Any:
    """Random actions, of which most are not masked."""
    actions = envs.action_space.sample()
    if "action_mask" not in info:
        return actions
    luck = envs.action_space.np_random.random(info["action_mask"].shape)
    return np.where(actions % 10 == 0, actions, (luck * info["action_mask"]).argmax(axis=1))


@every_game
def test_gymnasium_accepts_it_without_a_warning(game: str) -> None:
    check_env(make(game, render_mode="rgb_array").unwrapped)


@pytest.mark.parametrize(
    ("game", "options"),
    [
        ("Car", {}),
        ("Car", {"track": "random", "track_seeds": range(3), "tuning": {"car.acceleration": 200}}),
        ("Flappy", {}),
        ("Flappy", {"mode": "pipes"}),
        ("Blocks", {}),
        ("Blocks", {"mode": "dig"}),
        ("BlocksPlacement", {}),
        ("Maze", {"size": (21, 15)}),
    ],
)
def test_a_batch_equals_gymnasiums_own_vector_of_single_envs(
    game: str, options: dict[str, Any]
) -> None:
    native = make_vec(game, 5, max_episode_steps=70, **options)
    plain = gym.make_vec(f"pentacade/{game}-v0", 5, "sync", max_episode_steps=70, **options)
    first = native.reset(seed=7)
    assert_same(first, plain.reset(seed=7))
    native.action_space.seed(0)
    info, ends = first[1], 0
    for _ in range(300):
        actions = sample(native, info)
        observations, rewards, terminated, truncated, info = native.step(actions)
        ours = observations, rewards.astype(float), terminated, truncated, info
        assert_same(ours, plain.step(actions))
        assert observations in native.observation_space
        ends += (terminated | truncated).sum()
    assert ends >= 20


@every_game
def test_threads_change_nothing(game: str) -> None:
    alone, shared = (make_vec(game, SHARED[game], threads=it, max_episode_steps=9) for it in (1, 3))
    assert_same(first := alone.reset(seed=1), shared.reset(seed=1))
    info = first[1]
    for _ in range(25):
        actions = sample(alone, info)
        assert_same(step := alone.step(actions), shared.step(actions))
        info = step[4]


@every_game
def test_each_part_of_a_large_batch_equals_a_small_one(game: str) -> None:
    size = SHARED[game]
    large = make_vec(game, size, max_episode_steps=45)
    _, info = large.reset(seed=0)
    large.action_space.seed(0)
    parts = {first: make_vec(game, 3, max_episode_steps=45) for first in (size // 2, size - 3)}
    for first, small in parts.items():
        small.reset(seed=first)
    for _ in range(100):
        actions = sample(large, info)
        *arrays, info = large.step(actions)
        for first, small in parts.items():
            part = slice(first, first + 3)
            wanted = *(it[part] for it in arrays), {key: it[part] for key, it in info.items()}
            assert_same(small.step(actions[part]), wanted)


@every_game
def test_what_was_returned_is_never_overwritten(game: str) -> None:
    envs = make_vec(game, 3)
    returned: list[Any] = [envs.reset(seed=0)]
    copies = [copy.deepcopy(returned[0])]
    for _ in range(30):
        returned.append(envs.step(envs.action_space.sample()))
        copies.append(copy.deepcopy(returned[-1]))
    assert_same(returned, copies)


@every_game
def test_a_pickle_goes_on_as_the_original_does(game: str) -> None:
    envs = make_vec(game, 4, threads=2, max_episode_steps=40)
    _, info = envs.reset(seed=3)
    for _ in range(25):
        *_, info = envs.step(sample(envs, info))
    twin = pickle.loads(pickle.dumps(envs))
    for _ in range(60):
        actions = sample(envs, info)
        assert_same(step := envs.step(actions), twin.step(actions))
        info = step[4]


@every_game
def test_a_wrapped_env_can_be_copied_before_and_after_a_reset(game: str) -> None:
    env = make(game)
    assert_same(copy.deepcopy(env).reset(seed=2), env.reset(seed=2))
    action = env.action_space.sample()
    assert_same(copy.deepcopy(env).step(action), env.step(action))


def test_a_reset_takes_a_list_of_seeds_and_a_mask() -> None:
    envs, env = make_vec("Blocks", 3), make("Blocks")
    observations, _ = envs.reset(seed=[5, 9, 5])
    assert_same(list(observations), [env.reset(seed=seed)[0] for seed in (5, 9, 5)])
    before = envs.step([5, 5, 5])[0]
    after, _ = envs.reset(seed=20, options={"reset_mask": np.array([False, True, False])})
    assert_same(list(after), [before[0], env.reset(seed=21)[0], before[2]])


def test_episodes_differ_without_a_seed() -> None:
    env = make("Blocks")
    firsts = [make("Blocks").reset()[0] for _ in range(8)]
    later = [env.reset()[0] for _ in range(8)]
    for observations in firsts, later, list(make_vec("Blocks", 8).reset()[0]):
        assert len({it.tobytes() for it in observations}) > 5


def test_a_single_env_that_has_ended_stays_so() -> None:
    env = make("Flappy")
    env.reset(seed=0)
    while not (last := env.step(0))[2]:
        pass
    assert_same(env.step(1), (last[0], 0.0, True, False, last[4]))


@every_game
def test_the_picture_follows_the_game(game: str) -> None:
    envs = make_vec(game, 2, render_mode="rgb_array")
    _, info = envs.reset(seed=0)
    envs.action_space.seed(0)
    before = envs.render()
    for _ in range(9):
        *_, info = envs.step(sample(envs, info))
    after = envs.render()
    assert before and after and len(after) == 2
    assert (after[0].shape, after[0].dtype) == ((360, 640, 3), np.uint8)
    assert not np.array_equal(before, after)


def test_other_threads_run_during_a_step() -> None:
    envs = make_vec("Maze", 512)
    envs.reset(seed=0)
    actions, steps = envs.action_space.sample(), list[Any]()
    stepper = threading.Thread(target=lambda: steps.extend(envs.step(actions) for _ in range(20)))
    interval = sys.getswitchinterval()
    # Python itself now never takes the lock away from a thread.
    sys.setswitchinterval(1000)
    try:
        stepper.start()
        steps_when_back = len(steps)
        while stepper.is_alive():
            time.sleep(0.001)
    finally:
        sys.setswitchinterval(interval)
    assert steps_when_back < len(steps)


@pytest.mark.skipif(sys.platform != "linux", reason="needs fork")
@pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning")
def test_a_batch_with_threads_works_after_a_fork() -> None:
    envs = make_vec("Maze", 16, threads=2)
    envs.reset(seed=0)
    fork = multiprocessing.get_context("fork")
    child = fork.Process(target=envs.step, args=[envs.action_space.sample()], daemon=True)
    child.start()
    child.join(30)
    assert child.exitcode == 0
