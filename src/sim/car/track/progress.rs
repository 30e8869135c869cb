//! How far along the road each of its pixels is.

use bevy_math::IVec2;

use super::{
    grid::{Grid, SIDES, pixel_at},
    start_line,
    wave::{self, PIXEL, SOURCE, UNREACHED},
};
use crate::sim::car::{Pose, drawing::Spans};

pub(super) struct Progress {
    /// The bits of an `f32`, written over the distances that it was worked out from.
    shares: Grid<u32>,
    pub is_loop: bool,
    pub length: f32,
    pub line: Vec<IVec2>,
}

impl Progress {
    pub fn new(road: &Spans, road_width: f32, start: Pose) -> Self {
        match start_line::find(road, road_width, start) {
            Some(line) => Self::of_loop(road, line),
            None => Self::of_open_course(road, road_width, pixel_at(start.position)),
        }
    }

    #[inline]
    pub fn share(&self, pixel: IVec2) -> f32 {
        f32::from_bits(self.shares[pixel])
    }

    /// [`share`](Self::share), by a pixel's place in a [`Grid`].
    #[inline]
    pub fn share_in(&self, place: usize) -> f32 {
        f32::from_bits(self.shares.cells[place])
    }

    /// A pixel's share is its distance from the front of the line, over that and its distance to
    /// the back. So it is 0 along all of one side and 1 along the other, whichever edge a car hugs.
    fn of_loop(road: &Spans, line: Vec<IVec2>) -> Self {
        let distances_from = |side: i32| {
            let mut distances = wave::calm(road);
            line.iter().for_each(|&pixel| distances[pixel] = wave::BLOCKED);
            let beside =
                |pair: &[IVec2]| [0, 1].map(|it| pair[it] + (pair[1] - pair[0]).perp() * side);
            wave::spread(&mut distances, line.windows(2).flat_map(beside), |_, _| true);
            distances
        };
        let (mut shares, to_go) = (distances_from(-1), distances_from(1));
        let mut shortest = u64::from(u32::MAX);
        shares.update(road, |gone, place| {
            let (gone, to_go) = (u64::from(gone), u64::from(to_go.cells[place]));
            if gone > 0 {
                shortest = shortest.min(gone + to_go);
            }
            (gone as f32 / (gone + to_go).max(1) as f32).to_bits()
        });
        let length = (shortest as f32 / PIXEL as f32).min(road.area() as f32);
        Self { shares, is_loop: true, length, line }
    }

    /// Progress is how much nearer to the finish a pixel is than the start, so that dead ends and
    /// the road behind the start count backwards.
    fn of_open_course(road: &Spans, road_width: f32, start: IVec2) -> Self {
        let (mut gone, mut farthest) = (wave::calm(road), start);
        wave::spread(&mut gone, [start], |_, pixel| {
            farthest = pixel;
            true
        });
        let whole = gone[farthest];
        let finish =
            whole.saturating_sub((road_width * PIXEL as f32) as u32).max(whole.div_ceil(2));
        let is_short = |gone: u32| (SOURCE..finish).contains(&gone);
        let mut line = Vec::new();
        gone.visit(road, |pixel, place| {
            let is_just_beyond = (finish..finish + PIXEL).contains(&gone.cells[place]);
            if is_just_beyond && SIDES.iter().any(|&side| is_short(gone[pixel + side])) {
                line.push(pixel);
            }
        });

        // The same grid then takes the distances back from the line, and at last the shares.
        let mut shares = gone;
        shares.update(road, |gone, _| if is_short(gone) { UNREACHED } else { SOURCE });
        line.iter().for_each(|&pixel| shares[pixel] = UNREACHED);
        wave::spread(&mut shares, line.iter().copied(), |_, _| true);
        let length = (shares[start] - SOURCE).max(1) as f32;
        shares.update(road, |to_go, _| (1.0 - (to_go - SOURCE) as f32 / length).to_bits());
        Self { shares, is_loop: false, length: length / PIXEL as f32, line }
    }
}
