//! The rules of blocks, its formats, its move generator and its bot.

mod bot;
mod classic;
mod formats;
mod handling;
mod locking;
mod modes;
mod movegen;
mod practice;
mod run;
mod scoring;
mod turning;
