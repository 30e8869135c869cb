//! Checks the draft whenever it changes, on another thread, since a large map takes a while.

use std::sync::Arc;

use bevy::tasks::{AsyncComputeTaskPool, Task, futures::check_ready};

use super::{Editor, EditorSystems};
use crate::{
    games::raycaster::{PLAYING, RaycasterState, skin::Skin},
    shared::prelude::*,
    sim::raycaster::{
        Map, Origin,
        cub::{Finding, Leak, Severity, leaks},
    },
};

/// How many findings are listed at a time.
pub(super) const PAGE: usize = 4;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Review>()
        .add_systems(OnExit(PLAYING), |mut review: ResMut<Review>| *review = default())
        .add_systems(Update, review_draft.in_set(EditorSystems::Show));
}

#[derive(Resource, Default)]
pub struct Review {
    /// Faults first. None until the first check is done.
    pub(super) findings: Option<Vec<Finding>>,
    /// The first that is listed.
    pub(super) first: usize,
    /// Row by row.
    leaks: Vec<(IVec2, Leak)>,
    /// The saved map and the grid's hash that the last check was of.
    subject: Option<(Map, u64)>,
    task: Option<Task<(Vec<Finding>, Vec<(IVec2, Leak)>)>>,
}

impl Review {
    pub fn leaks_in(&self, area: IRect) -> impl Iterator<Item = &(IVec2, Leak)> {
        let start_of = |x, y| self.leaks.partition_point(|(at, _)| (at.y, at.x) < (y, x));
        (area.min.y..area.max.y)
            .flat_map(move |y| &self.leaks[start_of(area.min.x, y)..start_of(area.max.x, y)])
    }

    pub(super) fn count(&self, severity: Severity) -> usize {
        self.findings.iter().flatten().filter(|it| it.severity == severity).count()
    }

    pub(super) fn turn_page(&mut self) {
        let is_last = self.first + PAGE >= self.findings.as_ref().map_or(0, Vec::len);
        self.first = if is_last { 0 } else { self.first + PAGE };
    }
}

fn review_draft(
    mut review: ResMut<Review>,
    editor: Res<Editor>,
    (files, skin): (Res<Files>, Option<Res<Skin>>),
    state: Res<State<RaycasterState>>,
    mut notices: MessageWriter<Notice>,
) {
    let (map, hash) = (editor.draft.saved(), editor.draft.grid().hash());
    if skin.is_some_and(|skin| skin.is_changed() && !skin.is_added()) {
        review.subject = None;
    }
    if let Some((findings, leaks)) = review.task.as_mut().and_then(check_ready) {
        let had_faults = review.count(Severity::Error) > 0;
        (review.findings, review.leaks, review.first, review.task) =
            (Some(findings), leaks, 0, None);
        let is_news = !had_faults && review.count(Severity::Error) > 0;
        if is_news && **state != RaycasterState::Editing && matches!(map.origin, Origin::File(_)) {
            notices.write(Notice(format!("{} has faults. The large map lists them.", map.name())));
        }
    }
    let is_checked =
        |(old, old_hash): &(Map, u64)| Arc::ptr_eq(&old.cub, &map.cub) && *old_hash == hash;
    if review.task.is_some() || review.subject.as_ref().is_some_and(is_checked) {
        return;
    }
    review.subject = Some((map.clone(), hash));
    let (draft, assets) = (editor.draft.without_history(), files.assets().clone());
    review.task = Some(AsyncComputeTaskPool::get().spawn(async move {
        let unsavable = |fault: Fault| {
            vec![Finding {
                severity: Severity::Error,
                place: fault.place.unwrap_or((1, 1)),
                message: fault.message,
            }]
        };
        let mut findings = draft.map().map_or_else(unsavable, |map| map.check(&assets));
        findings.sort_by_key(|finding| finding.severity);
        (findings, leaks(draft.grid()))
    }));
}
