"""Trains PPO on the car, then saves its curve and one drive. Needs `pip install ".[sb3]"`."""

import gymnasium
import torch
from stable_baselines3 import PPO
from stable_baselines3.common.logger import configure

from pentacade.sb3 import make_vec_env

CAR = "pentacade/Car-v0"

# For a network this small, more threads are slower.
torch.set_num_threads(1)
envs = make_vec_env(CAR, num_envs=128, track="kidney")
model = PPO("MlpPolicy", envs, n_steps=128, batch_size=2048, learning_rate=2e-3, seed=0)
model.set_logger(configure("ppo-car", ["stdout", "csv"]))
model.learn(2_000_000)

env = gymnasium.make(CAR, track="kidney")
observation, info = env.reset(seed=0)
terminated = truncated = False
while not (terminated or truncated):
    action = model.predict(observation, deterministic=True)[0]
    observation, _, terminated, truncated, info = env.step(action)
env.get_wrapper_attr("save_replay")("ppo-car/drive.replay")
print(f"{info}: watch it with `pentacade replay ppo-car/drive.replay`")
