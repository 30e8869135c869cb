//! The shell, the command line and a real window.

mod command_line;
mod menus;
mod panel;
mod settings;
#[cfg(target_os = "linux")]
mod window;
