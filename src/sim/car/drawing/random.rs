//! Random circuits: the outline of a random polyomino, shaken and rounded.
//!
//! Such an outline never meets itself, and has straights, sweeps and hairpins.

use bevy_math::{FloatExt, IVec2, Vec2};
use rand::{RngExt, SeedableRng, seq::IndexedRandom};

use super::{Layout, Spans, WallRule};
use crate::sim::{
    PlayRng,
    car::{Pose, Start},
};

/// The cells that the polyomino may take.
const BOARD: IVec2 = IVec2::new(5, 4);
/// A cell's side, in road widths.
const CELL: f32 = 2.7;
/// How far a corner strays along each axis, in cells.
const SHAKE: f32 = 0.21;
/// A cell's neighbours, in order round it.
const RING: [[i32; 2]; 8] = [[1, 0], [1, 1], [0, 1], [-1, 1], [-1, 0], [-1, -1], [0, -1], [1, -1]];

/// A point of the centre line, and the road's half width there.
type Knot = (Vec2, f32);

pub(super) fn layout(seed: u64) -> Layout {
    let rng = &mut PlayRng::seed_from_u64(seed);
    let width: f32 = rng.random_range(32.0..128.0);
    let mut corners = outline(&polyomino(rng));
    if rng.random() {
        corners.reverse();
    }
    // The start is early on the longest straight.
    let side = |index: usize| corners[(index + 1) % corners.len()] - corners[index % corners.len()];
    let straight = |&index: &usize| (index..).take_while(|&it| side(it) == side(index)).count();
    let first = (0..corners.len()).max_by_key(straight).unwrap_or_default();
    corners.rotate_left(first);

    let mut knots: Vec<Knot> = Vec::new();
    for (index, (from, to)) in corners.iter().zip(corners.iter().cycle().skip(1)).enumerate() {
        // More knots to a side make its corners sharper, and put kinks in it.
        let count =
            if index < 2 { 1 } else { [1, 1, 1, 2, 2, 3][rng.random_range(0..6_u32) as usize] };
        let side = (to - from).as_vec2();
        for knot in 0..count {
            let [across, along] = [(); 2].map(|()| rng.random_range(-SHAKE..SHAKE));
            let (across, along) = if knot == 0 {
                (across, along)
            } else {
                (across / 2.0, knot as f32 / count as f32)
            };
            let centre = from.as_vec2() + side * along + side.perp() * across;
            knots.push(((centre + 0.6) * CELL * width, width / 2.0 * rng.random_range(0.8..1.15)));
        }
    }
    let (from, to) = (knots[0].0, knots[1].0);
    let start = Pose { position: from.midpoint(to), direction: (to - from).normalize() };
    let centre_line = (0..6).fold(knots, |knots, _| cut_corners(&knots));
    Layout {
        free: stroke(&centre_line, ((BOARD.as_vec2() + 1.2) * CELL * width).as_ivec2()),
        rule: WallRule::White,
        start: Some(Start { position: start.position, heading: Some(start.heading()) }),
        car_length: None,
    }
}

/// Cells joined into one shape with no hole, none of which touch by a corner alone.
fn polyomino(rng: &mut PlayRng) -> Vec<IVec2> {
    let board = (0..BOARD.y).flat_map(|y| (0..BOARD.x).map(move |x| IVec2::new(x, y)));
    let mut cells = vec![BOARD / 2];
    for _ in 0..rng.random_range(7..14) {
        let ring = |cell: IVec2| RING.map(|step| cells.contains(&(cell + IVec2::from(step))));
        let fits = |cell: &IVec2| {
            let ring = ring(*cell);
            let changes = (0..8).filter(|&it| ring[it] != ring[(it + 1) % 8]).count();
            !cells.contains(cell) && changes == 2 && ring.iter().step_by(2).any(|&it| it)
        };
        // Lonely cells make arms, and arms make corners.
        let loneliness = |cell: &IVec2| 1 << ring(*cell).iter().filter(|&&it| !it).count();
        let choices: Vec<IVec2> = board.clone().filter(fits).collect();
        let choice = choices.choose_weighted(rng, |cell| -> u32 { loneliness(cell) });
        cells.extend(choice.ok());
    }
    cells
}

/// The corners of the cells along the shape's edge, clockwise.
fn outline(cells: &[IVec2]) -> Vec<IVec2> {
    // The cell to the right of the edge that leaves a corner in some direction.
    let is_filled = |corner: IVec2, direction: IVec2| {
        cells.contains(&(corner + (direction + direction.perp() - 1) / 2))
    };
    let next = |corner: IVec2| {
        let is_edge = |&it: &IVec2| is_filled(corner, it) && !is_filled(corner, -it.perp());
        [IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y]
            .into_iter()
            .find(is_edge)
            .map(|it| corner + it)
    };
    let first = cells.iter().copied().min_by_key(|cell| (cell.y, cell.x));
    std::iter::successors(first, |&corner| next(corner).filter(|&it| Some(it) != first)).collect()
}

/// One round of Chaikin's algorithm.
fn cut_corners(knots: &[Knot]) -> Vec<Knot> {
    let sides = knots.iter().zip(knots.iter().cycle().skip(1));
    let cuts = |(a, b): (&Knot, &Knot)| [0.25, 0.75].map(|t| (a.0.lerp(b.0, t), a.1.lerp(b.1, t)));
    sides.flat_map(cuts).collect()
}

/// The pixels under a disc at each knot.
fn stroke(knots: &[Knot], size: IVec2) -> Spans {
    let mut road = vec![false; size.element_product() as usize];
    for &(centre, radius) in knots {
        for y in (centre.y - radius).ceil() as usize..=(centre.y + radius) as usize {
            let height = y as f32 - centre.y;
            let reach = (radius * radius - height * height).max(0.0).sqrt();
            let row = &mut road[y * size.x as usize..];
            row[(centre.x - reach) as usize..(centre.x + reach) as usize].fill(true);
        }
    }
    Spans::of(size.x as usize, &road, |is_road| is_road)
}
