//! The cells that a drag, a fill or a moved edge covers.

use bevy_math::{IRect, IVec2};

use crate::sim::raycaster::Grid;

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
pub(super) fn region(grid: &Grid, from: IVec2) -> impl Iterator<Item = IVec2> + use<> {
    let kind = grid.get(from);
    let mut taken = vec![false; grid.size().element_product() as usize];
    let (mut seeds, mut stretches) = (vec![from], Vec::new());
    while let Some(IVec2 { x, y }) = seeds.pop() {
        let free_index = |taken: &[bool], x, y| {
            let at = IVec2::new(x, y);
            grid.index(at).filter(|&index| !taken[index] && grid.get(at) == kind)
        };
        let Some(index) = free_index(&taken, x, y) else { continue };
        let reach =
            |way| (1..).take_while(|it| free_index(&taken, x + way * it, y).is_some()).count();
        let (west, east) = (reach(-1), reach(1));
        taken[index - west..=index + east].fill(true);
        let stretch = x - west as i32..x + east as i32 + 1;
        for y in [y - 1, y + 1] {
            // One seed for each stretch that lies beside this one.
            let mut was_free = false;
            for x in stretch.clone() {
                let is_free = free_index(&taken, x, y).is_some();
                if is_free && !was_free {
                    seeds.push(IVec2::new(x, y));
                }
                was_free = is_free;
            }
        }
        stretches.push((stretch, y));
    }
    stretches.into_iter().flat_map(|(stretch, y)| stretch.map(move |x| IVec2::new(x, y)))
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
