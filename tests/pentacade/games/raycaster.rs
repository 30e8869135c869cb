//! The raycaster plugin.
