"""A saved episode plays in the game itself, to the same result."""

import json
import os
import pickle
import subprocess
from pathlib import Path
from typing import Any

import numpy as np
import pytest
from support import (
    Episode,
    Player,
    driver,
    flapper,
    inner,
    make,
    make_vec,
    stacker,
    straight_road,
    wanderer,
)

from pentacade.envs import Array

GAME = Path(os.environ.get("PENTACADE", ""))
needs_game = pytest.mark.skipif(not GAME.is_file(), reason="set PENTACADE to the game's program")


def play_both(
    folder: Path, game: str, player: Player, seed: int = 5, **options: Any
) -> tuple[Episode, Any]:
    """An episode, and the summary that the game gives of its replay."""
    env, file = make(game, **options), folder / "episode.replay"
    episode = Episode(env, player, seed)
    inner(env).save_replay(file)
    done = subprocess.run([GAME, "replay", file, "--headless"], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    summary = json.loads(done.stdout)
    assert (summary["seed"], summary["over"]) == (seed, episode.terminated)
    return episode, summary


def board(observation: Array) -> list[str]:
    """The locked cells, as the summary spells them."""
    rows = ["".join(".IOTLJSZ#."[it] for it in row) for row in observation[:220].reshape(22, 10)]
    while rows and rows[-1] == "." * 10:
        rows.pop()
    return rows[::-1]


@needs_game
@pytest.mark.parametrize("mode", ["line", "pipes"])
def test_flappy(tmp_path: Path, mode: str) -> None:
    def tiring(observation: Array, info: dict[str, Any]) -> int:
        return observation[5] < 0.2 and flapper(observation, info)

    episode, summary = play_both(tmp_path, "Flappy", tiring, mode=mode, tuning={"gravity": 850})
    assert episode.terminated and episode.steps > 1000
    assert (summary["ticks"], summary["score"]) == (episode.steps, episode.info["score"])
    assert summary["y"] == pytest.approx(episode.observation[0] * 180)


@needs_game
@pytest.mark.parametrize("mode", ["marathon", "classic", "dig", "versus"])
def test_blocks(tmp_path: Path, mode: str) -> None:
    keys = np.random.default_rng(0)
    episode, summary = play_both(tmp_path, "Blocks", lambda *_: keys.integers(10), mode=mode)
    assert (summary["ticks"], summary["score"]) == (episode.steps, round(episode.reward * 100))
    assert summary["board"][-20:] == board(episode.observation)[-20:]


@needs_game
@pytest.mark.parametrize("seed", range(6))
def test_placements_become_keys(tmp_path: Path, seed: int) -> None:
    tuning = {"lock.clear_delay": seed % 2 / 4, "gravity.lines_per_level": 1}
    episode, summary = play_both(tmp_path, "BlocksPlacement", stacker(seed), seed, tuning=tuning)
    assert (summary["pieces"], summary["lines"]) == (episode.steps, episode.info["lines"])
    assert summary["score"] == round(episode.reward * 100)
    assert summary["board"][-20:] == board(episode.observation)[-20:]


@needs_game
def test_car(tmp_path: Path) -> None:
    road = {"track": straight_road(tmp_path / "road.pgm"), "start": (50, 25, 0)}
    drives: list[tuple[Player, dict[str, Any]]] = [
        (driver, {"max_episode_steps": 2000}),
        (lambda *_: [1, 0.3], {"track": "random", "track_seeds": [8]}),
        (driver, road),
    ]
    for player, options in drives:
        episode, summary = play_both(tmp_path, "Car", player, **options)
        assert summary["ticks"] == episode.steps
        assert {key: summary[key] for key in episode.info} == episode.info
        assert summary["beams"] == pytest.approx(episode.observation[:5] * 300)


@needs_game
def test_maze(tmp_path: Path) -> None:
    episode, summary = play_both(tmp_path, "Maze", wanderer(1), tuning={"maze.rooms": 2})
    assert summary["won"] and summary["ticks"] == episode.steps


def test_a_batch_and_a_pickle_save_what_a_single_env_does(tmp_path: Path) -> None:
    envs, env = make_vec("Flappy", 3, record=True), inner(make("Flappy"))
    envs.reset(seed=10)
    env.reset(seed=12)
    ended = False
    for tick in range(100):
        envs.step([0, 0, tick % 7 == 0])
        ended = not env.reset() if ended else env.step(tick % 7 == 0)[2]
    envs.save_replay(tmp_path / "batch", 2)
    pickle.loads(pickle.dumps(env)).save_replay(tmp_path / "single")
    assert (tmp_path / "batch").read_bytes() == (tmp_path / "single").read_bytes()

    unrecorded = make_vec("Flappy", 3)
    unrecorded.reset()
    with pytest.raises(ValueError, match="record=True"):
        unrecorded.save_replay(tmp_path / "batch")
