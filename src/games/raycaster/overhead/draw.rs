//! What the map shows: the grid, the fan of rays, who is about, and the editor's marks.

use super::{Minimap, canvas::Canvas, tiles::Tiles};
use crate::{
    games::raycaster::{
        Frame, Raycaster,
        editor::{Cursor, Editor, Leaks},
        enemies::{Bolt, Enemy},
        level::{Level, Stage},
        view::{Sight, paint_image},
    },
    shared::prelude::*,
    sim::raycaster::{Camera, Cell, Hit, Ray, cub::Leak, rules::Mood},
};

/// The rays of the fan when the view has one for each pixel, and the most that it ever has.
const USUAL_RAYS: u32 = 48;
const MOST_RAYS: u32 = 512;
/// The colour of a hit on each face, in the order of `Compass::ALL`: that of the built-in wall.
const FACE_INKS: [Ink; 4] = [Ink::Green, Ink::Pink, Ink::Orange, Ink::Blue];

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        (cast_rays.run_if(resource_changed::<Sight>), draw_minimap).chain().in_set(Frame::Draw),
    );
}

/// Where each ray of the view ends, and what it hits.
#[derive(Component, Default)]
pub struct Fan(Vec<(Vec2, Option<Hit>)>);

/// What the editor adds to the picture.
#[derive(Clone, Copy, PartialEq)]
pub struct Marks {
    /// The hash of the draft's grid.
    draft: u64,
    /// In UI pixels, if it is on the map.
    pointer: Option<Vec2>,
    shows_ray: bool,
}

fn cast_rays(
    mut fan: Single<&mut Fan>,
    level: Single<&Level>,
    sight: Res<Sight>,
    tuning: Res<Tuned<Raycaster>>,
) {
    let count = if tuning.view.rays == 0 { USUAL_RAYS } else { tuning.view.rays.min(MOST_RAYS) };
    fan.0 = Camera::new(sight.pose, &tuning.view).fan(&level, count).collect();
}

pub fn draw_minimap(
    minimap: Single<(Ref<Minimap>, &Fan, Ref<Tiles>, &mut ImageNode)>,
    level: Single<(&Level, &Stage)>,
    (enemies, bolts): (Query<&Enemy>, Query<&Bolt>),
    (editor, leaks, cursor): (Option<Res<Editor>>, Res<Leaks>, Res<Cursor>),
    (sight, theme, run): (Res<Sight>, Res<Theme>, Res<Run>),
    (debug, tuning): (Res<DebugView>, Res<Tuned<Raycaster>>),
    mut images: ResMut<Assets<Image>>,
    mut drawn: Local<Option<Marks>>,
) {
    let ((map, fan, tiles, mut node), (level, stage)) = (minimap.into_inner(), *level);
    let editor = editor.filter(|_| stage.is_editing && run.pilot != Pilot::Replay);
    let marks = editor.as_ref().map(|editor| Marks {
        draft: editor.draft.grid().hash(),
        pointer: Some(cursor.place).filter(|&place| map.place.contains(place)),
        shows_ray: editor.shows_ray,
    });
    let is_stale = std::mem::replace(&mut *drawn, marks) != marks
        || map.is_changed()
        || tiles.is_changed()
        || sight.is_changed()
        || leaks.is_changed()
        || theme.is_changed()
        || debug.is_changed()
        || tuning.is_changed();
    if !is_stale || tiles.height() != map.zoom as u32 {
        return;
    }
    let (map, eye) = (*map, sight.pose.position);
    paint_image(&mut node.image, &mut images, map.place.size().as_uvec2(), |rgba| {
        let mut canvas = Canvas { pixels: rgba.as_chunks_mut().0, map, theme: &theme };
        let is_marker = |cell: Cell| cell.is_enemy() || cell.start().is_some();
        match &editor {
            Some(editor) => canvas.tiles(editor.draft.grid(), &tiles, |cell| cell),
            None => canvas
                .tiles(level.grid(), &tiles, |it| if is_marker(it) { Cell::Floor } else { it }),
        }
        for door in level.doors.ajar() {
            canvas.fill_cell(door, (Ink::Deep, 0.8 * level.doors.openness(door)));
        }
        draw_fan(&mut canvas, eye, fan);
        for enemy in enemies.iter().filter(|enemy| enemy.mood != Mood::Asleep) {
            draw_body(&mut canvas, enemy.position, Ink::Red);
        }
        bolts.iter().for_each(|bolt| canvas.disc(bolt.position, 1.0, (Ink::Pink, 1.0)));
        if let Some(Marks { pointer, shows_ray, .. }) = marks {
            draw_leaks(&mut canvas, &leaks);
            if let Some(pointer) = pointer {
                canvas.outline_cell(map.cell_under(pointer), (Ink::Cream, 0.9));
                if shows_ray {
                    draw_probe(&mut canvas, level, eye, map.point_under(pointer));
                }
            }
        }
        canvas.line(eye, eye + sight.pose.forward() * (0.5 + 4.0 / map.zoom), (Ink::Cream, 1.0));
        draw_body(&mut canvas, eye, Ink::Cream);
        if debug.0 {
            let bodies = enemies.iter().map(|enemy| (enemy.position, tuning.enemies.radius));
            for (position, radius) in bodies.chain([(eye, tuning.player.radius)]) {
                canvas.disc(position, radius * map.zoom, (Ink::Green, 0.8));
            }
        }
        canvas.frame((Ink::Slate, 1.0));
    });
}

fn draw_body(canvas: &mut Canvas, position: Vec2, ink: Ink) {
    let radius = (canvas.map.zoom / 4.0).max(2.0) + 0.3;
    canvas.disc(position, radius + 1.0, (Ink::Night, 1.0));
    canvas.disc(position, radius, (ink, 1.0));
}

fn draw_fan(canvas: &mut Canvas, eye: Vec2, Fan(rays): &Fan) {
    rays.iter().for_each(|&(end, _)| canvas.line(eye, end, (Ink::Gold, 0.16)));
    for &(end, hit) in rays {
        let ink = hit.map_or(Ink::Mist, |hit| FACE_INKS[hit.surface.face as usize]);
        canvas.disc(end, canvas.map.zoom / 12.0, (ink, 1.0));
    }
}

/// One ray from the player to the pointer, with the cells that DDA steps through.
fn draw_probe(canvas: &mut Canvas, level: &Level, eye: Vec2, pointer: Vec2) {
    let ray = Ray { origin: eye, direction: pointer - eye };
    let hit = level.cast(ray, 1.0);
    let reach = hit.map_or(1.0, |hit| hit.distance);
    ray.cells(reach).for_each(|cell| canvas.fill_cell(cell, (Ink::Cyan, 0.25)));
    canvas.line(ray.at(reach), pointer, (Ink::Cyan, 0.3));
    canvas.line(eye, ray.at(reach), (Ink::Cyan, 1.0));
    if let Some(hit) = hit {
        canvas.outline_cell(hit.surface.cell, (Ink::Cyan, 1.0));
        canvas.disc(hit.point, 2.3, (FACE_INKS[hit.surface.face as usize], 1.0));
    }
}

/// A leak that the player can reach is crossed out, so that it differs in more than its colour.
fn draw_leaks(canvas: &mut Canvas, leaks: &Leaks) {
    for &(cell, leak) in leaks.within(canvas.map.cells()) {
        if leak == Leak::Open {
            canvas.fill_cell(cell, (Ink::Red, 0.85));
            let corner = |x, y| cell.as_vec2() + Vec2::new(x, y);
            canvas.line(corner(0.25, 0.25), corner(0.75, 0.75), (Ink::Cream, 1.0));
            canvas.line(corner(0.25, 0.75), corner(0.75, 0.25), (Ink::Cream, 1.0));
        } else {
            canvas.fill_cell(cell, (Ink::Orange, 0.4));
        }
    }
}
