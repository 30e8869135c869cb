//! The formats that all games share, and reading and writing in general.

mod output;
mod pictures;
mod replays;
mod saves;
mod scripts;
mod tuning;
