//! The live figures beside the field. The results list the same ones.

use super::{
    Blocks, Show,
    game::rival_name,
    layout::{FIELD, LEFT_COLUMN, RIGHT_COLUMN, pinned_to},
    player::{Clock, Field, Rival, Rulebook, Side},
};
use crate::{
    shared::prelude::*,
    sim::{
        blocks::{self as sim, Mode, bot::View},
        ticks,
    },
};

/// In pixels: of a column of figures, and of each one in it.
const COLUMN_WIDTH: f32 = 140.0;
const FIGURE_HEIGHT: f32 = 35.0;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, dress_figures.in_set(Show::Dress))
        .add_systems(Update, show_figures.in_set(Show::Draw));
}

#[derive(Clone, Copy, PartialEq)]
pub enum Figure {
    Score,
    Level,
    Lines,
    RowsToDig,
    Time,
    TimeLeft,
    Attack,
    PiecesPerSecond,
    AttackPerMinute,
    FinesseFaults,
}

impl Figure {
    /// Those on the right of the field, and those on its left.
    pub fn of_mode(mode: Mode) -> [&'static [Self]; 2] {
        use Figure::*;
        let progress: &[Self] = match mode {
            Mode::Marathon | Mode::Endless => &[Score, Level, Lines, Time],
            Mode::Sprint => &[Lines, Time],
            Mode::Ultra => &[Score, Level, Lines, TimeLeft],
            Mode::Dig => &[RowsToDig, Time],
            Mode::Versus => &[Attack, Time],
            Mode::Practice => &[Score, Attack, Lines, Time],
            Mode::Classic => return [&[Score, Lines, Time], &[PiecesPerSecond]],
        };
        [progress, &[PiecesPerSecond, AttackPerMinute, FinesseFaults]]
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Score => "Score",
            Self::Level => "Level",
            Self::Lines => "Lines",
            Self::RowsToDig => "Rows left",
            Self::Time => "Time",
            Self::TimeLeft => "Time left",
            Self::Attack => "Attack",
            Self::PiecesPerSecond => "Pieces/s",
            Self::AttackPerMinute => "Attack/min",
            Self::FinesseFaults => "Faults",
        }
    }

    pub fn text(
        self,
        View { tally, garbage, .. }: View,
        time: sim::Clock,
        rules: sim::Rules,
    ) -> String {
        let goals = &rules.tuning.goals;
        // Over the first second a rate would leap about.
        let seconds = (time.played as f32 * TICK_SECONDS).max(1.0);
        match (self, rules.mode) {
            (Self::Score, _) => tally.score.to_string(),
            (Self::Level, _) => tally.level.to_string(),
            (Self::Lines, Mode::Marathon) => format!("{}/{}", tally.lines, goals.marathon_lines),
            (Self::Lines, Mode::Sprint) => format!("{}/{}", tally.lines, goals.sprint_lines),
            (Self::Lines, _) => tally.lines.to_string(),
            (Self::RowsToDig, _) => goals.dig_rows.saturating_sub(garbage.dug()).to_string(),
            // Two sides leave no room for hundredths.
            (Self::Time, Mode::Versus) => clock(time.played).split('.').take(1).collect(),
            (Self::Time, _) => clock(time.played),
            (Self::TimeLeft, _) => clock(ticks(goals.ultra_time).saturating_sub(time.played)),
            (Self::Attack, _) => tally.attack.to_string(),
            (Self::PiecesPerSecond, _) => format!("{:.2}", tally.pieces as f32 / seconds),
            (Self::AttackPerMinute, _) => format!("{:.1}", tally.attack as f32 * 60.0 / seconds),
            (Self::FinesseFaults, _) => tally.finesse_faults.to_string(),
        }
    }
}

/// A label that shows one side's figure.
#[derive(Component)]
struct Shows(Figure, Entity);

fn dress_figures(
    mut commands: Commands,
    sides: Query<(Entity, &Transform, Option<&Rival>), Added<Field>>,
    book: Rulebook,
    (rivals, scores): (Res<Rivals<Blocks>>, Res<Scores>),
) {
    for (side, transform, rival) in sides {
        let column = |left, align_items| Node {
            width: px(COLUMN_WIDTH),
            height: px(4.0 * FIGURE_HEIGHT),
            flex_direction: FlexDirection::Column,
            justify_content: JustifyContent::End,
            align_items,
            ..pinned_to(transform, Vec2::new(left, 4.0 * FIGURE_HEIGHT - 4.0))
        };
        let columns = [
            column(RIGHT_COLUMN + 1.0, AlignItems::Start),
            column(LEFT_COLUMN - COLUMN_WIDTH, AlignItems::End),
        ];
        for (node, figures) in columns.into_iter().zip(Figure::of_mode(book.rules().mode)) {
            let mut column = commands.spawn((Name::new("Figures"), InRun, node));
            let is_of_interest = |it: &&Figure| rival.is_none() || **it != Figure::FinesseFaults;
            for &figure in figures.iter().filter(is_of_interest) {
                let overlap = Node { margin: px(-1).top(), ..default() };
                column.with_child(label(figure.name(), TextSize::Small, Ink::Mist));
                column.with_child((
                    Shows(figure, side),
                    label("", TextSize::Large, Ink::Cream),
                    overlap,
                ));
            }
        }

        let best = rivals.record(&scores).map(|best| format!("best {}", best.text));
        let caption = rival.map(|rival| rival_name(rival.strength).into()).or(best);
        let node = pinned_to(transform, Vec2::new(RIGHT_COLUMN + 1.0, FIELD.y + 15.0));
        commands.spawn((
            InRun,
            node,
            label(caption.unwrap_or_default(), TextSize::Small, Ink::Mist),
        ));
    }
}

fn show_figures(
    labels: Query<(&Shows, &mut Text)>,
    sides: Query<Side>,
    clock: Single<&Clock>,
    book: Rulebook,
) {
    for (&Shows(figure, side), mut text) in labels {
        if let Ok(side) = sides.get(side) {
            text.set_if_neq(Text(figure.text(side.view(), clock.0, book.rules())));
        }
    }
}
