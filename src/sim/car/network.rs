//! A driver's neural network: beams and speed in, one hidden layer, throttle and steering out.

use rand::RngExt;
use serde::{Deserialize, Serialize};

use super::{Action, Chassis, Intent};
use crate::sim::PlayRng;

const HIDDEN: usize = 8;
/// A beam of this many car lengths is an input of zero: nearer is negative, farther positive.
const MIDDLE_DISTANCE: f32 = 3.0;
/// The largest weight, which keeps every sum finite.
const WEIGHT_LIMIT: f32 = 1000.0;

/// One number for each hidden neuron.
type Layer = [f32; HIDDEN];

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Network {
    /// The weights from each beam, left to right, and then from the speed.
    pub inputs: Vec<Layer>,
    hidden_biases: Layer,
    /// The weights to the throttle and to the steering.
    pub outputs: [Layer; 2],
    output_biases: [f32; 2],
}

/// What the neurons past the inputs are doing, each from -1 to 1.
pub struct Activity {
    pub hidden: Layer,
    /// Throttle and steering.
    pub outputs: [f32; 2],
}

impl Network {
    /// A network that has learnt nothing, but tends to drive off rather than stand.
    pub fn random(beams: usize, rng: &mut PlayRng) -> Self {
        let blank = Self {
            inputs: vec![[0.0; HIDDEN]; beams + 1],
            hidden_biases: [0.0; HIDDEN],
            outputs: [[0.0; HIDDEN]; 2],
            output_biases: [0.7, 0.0],
        };
        blank.mutated(0.4, rng)
    }

    /// A copy with each weight moved at random, by about `size`.
    pub fn mutated(&self, size: f32, rng: &mut PlayRng) -> Self {
        let mut child = self.clone();
        for weight in child.weights() {
            let bell: f32 = (0..3).map(|_| rng.random_range(-1.0..1.0)).sum();
            *weight = (*weight + size * bell).clamp(-WEIGHT_LIMIT, WEIGHT_LIMIT);
        }
        child
    }

    /// Whether it can drive a car with that many beams.
    pub fn suits(&self, beams: usize) -> bool {
        self.inputs.len() == beams + 1 && self.clone().weights().all(|it| it.abs() <= WEIGHT_LIMIT)
    }

    /// The inputs, each from -1 to 1 whatever the picture's scale.
    #[inline]
    pub fn senses(beams: &[f32], speed: f32, chassis: &Chassis) -> impl Iterator<Item = f32> {
        let middle = MIDDLE_DISTANCE * chassis.size.x;
        let beams = beams.iter().map(move |length| (length - middle) / (length + middle));
        beams.chain([speed / chassis.top_speed])
    }

    #[inline]
    pub fn think(&self, senses: impl Iterator<Item = f32>) -> Activity {
        let mut weights = self.inputs.iter();
        let sums = senses.fold(self.hidden_biases, |sums, sense| match weights.next() {
            Some(weights) => std::array::from_fn(|neuron| sums[neuron] + weights[neuron] * sense),
            None => sums,
        });
        let hidden = sums.map(|sum| sum / (1.0 + sum.abs()));
        let output = |index: usize| {
            let sum: f32 = self.outputs[index].iter().zip(hidden).map(|(a, b)| a * b).sum();
            (sum + self.output_biases[index]).clamp(-1.0, 1.0)
        };
        Activity { hidden, outputs: [output(0), output(1)] }
    }

    #[inline]
    pub fn drive(&self, beams: &[f32], speed: f32, chassis: &Chassis) -> Intent {
        let [throttle, steer] = self.think(Self::senses(beams, speed, chassis)).outputs;
        Intent::default().with_axis(Action::Throttle, throttle).with_axis(Action::Steer, steer)
    }

    fn weights(&mut self) -> impl Iterator<Item = &mut f32> {
        let layers = self.inputs.iter_mut().chain([&mut self.hidden_biases]);
        layers.chain(&mut self.outputs).flatten().chain(&mut self.output_biases)
    }
}
