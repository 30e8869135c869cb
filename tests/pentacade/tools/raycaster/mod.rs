//! The rules of raycaster.
