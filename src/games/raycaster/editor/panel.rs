//! What stands round the large map: its title, the palette, the buttons and the list of faults.

use super::{
    Cursor, Editor, EditorSystems, PREVIEW, Review, SHEET,
    buttons::{button, text_button},
    deeds::{Deed, brushes},
    review::PAGE,
};
use crate::{
    games::raycaster::{
        RaycasterState,
        level::Level,
        overhead::{Minimap, placed},
        player::Player,
    },
    shared::prelude::*,
    sim::raycaster::{
        Ray,
        cub::{self, Severity},
        editor,
    },
};

const HINTS: &[Hint] = &[
    (&["fire"], "paint"),
    (&["erase"], "erase"),
    (&["point_up", "point_left", "point_down", "point_right"], "point"),
    (&["undo"], "undo"),
    (&["save"], "save"),
    (&["map"], "play"),
];
const TILE: Vec2 = Vec2::splat(16.0);
const PALETTE_COLUMNS: usize = 7;
const FINDINGS: Rect = Rect { min: Vec2::new(6.0, 286.0), max: Vec2::new(634.0, 342.0) };

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(RaycasterState::Editing), spawn_panel)
        .add_systems(Update, write_lines.in_set(EditorSystems::Show));
}

#[derive(Component, Clone, Copy)]
enum Line {
    Title,
    Verdict,
    /// The brush, or what the ray to the cursor hits.
    Pointed,
    Finding(usize),
}

/// One of `count` equal places in a row under the preview.
fn slot(top: f32, height: f32, index: usize, count: usize) -> Rect {
    let left =
        |index| PREVIEW.min.x + ((PREVIEW.width() + 2.0) * index as f32 / count as f32).round();
    Rect::new(left(index), top, left(index + 1) - 2.0, top + height)
}

fn spawn_panel(mut commands: Commands, mut hints: ResMut<Hints>, run: Res<Run>) {
    if run.pilot == Pilot::Replay {
        return;
    }
    hints.0 = HINTS;
    let line = |line: Line| (line, label("", TextSize::Small, Ink::Cream), TextLayout::no_wrap());
    let stage = placed(Rect::from_corners(Vec2::ZERO, STAGE));
    let mut root =
        commands.spawn((Name::new("Editor"), DespawnOnExit(RaycasterState::Editing), stage));
    root.with_children(|root| {
        root.spawn((line(Line::Title), pinned(SHEET.min.x, 3.0)));
        root.spawn((line(Line::Verdict), pinned(-6.0, 3.0)));
        root.spawn((line(Line::Pointed), pinned(PREVIEW.min.x, 191.0)));
        root.spawn((Node { border: px(1).all(), ..placed(PREVIEW) }, Edge(Ink::Slate)));

        for (index, cell) in brushes().into_iter().enumerate() {
            let top = 121.0 + 23.0 * (index / PALETTE_COLUMNS) as f32;
            let tile = ImageNode {
                rect: frame(TILE, cell as usize),
                ..ImageNode::new(picture("raycaster/tiles.png"))
            };
            let place = slot(top, 22.0, index % PALETTE_COLUMNS, PALETTE_COLUMNS);
            let size = Node { width: px(TILE.x), height: px(TILE.y), ..default() };
            root.spawn((button(place, Deed::Brush(cell)), children![(tile, size)]));
        }

        let (wider, taller) = (IVec2::X, IVec2::Y);
        let rows: [&[_]; 4] = [
            &[
                ("Fill", Deed::ToggleFill),
                ("Ray", Deed::ToggleRay),
                ("Out", Deed::Zoom(-1)),
                ("In", Deed::Zoom(1)),
            ],
            &[
                ("Cols -", Deed::Resize(-wider)),
                ("Cols +", Deed::Resize(wider)),
                ("Rows -", Deed::Resize(-taller)),
                ("Rows +", Deed::Resize(taller)),
            ],
            &[("Undo", Deed::Undo), ("Redo", Deed::Redo), ("Save", Deed::Save)],
            &[
                ("New blank", Deed::Open(editor::blank())),
                ("New checkers", Deed::Open(editor::checkerboard())),
            ],
        ];
        for (row, top) in rows.into_iter().zip([208.0, 227.0, 246.0, 265.0]) {
            for (index, (text, deed)) in row.iter().enumerate() {
                root.spawn(text_button(slot(top, 17.0, index, row.len()), text, deed.clone()));
            }
        }

        let list = Node {
            width: percent(100),
            height: percent(100),
            padding: UiRect::axes(px(4), px(3)),
            flex_direction: FlexDirection::Column,
            overflow: Overflow::clip(),
            ..default()
        };
        let lines =
            Children::spawn(SpawnIter((0..PAGE).map(move |index| line(Line::Finding(index)))));
        root.spawn((button(FINDINGS, Deed::TurnPage), children![(list, lines)]));
    });
}

fn write_lines(
    lines: Query<(&Line, &mut Text, &mut Tint)>,
    (editor, review, cursor): (Res<Editor>, Res<Review>, Res<Cursor>),
    minimap: Single<&Minimap>,
    level: Single<&Level>,
    player: Single<&Player>,
) {
    for (line, mut text, mut tint) in lines {
        let (words, ink) = match *line {
            Line::Title => {
                let (draft, size) = (&editor.draft, editor.draft.grid().size());
                let state = if draft.is_changed() { " · not saved" } else { "" };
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
            Line::Pointed => (format!("Brush: {}", editor.brush.name()), Ink::Mist),
            Line::Finding(index) => finding(&review, index),
        };
        text.set_if_neq(Text(words));
        tint.set_if_neq(Tint(ink));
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
