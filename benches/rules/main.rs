//! `cargo bench --no-default-features`: each feature on a small and a large input.

mod blocks;
mod car;
mod flappy;
mod raycaster;

fn main() {
    divan::main();
}
