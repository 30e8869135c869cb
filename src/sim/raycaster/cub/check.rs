//! Lists everything that is wrong with a map, or that an evaluator might take for wrong.

use bevy_math::IVec2;

use super::{
    Cub, Finding, Key, Leak, Paint, Severity,
    keys::{self, EXTRA_PICTURES, OLDER, OUR_VERSION, OURS, REQUIRED},
    leaks, line,
};
use crate::sim::raycaster::{Cell, rules::ENEMY_LIMIT};

/// The most findings of one kind in the grid that are listed one by one.
const LISTING_LIMIT: usize = 500;

impl Cub {
    /// Every finding, in the order of the file. `try_picture` says why a path is no picture.
    pub fn check(&self, mut try_picture: impl FnMut(&str) -> Result<(), String>) -> Vec<Finding> {
        let mut found = self.strays.clone();
        for key in &self.keys {
            self.check_key(key, &mut found);
            let problem = key.paint().and_then(|paint| match paint {
                Ok(Paint::Picture(path)) => try_picture(path).err(),
                other => other.err(),
            });
            found.extend(problem.map(|cause| Finding::error(key.value_place, cause)));
        }
        self.check_cells(&mut found);
        self.check_leaks(&mut found);
        found.extend(self.missing_keys());
        self.check_older_form(&mut found);
        self.check_spacing(&mut found);
        found.sort_by_key(|finding| finding.place);
        found
    }

    /// The first cell that is unknown, lines that are skipped, and keys that are missing or unknown.
    pub fn stand_ins(&self) -> Vec<Finding> {
        let unknown = self.grid.find(|cell| cell == Cell::Unknown).next();
        let mut found = Vec::from_iter(unknown.map(|(at, _)| self.unknown_cell(at)));
        found.extend(self.strays.iter().filter(|it| it.severity == Severity::Error).cloned());
        found.extend(self.missing_keys().chain(self.keys.iter().filter_map(unknown_key)));
        found
    }

    fn missing_keys(&self) -> impl Iterator<Item = Finding> {
        REQUIRED.into_iter().filter(|name| self.key(name).is_none()).map(|name| {
            let example = if name.len() == 1 { "220,100,0" } else { "./textures/wall.xpm" };
            let cause = format!("the key `{name}` is missing; add a line like `{name} {example}`");
            Finding::error(self.grid_place(), cause)
        })
    }

    fn unknown_cell(&self, at: IVec2) -> Finding {
        let letter = self.letter_at(at).escape_debug();
        let cause = format!("unknown cell `{letter}`; use 0, 1, a space or a start");
        Finding::error(self.place_of(at), cause)
    }

    /// Whether the file has a key or a cell that neither the current form nor the older one has.
    fn is_extended(&self) -> bool {
        self.keys.iter().any(Key::is_extension) || self.grid.find(Cell::is_door).next().is_some()
    }

    fn check_key(&self, key: &Key, found: &mut Vec<Finding>) {
        let name = key.name.as_str();
        let mut error = |place, cause: String| found.push(Finding::error(place, cause));
        if self.rows.first().is_some_and(|row| row.number < key.place.0) {
            error(key.place, format!("`{name:.20}` is within or after the grid; move it above"));
        }
        if let Some(first) = self.key(name).filter(|first| key.is_standard() && *first != key) {
            let line = first.place.0;
            error(key.place, format!("`{name}` is repeated; keep this or the one on line {line}"));
        }
        if name == "R" && !keys::is_resolution(&key.value) {
            error(key.value_place, "`R` takes two positive integers, as in `R 1920 1080`".into());
        }
        if name == OURS && key.value != OUR_VERSION {
            let cause = format!("this Pentacade reads `{OURS} {OUR_VERSION}`; get a newer one");
            error(key.value_place, cause);
        }
        let warning = match name {
            "F" | "C" if key.is_extension() => format!("a picture for `{name}` is an extension"),
            _ if key.is_extension() => format!("the key `{name}` is an extension"),
            _ if !key.value.is_empty() && key.value_place.1 == key.place.1 + name.len() => {
                format!("no space after `{name}`; add one")
            }
            _ => return,
        };
        found.push(unknown_key(key).unwrap_or_else(|| Finding::warning(key.place, warning)));
    }

    /// The place for what is missing: where the grid starts, or else the top.
    fn grid_place(&self) -> (usize, usize) {
        (self.rows.first().map_or(1, |row| row.number), 1)
    }

    fn check_older_form(&self, found: &mut Vec<Finding>) {
        let has_sprites = self.grid.find(|cell| cell == Cell::Sprite).next().is_some();
        let (is_fault, cause) = match OLDER.map(|name| self.key(name).is_some()) {
            [true, false] => {
                (has_sprites, "the key `S` is missing: the older form has it beside `R`")
            }
            [false, true] => (true, "the key `R` is missing: the older form has it beside `S`"),
            [false, false] if has_sprites && !self.is_ours() => {
                (false, "sprite cells have no `S path` for a picture")
            }
            _ => return,
        };
        let severity =
            if is_fault && !self.is_extended() { Severity::Error } else { Severity::Warning };
        found.push(Finding { severity, place: self.grid_place(), message: cause.into() });
    }

    /// Why the map cannot be played, if it has no grid or no start.
    pub fn missing_start(&self) -> Option<Finding> {
        let cause = match self.grid.find(|cell| cell.start().is_some()).next() {
            Some(_) => return None,
            None if self.rows.is_empty() => "there is no grid; add rows of 1 and 0 below the keys",
            None => "there is no start; put one of N, S, E or W on the floor",
        };
        Some(Finding::error(self.grid_place(), cause))
    }

    fn check_cells(&self, found: &mut Vec<Finding>) {
        found.extend(self.missing_start());
        let cells = |wanted: fn(Cell) -> bool| self.grid.find(wanted).map(|(at, _)| at);
        self.list(cells(|cell| cell.start().is_some()).skip(1), found, |at| {
            Finding::error(self.place_of(at), "a second start; keep only one of N, S, E and W")
        });
        self.list(cells(|cell| cell == Cell::Unknown), found, |at| self.unknown_cell(at));
        if let Some(door) = cells(|cell| cell == Cell::Door).next() {
            found.push(Finding::warning(self.place_of(door), "doors are an extension"));
        }
        if let Some(enemy) = cells(Cell::is_enemy).nth(ENEMY_LIMIT) {
            let cause = format!("only the first {ENEMY_LIMIT} enemies come to life");
            found.push(Finding::warning(self.place_of(enemy), cause));
        }
    }

    fn check_leaks(&self, found: &mut Vec<Finding>) {
        let leaks = leaks(&self.grid);
        for (kind, cause) in [
            (Leak::Open, "a leak: the player can walk out of the map here; close it with a wall"),
            (Leak::Pocket, "floor touches a walled-in space; fill the space with walls"),
            (Leak::Unreachable, "a leak that the player cannot reach; close it with a wall"),
            (Leak::Corner, "a corner wall is left out beside this cell; add it"),
        ] {
            let severity = if kind == Leak::Open { Severity::Error } else { Severity::Warning };
            let cells = leaks.iter().filter(|leak| leak.1 == kind).map(|leak| leak.0);
            self.list(cells, found, |at| Finding {
                severity,
                place: self.place_of(at),
                message: cause.into(),
            });
        }
    }

    fn check_spacing(&self, found: &mut Vec<Finding>) {
        if self.pitch > 1 {
            let cause = "spaces between cells belong to the oldest form only";
            found.push(Finding::warning(self.grid_place(), cause));
        }
        let tabs = line::lines(&self.source).filter_map(|line| {
            let text = line.text(&self.source);
            let before = text.trim_end().split_once('\t')?.0.chars().count();
            Some(Finding::warning((line.number, before + 1), "a tab; use spaces"))
        });
        found.extend(tabs.take(LISTING_LIMIT));
    }

    /// Adds a finding for each cell, up to a limit, and then one that counts the rest.
    fn list(
        &self,
        mut cells: impl Iterator<Item = IVec2>,
        found: &mut Vec<Finding>,
        finding: impl Fn(IVec2) -> Finding,
    ) {
        found.extend(cells.by_ref().take(LISTING_LIMIT).map(&finding));
        if let Some(at) = cells.next() {
            let next = finding(at);
            let message = format!("{} (and {} more like it)", next.message, cells.count());
            found.push(Finding { message, ..next });
        }
    }
}

fn unknown_key(key: &Key) -> Option<Finding> {
    let is_known = key.is_standard() || key.name == OURS || EXTRA_PICTURES.contains(&&*key.name);
    let cause = || format!("the key `{:.20}` is unknown, and is ignored", key.name);
    (!is_known).then(|| Finding::warning(key.place, cause()))
}
