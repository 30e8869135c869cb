//! The rules of car.
