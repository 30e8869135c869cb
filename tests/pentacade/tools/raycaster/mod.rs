//! The raycaster's formats, rays, pictures, rules and editor.

mod check;
mod editor;
mod format;
mod rays;
mod reference;
mod render;
mod rules;
mod xpm;

use std::{path::Path, sync::Arc};

use pentacade::{
    data::{Assets, Tuning as _},
    sim::raycaster::{Level, Map, Origin, Tuning, cub::Cub},
};

/// Red and green over blue and white.
const QUARTERS: &str = r##"/* XPM */
static char *t[] = {"2 2 4 1", "r c #FF0000", "g c #00FF00", "b c #0000FF", "w c #FFFFFF",
"rg", "bw"};
"##;
/// Seven lines, so a grid starts on line 8.
const KEYS: &str = "NO w.xpm\nSO w.xpm\nWE w.xpm\nEA w.xpm\nF 9,9,9\nC 9,9,9\n\n";

fn tuning() -> Tuning {
    Tuning::load(&Assets::BUILT_IN).unwrap()
}

fn parse(source: impl Into<Vec<u8>>) -> Map {
    let cub = Cub::parse(Path::new("m.cub"), source.into()).unwrap();
    Map { origin: Origin::Made("m.cub".into()), cub: Arc::new(cub) }
}

/// A map in our own dialect, from rows with `/` between them.
fn map(rows: &str) -> Map {
    parse(format!("PENTACADE 1\n{}", rows.replace('/', "\n")))
}

fn level(rows: &str) -> Level {
    Level::new(map(rows).cub.grid().clone())
}
