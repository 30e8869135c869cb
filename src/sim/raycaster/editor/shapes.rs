//! The cells that a drag, a fill or a moved edge covers.

use bevy_math::{IRect, IVec2};

use crate::sim::raycaster::{Grid, streak::Streak};

/// The cells from one to another, both included, each touching the last (Bresenham's line).
pub fn line(from: IVec2, to: IVec2) -> impl Iterator<Item = IVec2> {
    let (span, step) = ((to - from).abs(), (to - from).signum());
    let (mut at, mut error) = (from, span.x - span.y);
    (0..=span.max_element()).map(move |_| {
        let (cell, doubled) = (at, 2 * error);
        if doubled >= -span.y {
            (error, at.x) = (error - span.y, at.x + step.x);
        }
        if doubled <= span.x {
            (error, at.y) = (error + span.x, at.y + step.y);
        }
        cell
    })
}

/// The cell and all of its kind that are joined to it, side to side (a scanline fill).
pub(super) fn region(grid: &Grid, from: IVec2) -> Vec<Streak> {
    let (cell, width) = (grid.get(from), grid.size().x as usize);
    let mut is_free = Vec::from_iter(grid.cells().iter().map(|&it| it == cell));
    let (mut seeds, mut streaks) = (Vec::from_iter(grid.index(from)), Vec::new());
    while let Some(seed) = seeds.pop() {
        let (x, y) = (seed % width, seed / width);
        let row = &mut is_free[y * width..][..width];
        if !row[x] {
            continue;
        }
        let west = row[..x].iter().rposition(|is_free| !is_free).map_or(0, |edge| edge + 1);
        let east = row[x..].iter().position(|is_free| !is_free).map_or(width, |edge| x + edge);
        row[west..east].fill(false);
        let start = IVec2::new(west as i32, y as i32);
        streaks.push(Streak { start, length: (east - west) as i32, cell });
        for mut next in [-IVec2::Y, IVec2::Y].into_iter().filter_map(|it| grid.index(start + it)) {
            // One seed for each stretch that lies beside this one.
            for alike in is_free[next..][..east - west].chunk_by(PartialEq::eq) {
                seeds.extend(alike[0].then_some(next));
                next += alike.len();
            }
        }
    }
    streaks
}

/// The cells of `area` that `hole` leaves out.
pub(super) fn outside(area: IRect, hole: IRect) -> impl Iterator<Item = IVec2> {
    (area.min.y..area.max.y).flat_map(move |y| {
        let is_beside = (hole.min.y..hole.max.y).contains(&y);
        let (gap, resume) =
            if is_beside { (hole.min.x, hole.max.x) } else { (area.max.x, area.max.x) };
        let columns = (area.min.x..gap.min(area.max.x)).chain(resume.max(area.min.x)..area.max.x);
        columns.map(move |x| IVec2::new(x, y))
    })
}
