//! Checks the draft whenever it changes, on another thread, since a large map takes a while.

use bevy::tasks::{AsyncComputeTaskPool, Task, futures::check_ready};

use super::{Editor, EditorSystems};
use crate::{
    games::raycaster::{PLAYING, RaycasterState, skin::Skin},
    shared::prelude::*,
    sim::raycaster::{
        Origin,
        cub::{Finding, Leak, Severity, leaks},
        editor::Revision,
    },
};

/// How many findings are listed at a time.
pub(super) const PAGE: usize = 4;
/// Painting on a grid that is being checked copies it, so a vast one waits for the hand to rest.
const REST_SECONDS: f32 = 0.5;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Review>()
        .init_resource::<Leaks>()
        .add_systems(OnExit(PLAYING), drop_review)
        .add_systems(Update, (finish_check, start_check).chain().in_set(EditorSystems::Show));
}

#[derive(Resource, Default)]
pub(super) struct Review {
    /// Faults first. None until the first check is done.
    pub findings: Option<Vec<Finding>>,
    /// The first that is listed.
    pub first: usize,
    /// The draft as it was last seen, and when that is to be checked, unless it has been.
    seen: Revision,
    due: Option<f32>,
    task: Option<Task<(Vec<Finding>, Leaks)>>,
}

/// Row by row.
#[derive(Resource, Default)]
pub struct Leaks(Vec<(IVec2, Leak)>);

impl Leaks {
    pub fn within(&self, area: IRect) -> impl Iterator<Item = &(IVec2, Leak)> {
        let start_of = |x, y| self.0.partition_point(|(at, _)| (at.y, at.x) < (y, x));
        (area.min.y..area.max.y)
            .flat_map(move |y| &self.0[start_of(area.min.x, y)..start_of(area.max.x, y)])
    }
}

impl Review {
    pub fn count(&self, severity: Severity) -> usize {
        self.findings.iter().flatten().filter(|it| it.severity == severity).count()
    }

    pub fn turn_page(&mut self) {
        let is_last = self.first + PAGE >= self.findings.as_ref().map_or(0, Vec::len);
        self.first = if is_last { 0 } else { self.first + PAGE };
    }
}

fn start_check(
    mut review: ResMut<Review>,
    editor: Res<Editor>,
    (files, skin): (Res<Files>, Option<Res<Skin>>),
    time: Res<Time<Real>>,
) {
    let has_new_textures = skin.is_some_and(|skin| skin.is_changed() && !skin.is_added());
    if has_new_textures || review.seen != *editor.draft.revision() {
        review.seen = editor.draft.revision().clone();
        let rest = if editor.draft.is_vast() { REST_SECONDS } else { 0.0 };
        review.due = Some(time.elapsed_secs() + rest);
    }
    if review.task.is_some() || review.due.take_if(|due| *due <= time.elapsed_secs()).is_none() {
        return;
    }
    let (draft, assets) = (editor.draft.without_history(), files.assets().clone());
    review.task = Some(AsyncComputeTaskPool::get().spawn(async move {
        let mut findings = draft.check(&assets);
        findings.sort_by_key(|finding| finding.severity);
        (findings, Leaks(leaks(draft.grid())))
    }));
}

fn finish_check(
    mut commands: Commands,
    mut review: ResMut<Review>,
    editor: Res<Editor>,
    state: Res<State<RaycasterState>>,
) {
    let Some((findings, leaks)) = review.task.as_mut().and_then(check_ready) else { return };
    let (map, had_faults) = (editor.draft.saved(), review.count(Severity::Error) > 0);
    (review.findings, review.first, review.task) = (Some(findings), 0, None);
    commands.insert_resource(leaks);
    let is_news = !had_faults && review.count(Severity::Error) > 0;
    if is_news && **state != RaycasterState::Editing && matches!(map.origin, Origin::File(_)) {
        commands
            .write_message(Notice(format!("{} has faults. The large map lists them.", map.name())));
    }
}

fn drop_review(mut review: ResMut<Review>, mut leaks: ResMut<Leaks>) {
    (*review, *leaks) = default();
}
