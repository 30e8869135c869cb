//! The editor's words: the map's name, the verdict, the findings, and what is being pointed at.

use super::{
    Cursor, Editor, EditorSystems, SHEET,
    buttons::{Button, pointed},
    deeds::Deed,
    review::{PAGE, Review},
};
use crate::{
    games::raycaster::{level::Level, overhead::Minimap, player::Player},
    shared::prelude::*,
    sim::raycaster::{
        Cell, Ray,
        cub::{self, Severity},
    },
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, write_lines.in_set(EditorSystems::Show));
}

#[derive(Component, Clone, Copy)]
pub(super) enum Line {
    Title,
    Verdict,
    /// The brush, or what the ray to the cursor hits.
    Pointed,
    Finding(usize),
}

fn write_lines(
    lines: Query<(&Line, &mut Text, &mut Tint)>,
    (editor, review, cursor): (Res<Editor>, Res<Review>, Res<Cursor>),
    buttons: Query<&Button>,
    minimap: Single<&Minimap>,
    level: Single<&Level>,
    player: Single<&Player>,
) {
    for (line, mut text, mut tint) in lines {
        let (words, ink) = match *line {
            Line::Title => {
                let (draft, size) = (&editor.draft, editor.draft.grid().size());
                let state = match draft.is_changed() {
                    true if editor.wants_to_save => " · saving",
                    true => " · not saved",
                    false => "",
                };
                (
                    format!("{:.36} · {} x {}{state}", draft.saved().name(), size.x, size.y),
                    Ink::Cream,
                )
            }
            Line::Verdict => verdict(&review),
            Line::Pointed if editor.shows_ray && SHEET.contains(cursor.place) => {
                let origin = player.pose.position;
                (
                    probe(
                        &level,
                        Ray { origin, direction: minimap.point_under(cursor.place) - origin },
                    ),
                    Ink::Cyan,
                )
            }
            Line::Pointed => (explain(pointed(&buttons, &cursor), editor.brush), Ink::Mist),
            Line::Finding(index) => finding(&review, index),
        };
        text.set_if_neq(Text(words));
        tint.set_if_neq(Tint(ink));
    }
}

/// What the button under the cursor does, if its face cannot say. Otherwise the brush.
fn explain(deed: Option<&Deed>, brush: Cell) -> String {
    match deed {
        Some(&Deed::MoveEdge(edge, by)) => {
            let verb = if by > 0 { "Add" } else { "Cut" };
            let line = if edge.step().x == 0 { "row" } else { "column" };
            format!("{verb} a {line} in the {}", format!("{edge:?}").to_lowercase())
        }
        Some(&Deed::Brush(cell)) if cell != brush => format!("Choose: {}", cell.name()),
        _ => format!("Brush: {}", brush.name()),
    }
}

fn verdict(review: &Review) -> (String, Ink) {
    let [faults, warnings] = [Severity::Error, Severity::Warning].map(|it| review.count(it));
    let more = if faults + warnings > PAGE { " · click the list for more" } else { "" };
    let ink = match (faults, warnings) {
        _ if review.findings.is_none() => return ("checking".into(), Ink::Steel),
        (0, 0) => Ink::Green,
        (0, _) => Ink::Gold,
        _ => Ink::Red,
    };
    (format!("{}{more}", cub::verdict(faults, warnings)), ink)
}

fn finding(review: &Review, index: usize) -> (String, Ink) {
    match review.findings.as_deref().map(|all| (all.get(review.first + index), all.is_empty())) {
        Some((Some(finding), _)) => {
            let ((line, column), is_fault) = (finding.place, finding.severity == Severity::Error);
            let (label, ink) = if is_fault { ("fault", Ink::Red) } else { ("warning", Ink::Mist) };
            (format!("{line}:{column} {label}: {}", finding.message), ink)
        }
        Some((None, true)) if index == 0 => ("Nothing is wrong with this map.".into(), Ink::Steel),
        _ => (String::new(), Ink::Mist),
    }
}

/// What the ray to the pointer hits.
fn probe(level: &Level, ray: Ray) -> String {
    let length = ray.direction.length();
    level.cast(ray, 1.0).map_or(format!("Clear for {length:.2}"), |hit| {
        let (cell, face) = (hit.surface.cell, hit.surface.face);
        format!("{face:?} face of {},{} at {:.2}", cell.x, cell.y, hit.distance * length)
    })
}
