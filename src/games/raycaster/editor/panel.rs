//! What stands round the large map: its title, the palette, the buttons and the list of faults.

use super::{
    PREVIEW, SHEET,
    buttons::button,
    deeds::{Deed, brushes},
    readout::Line,
    review::PAGE,
};
use crate::{
    games::raycaster::RaycasterState,
    shared::{
        prelude::*,
        widgets::{column, placed},
    },
    sim::raycaster::{Compass, editor},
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
    app.add_systems(OnEnter(RaycasterState::Editing), spawn_panel);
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

        let rows: [&[_]; 4] = [
            &[
                ("Fill", Deed::ToggleFill),
                ("Ray", Deed::ToggleRay),
                ("Out", Deed::Zoom(-1)),
                ("In", Deed::Zoom(1)),
            ],
            &[
                ("N-", Deed::MoveEdge(Compass::North, -1)),
                ("N+", Deed::MoveEdge(Compass::North, 1)),
                ("S-", Deed::MoveEdge(Compass::South, -1)),
                ("S+", Deed::MoveEdge(Compass::South, 1)),
                ("W-", Deed::MoveEdge(Compass::West, -1)),
                ("W+", Deed::MoveEdge(Compass::West, 1)),
                ("E-", Deed::MoveEdge(Compass::East, -1)),
                ("E+", Deed::MoveEdge(Compass::East, 1)),
            ],
            &[("Undo", Deed::Undo), ("Redo", Deed::Redo), ("Save", Deed::Save)],
            &[
                ("New blank", Deed::Open(editor::blank())),
                ("New checkers", Deed::Open(editor::checkerboard())),
            ],
        ];
        for (row, top) in rows.into_iter().zip([208.0, 227.0, 246.0, 265.0]) {
            for (index, (text, deed)) in row.iter().enumerate() {
                let button = button(slot(top, 17.0, index, row.len()), deed.clone());
                root.spawn((button, children![label(*text, TextSize::Small, Ink::Cream)]));
            }
        }

        let list = Node {
            width: percent(100),
            height: percent(100),
            padding: UiRect::axes(px(4), px(3)),
            overflow: Overflow::clip(),
            ..default()
        };
        let lines =
            Children::spawn(SpawnIter((0..PAGE).map(move |index| line(Line::Finding(index)))));
        root.spawn((button(FINDINGS, Deed::TurnPage), children![(column(list), lines)]));
    });
}
