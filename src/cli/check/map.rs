//! Checks a raycaster map, and draws its grid with the leaks marked.

use std::{collections::HashMap, path::Path};

use bevy_math::{IRect, IVec2};

use super::Report;
use crate::{
    data::{Assets, Fault},
    sim::raycaster::{
        Map,
        cub::{Cub, Leak, Severity, leaks, verdict},
        xpm,
    },
};

/// The most of a grid that is drawn, in cells.
const WINDOW: IVec2 = IVec2::new(100, 50);

pub(super) fn check(file: &Path, strict: bool) -> Result<Report, Fault> {
    let map = Map::read(file)?;
    let (mut lines, mut faults, mut warnings) = (Vec::new(), 0, 0);
    for finding in map.check(&Assets::default()) {
        let is_fault = strict || finding.severity == Severity::Error;
        let (label, count) =
            if is_fault { ("error", &mut faults) } else { ("warning", &mut warnings) };
        *count += 1;
        let message = format!("{label}: {}", finding.message);
        lines.push(Fault { message, ..finding.in_file(file) }.to_string());
    }
    draw_leaks(&map.cub, &mut lines);

    let is_doubtful = faults == 0 && warnings > 0;
    let doubt = ", so an evaluator may refuse the map; --strict makes warnings faults";
    let doubt = if is_doubtful { doubt } else { "" };
    lines.push(format!("{}: {}{doubt}", file.display(), verdict(faults, warnings)));
    Ok(Report { lines, passes: faults == 0 })
}

pub(super) fn check_texture(file: &Path) -> Result<Report, Fault> {
    let (width, height) = xpm::read_texture(file)?.dimensions();
    Ok(Report::pass(file, format_args!("ok, a texture of {width} x {height} pixels")))
}

/// Draws the part of the grid round its worst leak, if it has any.
fn draw_leaks(cub: &Cub, lines: &mut Vec<String>) {
    let leaks = leaks(cub.grid());
    let Some(&(worst, _)) = leaks.iter().min_by_key(|leak| leak.1) else { return };
    let size = cub.grid().size();
    let min = (worst - WINDOW / 2).min(size - WINDOW).max(IVec2::ZERO);
    let window = IRect { min, max: size.min(min + WINDOW) };
    let leaks: HashMap<_, _> = leaks.into_iter().filter(|leak| window.contains(leak.0)).collect();
    lines.push(String::new());
    for y in window.min.y..window.max.y {
        let letter = |at| match leaks.get(&at) {
            Some(Leak::Open) => '*',
            Some(_) => '~',
            None => Some(cub.letter_at(at)).filter(|it| !it.is_control()).unwrap_or('?'),
        };
        let row: String = (window.min.x..window.max.x).map(|x| letter(IVec2::new(x, y))).collect();
        lines.push(format!("{:>5} | {}", cub.place_of(IVec2::new(0, y)).0, row.trim_end()));
    }
    lines.push("        * a leak that the player can reach    ~ a disputed one\n".into());
}
