//! A map being edited: strokes, fill, resizing, undo and redo, and saving.

use std::sync::Arc;

use bevy_math::{IVec2, Vec2};

use super::{Cell, Grid, Map, SIDE_LIMIT, cells_in, level::overlaps, rules::Edit};
use crate::data::{Assets, Fault, files};

/// The size of a new map, which is the tutorial's.
const NEW_SIZE: IVec2 = IVec2::new(20, 15);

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

/// A walled room with nothing in it.
pub fn blank() -> Map {
    new_map(|at| at.min_element() == 0 || at.cmpeq(NEW_SIZE - 1).any())
}

/// The tutorial's map: every other cell is a wall, and there is none round the outside.
pub fn checkerboard() -> Map {
    new_map(|at| at.element_sum() % 2 == 0)
}

fn new_map(is_wall: impl Fn(IVec2) -> bool) -> Map {
    let mut grid = Grid::from_fn(NEW_SIZE, |at| if is_wall(at) { Cell::Wall } else { Cell::Floor });
    grid.set(NEW_SIZE / 2, Cell::StartNorth);
    Map::made("new-map.cub", &grid)
}

/// Where the player stands, and so where no wall may be put.
#[derive(Clone, Copy)]
pub struct Body {
    pub position: Vec2,
    pub radius: f32,
}

/// What to do to a grid to take back one action, or to do it again.
#[derive(Clone, Debug)]
struct Step {
    size: IVec2,
    /// To be set from the last to the first.
    cells: Vec<(IVec2, Cell)>,
}

/// Every change comes back as [`Edit`]s, which keep the running level in step with the draft.
#[derive(Clone, Debug)]
pub struct Draft {
    /// The map as it was read or last saved.
    saved: Map,
    grid: Arc<Grid>,
    undo: Vec<Step>,
    redo: Vec<Step>,
    /// Whether painting adds to the last step rather than starting another.
    is_mid_stroke: bool,
}

impl Draft {
    pub fn new(map: Map) -> Self {
        let grid = map.cub.grid().clone();
        Self { saved: map, grid, undo: Vec::new(), redo: Vec::new(), is_mid_stroke: false }
    }

    /// A copy that costs nothing, to hand to another thread.
    pub fn without_history(&self) -> Self {
        Self { grid: self.grid.clone(), ..Self::new(self.saved.clone()) }
    }

    pub fn saved(&self) -> &Map {
        &self.saved
    }

    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    /// Whether there is anything to undo, and anything to redo.
    pub fn has_history(&self) -> (bool, bool) {
        (!self.undo.is_empty(), !self.redo.is_empty())
    }

    pub fn is_changed(&self) -> bool {
        self.grid.hash() != self.saved.cub.grid().hash()
    }

    /// Takes up another program's version of the file, and keeps the grid as it is drawn here.
    pub fn rebase(&mut self, map: Map) {
        self.saved = map;
    }

    /// The map as saving would write it.
    pub fn map(&self) -> Result<Map, Fault> {
        if !self.is_changed() {
            return Ok(self.saved.clone());
        }
        let cub = self.saved.cub.rewritten(self.saved.path(), &self.grid)?;
        Ok(Map { origin: self.saved.origin.clone(), cub: Arc::new(cub) })
    }

    /// Writes the map to its [`destination`](Map::destination), whole or not at all.
    pub fn save(&mut self, assets: &Assets) -> Result<Vec<Edit>, Fault> {
        let (path, origin) = self.saved.destination(assets);
        let map = Map { origin, ..self.map()? };
        files::write(&path, map.cub.source())?;
        // A file cannot hold void beyond its last wall, so the grid may come back smaller.
        let saved = map.cub.grid().clone();
        self.saved = map;
        if saved.hash() == self.grid.hash() {
            return Ok(Vec::new());
        }
        let cells = cells_in(saved.area()).map(|at| (at, saved.get(at)));
        let cells = cells.filter(|&(at, cell)| self.grid.get(at) != cell).collect();
        Ok(self.perform(Step { size: saved.size(), cells }))
    }

    /// Paints those of the cells that are in the grid. Until [`lift`](Self::lift), it is one step.
    pub fn paint(
        &mut self,
        cells: impl IntoIterator<Item = IVec2>,
        kind: Cell,
        player: Body,
    ) -> Vec<Edit> {
        let is_on_player = |at| kind.is_obstacle() && overlaps(player.position, player.radius, at);
        let changes = |&at: &IVec2| self.grid.contains(at) && self.grid.get(at) != kind;
        let cells = cells.into_iter().filter(changes).filter(|&at| !is_on_player(at));
        let mut cells: Vec<_> = cells.map(|at| (at, kind)).collect();
        if let (Some(&last), Some(_)) = (cells.last(), kind.start()) {
            // A map has one start, so painting it moves it.
            let old = self.grid.find(|cell| cell.start().is_some()).filter(|old| old.0 != last.0);
            cells = old.map(|(at, _)| (at, Cell::Floor)).chain([last]).collect();
        }
        if cells.is_empty() {
            return Vec::new();
        }
        let (mut back, edits) = self.apply(Step { size: self.grid.size(), cells });
        self.redo.clear();
        match self.undo.last_mut().filter(|_| self.is_mid_stroke) {
            Some(stroke) => stroke.cells.append(&mut back.cells),
            None => self.undo.push(back),
        }
        self.is_mid_stroke = true;
        edits
    }

    /// Ends the stroke.
    pub fn lift(&mut self) {
        self.is_mid_stroke = false;
    }

    /// Paints the cell and all of its kind that are joined to it, side to side.
    pub fn fill(&mut self, from: IVec2, kind: Cell, player: Body) -> Vec<Edit> {
        let region = self.grid.flood([from], |at| self.grid.get(at) == self.grid.get(from));
        let cells = cells_in(self.grid.area()).zip(region).filter(|it| it.1).map(|it| it.0);
        self.paint(cells, kind, player)
    }

    /// Moves the east and south edges. New cells are walls, so that no leak appears.
    pub fn resize(&mut self, size: IVec2) -> Vec<Edit> {
        let size = size.clamp(IVec2::ONE, IVec2::splat(SIDE_LIMIT));
        if size == self.grid.size() {
            return Vec::new();
        }
        let added = outside(size, self.grid.size()).map(|at| (at, Cell::Wall));
        self.perform(Step { size, cells: added.collect() })
    }

    pub fn undo(&mut self) -> Vec<Edit> {
        self.lift();
        let Some(step) = self.undo.pop() else { return Vec::new() };
        let (back, edits) = self.apply(step);
        self.redo.push(back);
        edits
    }

    pub fn redo(&mut self) -> Vec<Edit> {
        self.lift();
        let Some(step) = self.redo.pop() else { return Vec::new() };
        let (back, edits) = self.apply(step);
        self.undo.push(back);
        edits
    }

    /// Applies a step as an action of its own.
    fn perform(&mut self, step: Step) -> Vec<Edit> {
        self.redo = vec![step];
        self.redo()
    }

    /// Applies a step, and returns the one that takes it back.
    fn apply(&mut self, Step { size, mut cells }: Step) -> (Step, Vec<Edit>) {
        let cut_off = outside(self.grid.size(), size).map(|at| (at, self.grid.get(at)));
        let mut back = Step { size: self.grid.size(), cells: cut_off.collect() };
        let mut edits = Vec::new();
        if size != back.size {
            self.grid = Arc::new(self.grid.resized(size));
            edits.push(Edit::Resize(size));
        }
        cells.reverse();
        let grid = Arc::make_mut(&mut self.grid);
        for &(at, cell) in &cells {
            back.cells.push((at, grid.get(at)));
            grid.set(at, cell);
        }
        edits.push(Edit::Paint(cells));
        (back, edits)
    }
}

/// The cells that a grid of `size` has and one of `other` lacks.
fn outside(size: IVec2, other: IVec2) -> impl Iterator<Item = IVec2> {
    let first = move |y| if y < other.y { other.x } else { 0 };
    (0..size.y).flat_map(move |y| (first(y)..size.x).map(move |x| IVec2::new(x, y)))
}
