//! Checks a raycaster map, and draws its grid with the leaks marked.

use std::{collections::HashMap, path::Path};

use bevy_math::{IRect, IVec2};

use super::say;
use crate::{
    data::{Assets, Fault},
    sim::raycaster::{
        Map,
        cub::{Cub, Leak, Severity, leaks, verdict},
    },
};

/// The most of a grid that is drawn, in cells.
const WINDOW: IVec2 = IVec2::new(100, 50);

pub fn check(file: &Path, strict: bool) -> Result<bool, Fault> {
    let map = Map::read(file)?;
    let (mut faults, mut warnings) = (0, 0);
    for finding in map.check(&Assets::default()) {
        let is_fault = strict || finding.severity == Severity::Error;
        let (label, count) =
            if is_fault { ("error", &mut faults) } else { ("warning", &mut warnings) };
        *count += 1;
        say(Fault { message: format!("{label}: {}", finding.message), ..finding.in_file(file) });
    }
    draw_leaks(&map.cub);

    let is_doubtful = faults == 0 && warnings > 0;
    let doubt = ", so an evaluator may refuse the map; --strict makes warnings faults";
    say(Fault::new(file, verdict(faults, warnings) + if is_doubtful { doubt } else { "" }));
    Ok(faults == 0)
}

/// Draws the part of the grid round its worst leak, if it has any.
fn draw_leaks(cub: &Cub) {
    let leaks = leaks(cub.grid());
    let Some(&(worst, _)) = leaks.iter().min_by_key(|leak| leak.1) else { return };
    let size = cub.grid().size();
    let min = (worst - WINDOW / 2).min(size - WINDOW).max(IVec2::ZERO);
    let window = IRect { min, max: size.min(min + WINDOW) };
    let leaks: HashMap<_, _> = leaks.into_iter().filter(|leak| window.contains(leak.0)).collect();
    say("");
    for y in window.min.y..window.max.y {
        let letter = |at| match leaks.get(&at) {
            Some(Leak::Open) => '*',
            Some(_) => '~',
            None => Some(cub.letter_at(at)).filter(|it| !it.is_control()).unwrap_or('?'),
        };
        let row: String = (window.min.x..window.max.x).map(|x| letter(IVec2::new(x, y))).collect();
        say(format_args!("{:>5} | {}", cub.place_of(IVec2::new(0, y)).0, row.trim_end()));
    }
    say("        * a leak that the player can reach    ~ a disputed one\n");
}
