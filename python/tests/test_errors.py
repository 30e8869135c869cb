"""Bad input raises an exception that names it, and changes nothing."""

import copy
from pathlib import Path
from typing import Any

import gymnasium as gym
import numpy as np
import pytest
from support import inner, make, make_vec, straight_road


@pytest.mark.parametrize(
    ("game", "action", "words"),
    [
        ("Car", [0.0], r"shape \(2,\), not \(1,\)"),
        ("Car", [0, np.nan], "NaN"),
        ("Car", [1.5, 0], "1.5.* from -1 to 1"),
        ("Maze", [-np.inf, 0], "-inf"),
        ("Maze", "left", "'left'"),
        ("Flappy", 2, "action 2 .* from 0 to 1"),
        ("Flappy", np.nan, "nan"),
        ("Flappy", None, "None"),
        ("Blocks", -1, "action -1 "),
        ("Blocks", 0.5, "whole numbers .*0.5"),
        ("Blocks", [1, 2], r"shape \(\), not \(2,\)"),
        ("BlocksPlacement", 2**16, "65536 .* 1759"),
    ],
)
def test_a_bad_action_changes_nothing(game: str, action: Any, words: str) -> None:
    env = inner(make(game))
    env.reset(seed=0)
    untouched, good = copy.deepcopy(env), env.action_space.sample()
    with pytest.raises(ValueError, match=words):
        env.step(action)
    assert np.array_equal(env.step(good)[0], untouched.step(good)[0])


@pytest.mark.parametrize(
    ("game", "actions", "words"),
    [
        ("Car", np.zeros((2, 3)), r"shape \(3, 2\), not \(2, 3\)"),
        ("Car", [[1, 0], [1, 0], [np.nan, 0]], "NaN.* of environment 2"),
        ("Flappy", [1, 1], r"shape \(3,\), not \(2,\)"),
        ("Flappy", [1, -(2**63), 1], "of environment 1"),
        ("Blocks", [5, 5, 10], "10 of environment 2"),
    ],
)
def test_one_bad_action_holds_back_the_whole_batch(game: str, actions: Any, words: str) -> None:
    envs = make_vec(game, 3)
    envs.reset(seed=0)
    untouched, good = copy.deepcopy(envs), envs.action_space.sample()
    with pytest.raises(ValueError, match=words):
        envs.step(actions)
    assert np.array_equal(envs.step(good)[0], untouched.step(good)[0])


def test_actions_may_come_in_any_layout_or_fitting_type() -> None:
    def step(game: str, actions: Any) -> bytes:
        envs = make_vec(game, 2)
        envs.reset(seed=0)
        return envs.step(actions)[0].tobytes()

    sticks = np.array([[1, 0], [-1, 1]], np.float32)
    others = [sticks.tolist(), sticks.astype(">f8"), np.asfortranarray(sticks), sticks.astype(int)]
    assert {step("Car", it) for it in others} == {step("Car", sticks)}
    flaps = [(True, False), np.array([1, 0], np.uint8), np.array([0, 1])[::-1]]
    assert {step("Flappy", it) for it in flaps} == {step("Flappy", np.array([1, 0]))}


@pytest.mark.parametrize(
    ("game", "options", "error", "words"),
    [
        ("Car", {"track": "nowhere.png"}, FileNotFoundError, "nowhere.png"),
        ("Car", {"track": "medow"}, ValueError, "did you mean `meadow`"),
        ("Car", {"track": __file__}, ValueError, "test_errors.py: is not a readable picture"),
        ("Car", {"track": 7}, ValueError, "`track` must be"),
        ("Car", {"track": "random", "track_seeds": range(999)}, ValueError, "256"),
        ("Car", {"track": "random", "track_seeds": range(10**12)}, ValueError, "256"),
        ("Car", {"track_seeds": [3]}, ValueError, "needs `track="),
        ("Car", {"start": (1, 1, 0)}, ValueError, "start at 1,1 is in a wall"),
        ("Car", {"start": (1, np.nan, 0)}, ValueError, "start"),
        ("Car", {"trak": "meadow"}, TypeError, "did you mean `track`"),
        ("Flappy", {"mode": "pipe"}, ValueError, "did you mean `pipes`"),
        ("Flappy", {"tuning": {"gravty": 1}}, ValueError, "did you mean `gravity`"),
        ("Flappy", {"tuning": {"gravity": np.nan}}, ValueError, "`gravity` must be a number from"),
        ("Flappy", {"tuning": {"line": {"ring_opening": 16}}}, ValueError, "rises too far"),
        ("Flappy", {"tuning": "nowhere.toml"}, FileNotFoundError, "nowhere.toml"),
        ("Maze", {"size": (0, 84)}, ValueError, "`size` must be"),
        ("Maze", {"size": (8192, 8192), "num_envs": 99}, ValueError, "GiB"),
        ("Blocks", {"num_envs": 0}, ValueError, "`num_envs`"),
        ("Blocks", {"threads": -1}, ValueError, "`threads`"),
        ("Blocks", {"render_mode": "human"}, ValueError, "'human'"),
    ],
)
def test_a_bad_option_is_named(
    game: str, options: dict[str, Any], error: type[Exception], words: str
) -> None:
    with pytest.raises(error, match=words):
        make_vec(game, **{"num_envs": 2} | options)


def test_a_track_without_a_start_asks_for_one(tmp_path: Path) -> None:
    with pytest.raises(ValueError, match=r"road.pgm: has no start; give `start="):
        make("Car", track=straight_road(tmp_path / "road.pgm"))


def test_a_track_that_the_car_cannot_pass_is_refused(tmp_path: Path) -> None:
    road = straight_road(tmp_path / "road.pgm", narrowest=2)
    with pytest.raises(ValueError, match="road.pgm: the road is too narrow for the car"):
        make("Car", track=road, start=(50, 30, 0))


def test_a_batch_survives_calls_that_it_refuses(tmp_path: Path) -> None:
    envs = make_vec("Flappy", 2, record=True)
    with pytest.raises(gym.error.ResetNeeded):
        envs.step([0, 0])
    with pytest.raises(ValueError, match="seed"):
        envs.reset(seed=2**64 - 1)
    with pytest.raises(ValueError, match="seed"):
        envs.reset(seed=[1, 2, 3])
    with pytest.raises(ValueError, match="mode"):
        envs.reset(options={"mode": "pipes"})
    envs.reset(seed=0)
    with pytest.raises(IndexError, match="environment 2"):
        envs.save_replay(tmp_path / "run.replay", 2)
    with pytest.raises(OSError, match="cannot be written"):
        envs.save_replay(tmp_path)
    assert list(envs.step([0, 1])[1]) == [1, 1]
