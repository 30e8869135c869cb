"""Trains PPO on the car, then saves its curve and one drive. Needs `pip install ".[sb3]"`."""

import gymnasium
import torch
from stable_baselines3 import PPO
from stable_baselines3.common.logger import configure

from pentacade.sb3 import make_vec_env

CAR = "pentacade/Car-v0"

# For a network this small, more threads are slower.
torch.set_num_threads(1)
# Short episodes keep the standing start in practice.
envs = make_vec_env(CAR, num_envs=64, track="kidney", max_episode_steps=1200)
model = PPO(
    "MlpPolicy", envs, learning_rate=lambda left: 2e-3 * left, n_steps=128, batch_size=2048, seed=0
)
model.set_logger(configure("ppo-car", ["stdout", "csv"]))
model.learn(400_000)

env = gymnasium.make(CAR, track="kidney")
observation, info = env.reset(seed=0)
terminated = truncated = False
while not (terminated or truncated):
    action = model.predict(observation)[0]
    observation, _, terminated, truncated, info = env.step(action)
env.get_wrapper_attr("save_replay")("ppo-car/drive.replay")
print(f"{info}: watch it with `pentacade replay ppo-car/drive.replay`")
