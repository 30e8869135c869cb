"""Each environment's observation, reward, end and options, as the manual gives them."""

import pickle
from pathlib import Path

import numpy as np
import pytest
from support import Episode, driver, flapper, make, make_vec, stacker, straight_road, wanderer

import pentacade

LEFT, HARD_DROP, CLOCKWISE, HOLD = 1, 5, 6, 9
FALLING = 9


def test_the_car_sees_beams_and_earns_road_widths_to_the_finish(tmp_path: Path) -> None:
    env = make("Car", track=straight_road(tmp_path / "road.pgm"), start=(50, 25, 0))
    beams = np.array([15, 15 * 2**0.5, 300, 25 * 2**0.5, 25])
    assert env.reset()[0] == pytest.approx([*beams / 300, 0], abs=1e-4)

    episode = Episode(env, lambda *_: [1, 0])
    assert episode.terminated
    assert episode.info == {"laps": 1, "crashes": 0}
    # From x = 50 to one road width before the end, at 410.
    assert episode.reward == pytest.approx((370 - 50) / 40, rel=0.05)
    assert episode.observation[5] == 1

    backwards = Episode(env, lambda *_: [-1, 0])
    assert backwards.terminated and backwards.info["crashes"] == 1
    assert backwards.reward < -0.5


def test_laps_go_on_until_the_time_limit() -> None:
    episode = Episode(make("Car"), driver)
    assert (episode.steps, episode.terminated, episode.truncated) == (3600, False, True)
    assert episode.info["laps"] >= 2


def test_the_seed_picks_among_the_tracks() -> None:
    def view(seed: int, **options: object) -> list[float]:
        return list(make("Car", **options).reset(seed=seed)[0])

    assert view(3, track=["meadow", "serpent"]) == view(0, track="serpent") != view(0)
    random = [view(seed, track="random", track_seeds=[40, 41]) for seed in range(2)]
    assert random[0] != random[1] == view(0, track="random", track_seeds=[41])


def test_a_pickle_needs_no_track_file(tmp_path: Path) -> None:
    road = straight_road(tmp_path / "road.pgm")
    env = make("Car", track=road, start=(50, 25, 0))
    road.unlink()
    assert list(pickle.loads(pickle.dumps(env)).reset()[0]) == list(env.reset()[0])


def test_tuning_is_dotted_nested_or_a_file(tmp_path: Path) -> None:
    file = tmp_path / "tuning.toml"
    file.write_bytes(b"\xef\xbb\xbf[beams]\r\nangles = [-10, 10]\r\nrange = 50\r\n")
    dotted = {"beams.angles": np.array([-10, 10]), "beams.range": np.float32(50)}
    for tuning in dotted, {"beams": {"angles": (-10, 10), "range": 50}}, file:
        assert list(make("Car", tuning=tuning).reset()[0]) == [1, 1, 0]


@pytest.mark.parametrize(("mode", "least_score"), [("line", 1500), ("pipes", 100)])
def test_flappy_can_be_flown_by_its_features(mode: str, least_score: int) -> None:
    env = make("Flappy", mode=mode)
    episode = Episode(env, flapper)
    assert (episode.reward, episode.terminated) == (7200, False)
    assert episode.info["score"] >= least_score

    fall = Episode(env, lambda *_: 0)
    assert fall.terminated and fall.reward == fall.steps - 1


def test_blocks_shows_the_field_the_piece_the_hold_and_the_previews() -> None:
    env = make("Blocks")
    first, _ = env.reset(seed=1)
    kind, previews = first[220], list(first[226:])
    assert list(first[221:226]) == [0, 4, 19, 0, 1]
    assert len({kind, *previews}) == 6
    assert first[:220].reshape(22, 10)[19, 4] == FALLING
    assert np.count_nonzero(first[:220]) == 4

    assert env.step(LEFT)[0][222] == 3
    assert env.step(CLOCKWISE)[0][221] == 1
    held = env.step(HOLD)[0]
    assert (held[220], held[224], held[225]) == (previews[0], kind, 0)

    dropped, reward, *_ = env.step(HARD_DROP)
    assert list(dropped[:20][dropped[:20] > 0]) == [previews[0]] * 4
    assert reward == pytest.approx(19 * 2 / 100)
    assert Episode(env, lambda *_: HARD_DROP).terminated


def test_the_falling_piece_is_drawn_where_it_is_and_cut_off_at_the_top() -> None:
    shapes = {
        1: [(-1, 0), (1, 0), (2, 0)],
        2: [(1, 0), (0, 1), (1, 1)],
        3: [(-1, 0), (1, 0), (0, 1)],
        4: [(-1, 0), (1, 0), (1, 1)],
        5: [(-1, 0), (1, 0), (-1, 1)],
        6: [(-1, 0), (0, 1), (1, 1)],
        7: [(-1, 1), (0, 1), (1, 0)],
    }
    envs, cut_off = make_vec("Blocks", 64), 0
    envs.reset(seed=0)
    envs.action_space.seed(0)
    for _ in range(400):
        for observation in envs.step(envs.action_space.sample())[0]:
            kind, turns, x, y = observation[220:224].tolist()
            cells = [(0, 0), *shapes[kind]] if kind else []
            for _ in range(turns):
                cells = [(dy, -dx) for dx, dy in cells]
            places = sorted(10 * (y + dy) + x + dx for dx, dy in cells if y + dy < 22)
            assert np.flatnonzero(observation[:220] == FALLING).tolist() == places
            cut_off += len(places) < len(cells)
    assert cut_off > 0


@pytest.mark.parametrize("delay", [0, 0.05])
def test_each_new_piece_was_the_first_preview(delay: float) -> None:
    env = make("Blocks", tuning={"lock.entry_delay": delay})
    before, _ = env.reset(seed=2)
    for _ in range(6):
        after = env.step(HARD_DROP)[0]
        while after[220] == 0:
            after = env.step(0)[0]
        assert [after[220], *after[226:230]] == list(before[226:])
        before = after


def test_an_empty_field_has_the_known_placements() -> None:
    counts = dict(zip(range(1, 8), [17, 9, 34, 34, 34, 17, 17], strict=True))
    env = make("BlocksPlacement")
    for seed in range(20):
        observation, info = env.reset(seed=seed)
        own, held = info["action_mask"].reshape(pentacade.PLACEMENTS)
        assert (own.sum(), held.sum()) == (counts[observation[220]], counts[observation[226]])


@pytest.mark.parametrize("tuning", [{}, {"lock.entry_delay": 0.2, "previews": 0}])
def test_a_piece_locks_where_its_action_says(tuning: dict[str, float]) -> None:
    env = make("BlocksPlacement", tuning=tuning)
    observation, info = env.reset(seed=4)
    env.action_space.seed(4)
    for _ in range(6):
        action = env.action_space.sample(info["action_mask"])
        holds, _, row, column = np.unravel_index(action, pentacade.PLACEMENTS)
        kind = (observation[224] or observation[226]) if holds else observation[220]
        observation, _, terminated, _, info = env.step(action)
        assert observation[10 * row + column] == kind and not terminated


def test_lines_pay_and_a_masked_placement_ends_the_episode() -> None:
    env = make("BlocksPlacement")
    episode = Episode(env, stacker(0))
    assert episode.terminated and episode.reward >= episode.info["lines"] > 0

    before, info = env.reset(seed=0)
    after, reward, terminated, _, info = env.step(info["action_mask"].argmin())
    assert (reward, terminated, list(after)) == (0, True, list(before))
    assert not info["action_mask"].any()


def test_the_maze_pays_at_its_exit() -> None:
    episode = Episode(make("Maze", size=(8, 6), tuning={"maze.rooms": 2}), wanderer(0))
    assert (episode.terminated, episode.reward) == (True, 1)
    assert episode.observation.shape == (6, 8, 3)


def test_the_mazes_observation_is_its_picture() -> None:
    assert make("Maze").observation_space.shape == (84, 84, 3)
    env = make("Maze", size=(640, 360), render_mode="rgb_array")
    assert np.array_equal(env.reset(seed=2)[0], np.asarray(env.render()))
