//! The raycaster game.
