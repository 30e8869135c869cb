//! The grid as it is drawn, its history, and the file that it would be saved as.

use std::{
    ops::Range,
    sync::{Arc, OnceLock},
};

use bevy_math::{IRect, IVec2, Vec2};

use super::{
    shapes::{outside, region},
    spelling::Spelling,
    step::Step,
};
use crate::{
    data::{Assets, Fault, files},
    sim::raycaster::{
        Cell, Compass, Grid, Map, SIDE_LIMIT, cell_at, cells_in,
        cub::{Cub, Finding, Severity},
        level::overlaps,
        rules::Edit,
        streak::Streak,
    },
};

/// A change to more cells would hold up a tick and swell the replay, so the level waits for the map.
const MOST_CELLS_IN_AN_EDIT: usize = 512 * 512;

/// Where the player stands, and so where no wall may be put.
#[derive(Clone, Copy)]
pub struct Body {
    pub position: Vec2,
    pub radius: f32,
}

impl Body {
    /// The cells of a row that it reaches into.
    fn columns_in(self, y: i32) -> Range<i32> {
        let [west, east] = [-self.radius, self.radius].map(|it| cell_at(self.position + it).x);
        let is_under = |&x: &i32| overlaps(self.position, self.radius, IVec2::new(x, y));
        let mut under = (west..=east).filter(is_under);
        under.next().map_or(0..0, |first| first..under.next_back().unwrap_or(first) + 1)
    }
}

/// A draft between two changes. Its file is written out once, by whichever thread first needs it.
#[derive(Clone, Debug, Default)]
pub struct Revision(Arc<OnceLock<Result<Map, Fault>>>);

impl PartialEq for Revision {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

/// Every change comes back as [`Edit`]s, which keep the running level in step with the draft:
/// at once, or after a very large one from [`catch_up`](Self::catch_up).
#[derive(Clone, Debug)]
pub struct Draft {
    /// The map as it was read or last saved, and where its top left cell is in the grid now.
    saved: Map,
    saved_corner: IVec2,
    grid: Arc<Grid>,
    spelling: Spelling,
    revision: Revision,
    undo: Vec<Step>,
    redo: Vec<Step>,
    /// Whether painting adds to the last step rather than starting another.
    is_mid_stroke: bool,
    is_ahead_of_level: bool,
    /// How far the cells have moved since the level last heard.
    untold_shift: IVec2,
}

impl Draft {
    /// A draft with no changes.
    pub fn new(map: Map) -> Self {
        let mut spelling = Spelling::default();
        spelling.learn(&map.cub, IVec2::ZERO);
        Self {
            grid: map.cub.grid().clone(),
            saved: map,
            saved_corner: IVec2::ZERO,
            spelling,
            revision: Revision::default(),
            undo: Vec::new(),
            redo: Vec::new(),
            is_mid_stroke: false,
            is_ahead_of_level: false,
            untold_shift: IVec2::ZERO,
        }
    }

    /// A copy that costs nothing, to hand to another thread.
    pub fn without_history(&self) -> Self {
        Self {
            saved: self.saved.clone(),
            grid: self.grid.clone(),
            spelling: self.spelling.clone(),
            revision: self.revision.clone(),
            undo: Vec::new(),
            redo: Vec::new(),
            ..*self
        }
    }

    /// The map as it was read or last saved.
    pub fn saved(&self) -> &Map {
        &self.saved
    }

    /// As it is drawn now.
    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    /// It differs after every change.
    pub fn revision(&self) -> &Revision {
        &self.revision
    }

    pub fn can_undo(&self) -> bool {
        !self.undo.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.redo.is_empty()
    }

    /// Whether the grid differs from the saved one.
    pub fn is_changed(&self) -> bool {
        self.grid.hash() != self.saved.cub.grid().hash()
    }

    /// Whether writing its file out takes longer than a frame can spare.
    pub fn is_vast(&self) -> bool {
        self.grid.size().element_product() as usize > MOST_CELLS_IN_AN_EDIT
    }

    /// Whether [`map`](Self::map) would answer at once.
    pub fn is_at_hand(&self) -> bool {
        !self.is_vast() || !self.is_changed() || self.revision.0.get().is_some()
    }

    /// Takes up another program's version of the file, and keeps the grid as it is drawn here.
    pub fn rebase(&mut self, map: Map) {
        self.spelling.learn(&map.cub, self.saved_corner);
        (self.saved, self.revision, self.is_ahead_of_level) = (map, Revision::default(), true);
    }

    /// The map as saving would write it.
    pub fn map(&self) -> Result<Map, Fault> {
        let write = || {
            let cub =
                if self.is_changed() { Arc::new(self.written()?) } else { self.saved.cub.clone() };
            Ok(Map { origin: self.saved.origin.clone(), cub })
        };
        self.revision.0.get_or_init(write).clone()
    }

    fn written(&self) -> Result<Cub, Fault> {
        let path = self.saved.path();
        let cub = self.saved.cub.rewritten(path, &self.grid)?;
        let Some(source) = self.spelling.restore(&cub, &self.grid) else { return Ok(cub) };
        let restored = Cub::parse(path, source)?;
        if restored.grid().size() != cub.grid().size() {
            return Err(Fault::new(path, "a row would read back as a key; start it with a wall"));
        }
        Ok(restored)
    }

    /// What `check` would say of the file, once it is saved.
    pub fn check(&self, assets: &Assets) -> Vec<Finding> {
        match self.map() {
            Ok(map) => Map { origin: map.destination(assets).1, ..map }.check(assets),
            Err(Fault { place, message, .. }) => {
                vec![Finding { severity: Severity::Error, place: place.unwrap_or((1, 1)), message }]
            }
        }
    }

    /// What the level has missed, as soon as the [`map`](Self::map) has been worked out.
    pub fn catch_up(&mut self) -> Vec<Edit> {
        let Some(Ok(map)) = self.revision.0.get().filter(|_| self.is_ahead_of_level) else {
            return Vec::new();
        };
        self.is_ahead_of_level = false;
        let size = Some(self.grid.size()).filter(|&size| size != map.cub.grid().size());
        let reload = Edit::Reload(map.clone());
        self.tell_shift().into_iter().chain([reload]).chain(size.map(Edit::Resize)).collect()
    }

    /// Call this when a level has been laid out afresh from the [`map`](Self::map).
    pub fn note_new_level(&mut self) {
        self.untold_shift = IVec2::ZERO;
    }

    /// What takes the level back to the cells' places in the saved map.
    pub fn shift_back(&self) -> Option<Edit> {
        shift(self.untold_shift - self.saved_corner)
    }

    fn tell_shift(&mut self) -> Option<Edit> {
        shift(std::mem::take(&mut self.untold_shift))
    }

    /// Writes the map to its [`destination`](Map::destination), whole or not at all.
    pub fn save(&mut self, assets: &Assets) -> Result<Vec<Edit>, Fault> {
        let (path, origin) = self.saved.destination(assets);
        let map = Map { origin, ..self.map()? };
        files::write(&path, map.cub.source())?;
        // A file cannot hold void beyond its last wall, so the grid may come back smaller.
        let saved = map.cub.grid().clone();
        (self.saved, self.saved_corner, self.revision) = (map, IVec2::ZERO, Revision::default());
        if !self.is_changed() {
            return Ok(Vec::new());
        }
        let changed = cells_in(saved.area()).filter(|&at| self.grid.get(at) != saved.get(at));
        let step = Step::new(saved.area(), changed.map(|at| Streak::one(at, saved.get(at))));
        Ok(self.perform(step))
    }

    /// Paints those of the cells that are in the grid. Until [`lift`](Self::lift), it is one step.
    pub fn paint(
        &mut self,
        cells: impl IntoIterator<Item = IVec2>,
        kind: Cell,
        player: Body,
    ) -> Vec<Edit> {
        let changes = |&at: &IVec2| self.grid.contains(at) && self.grid.get(at) != kind;
        let streaks = cells.into_iter().filter(changes).map(|at| Streak::one(at, kind));
        self.lay(streaks.collect(), kind, player)
    }

    /// Paints the cell and all of its kind that are joined to it, side to side.
    pub fn fill(&mut self, from: IVec2, kind: Cell, player: Body) -> Vec<Edit> {
        // There can be only one start, and a region that is of this kind needs no search.
        if kind.start().is_some() || self.grid.get(from) == kind {
            return self.paint([from], kind, player);
        }
        self.lay(region(&self.grid, from), kind, player)
    }

    /// Turns the streaks into another kind of cell, as a part of the stroke.
    fn lay(&mut self, streaks: Vec<Streak>, kind: Cell, player: Body) -> Vec<Edit> {
        let spared = |y| if kind.is_obstacle() { player.columns_in(y) } else { 0..0 };
        let streaks = streaks.into_iter().flat_map(|it| it.around(spared(it.start.y)));
        let step = if kind.start().is_some() {
            // A map has one start, so painting it moves it.
            let Some(new) = streaks.last().map(|it| it.start) else { return Vec::new() };
            let old = self.grid.find(|cell| cell.start().is_some()).filter(|old| old.0 != new);
            let cleared = old.map(|(at, _)| Streak::one(at, Cell::Floor));
            Step::new(self.grid.area(), cleared.chain([Streak::one(new, kind)]))
        } else {
            Step::new(self.grid.area(), streaks.map(|it| Streak { cell: kind, ..it }))
        };
        if step.count() == 0 {
            return Vec::new();
        }
        let (back, edits) = self.apply(&step);
        self.redo.clear();
        match self.undo.last_mut().filter(|_| self.is_mid_stroke) {
            Some(stroke) => stroke.join(back),
            None => self.undo.push(back),
        }
        self.is_mid_stroke = true;
        edits
    }

    /// Ends the stroke.
    pub fn lift(&mut self) {
        self.is_mid_stroke = false;
    }

    /// Moves an edge out by so many cells, or in. New cells are walls, so that no leak appears.
    pub fn move_edge(&mut self, edge: Compass, outwards: i32) -> Vec<Edit> {
        let (area, way) = (self.grid.area(), edge.step());
        let size = (area.max + way.abs() * outwards).clamp(IVec2::ONE, IVec2::splat(SIDE_LIMIT));
        if size == area.max {
            return Vec::new();
        }
        let corner = way.min(IVec2::ZERO) * (size - area.max);
        let frame = IRect { min: corner, max: corner + size };
        let walls = outside(frame, area).map(|at| Streak::one(at - corner, Cell::Wall));
        self.perform(Step::new(frame, walls))
    }

    /// Takes back the last stroke or other action.
    pub fn undo(&mut self) -> Vec<Edit> {
        self.lift();
        let Some(step) = self.undo.pop() else { return Vec::new() };
        let (back, edits) = self.apply(&step);
        self.redo.push(back);
        edits
    }

    /// Does the last undone action again.
    pub fn redo(&mut self) -> Vec<Edit> {
        self.lift();
        let Some(step) = self.redo.pop() else { return Vec::new() };
        let (back, edits) = self.apply(&step);
        self.undo.push(back);
        edits
    }

    /// Applies a step as an action of its own.
    fn perform(&mut self, step: Step) -> Vec<Edit> {
        self.redo = vec![step];
        self.redo()
    }

    /// Applies a step, and returns the one that takes it back.
    fn apply(&mut self, step: &Step) -> (Step, Vec<Edit>) {
        let before = (step.frame != self.grid.area()).then(|| self.grid.clone());
        let back = step.apply(&mut self.grid);
        self.spelling.shift(-step.frame.min);
        self.untold_shift -= step.frame.min;
        (self.saved_corner, self.revision) =
            (self.saved_corner - step.frame.min, Revision::default());

        let (grid, size) = (&self.grid, self.grid.size());
        let count = if before.is_some() { size.element_product() as usize } else { step.count() };
        self.is_ahead_of_level |= count > MOST_CELLS_IN_AN_EDIT;
        let edits = match before {
            _ if self.is_ahead_of_level => Vec::new(),
            None => vec![Edit::Paint(step.cells().collect())],
            Some(before) => {
                let cells = cells_in(grid.area()).map(|at| (at, grid.get(at)));
                let changed = cells.filter(|&(at, cell)| before.get_or_void(at) != cell);
                let paint = Edit::Paint(changed.collect());
                [Edit::Resize(size)].into_iter().chain(self.tell_shift()).chain([paint]).collect()
            }
        };
        (back, edits)
    }
}

fn shift(by: IVec2) -> Option<Edit> {
    (by != IVec2::ZERO).then_some(Edit::Shift(by))
}
