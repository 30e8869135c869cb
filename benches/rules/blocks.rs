//! Blocks: a tick, the move generator, key paths, the bot and fumen.

use divan::{Bencher, counter::ItemsCount};
use pentacade::{
    data::{Assets, Tuning as _},
    sim::{
        PlayRng,
        blocks::{
            Board, Cell, Field, Game, Kind, Mode, Piece, Rules, Setup, Tuning,
            bot::{Bot, Skill},
            fumen,
            movegen::{self, Generator, Key, Moves, Routes},
        },
    },
};
use rand::{RngExt, SeedableRng};

fn tuning() -> Tuning {
    Tuning::load(&Assets::BUILT_IN).unwrap()
}

/// Rows with four cells in ten filled: caves, with many tucks and spins.
fn caves(seed: u64, height: usize) -> Field {
    let mut rng = PlayRng::seed_from_u64(seed);
    let mut cell = |_| if rng.random_bool(0.4) { Cell::Garbage } else { Cell::Empty };
    Vec::from_iter((0..height).map(|_| std::array::from_fn(&mut cell))).into()
}

/// One random key a tick, with a new game after each loss.
#[divan::bench(args = [1, 1024])]
fn step(bencher: Bencher, games: usize) {
    const STEPS: usize = 1 << 16;
    let (tuning, setup, mut rng) = (tuning(), Setup::default(), PlayRng::seed_from_u64(1));
    let keys = [&Key::TAPS[..], &[Key::HardDrop]].concat();
    let intents = Vec::from_iter((0..STEPS).map(|_| keys[rng.random_range(..keys.len())].tap()));
    let mut games = vec![Game::new(1, Mode::Endless, &tuning, &setup); games];
    let rules = games[0].rules(&tuning);
    bencher.counter(ItemsCount::new(STEPS)).bench_local(|| {
        for intents in intents.chunks(games.len()) {
            for (game, &intent) in games.iter_mut().zip(intents) {
                game.step(rules, intent, &[], &mut |_| {});
                if game.outcome(rules).is_some() {
                    *game = Game::new(rng.random(), Mode::Endless, &tuning, &setup);
                }
            }
        }
    });
}

#[divan::bench(args = ["IOL", "IOLJSZ"], sample_count = 10)]
fn perft(bencher: Bencher, queue: &str) {
    let queue = Setup::read_queue(queue).unwrap();
    let one_thread = rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap();
    let count = || one_thread.install(|| movegen::perft(&queue));
    bencher.counter(ItemsCount::new(count())).bench_local(count);
}

/// A T with its spins, on 64 boards.
#[divan::bench(args = [4, 18])]
fn placements(bencher: Bencher, height: usize) {
    let boards: Vec<Board> = (0..64).map(|seed| *caves(seed, height).board()).collect();
    let mut generator = Generator::default();
    bencher.counter(ItemsCount::new(boards.len())).bench_local(|| {
        generator.visit(&boards, Kind::T, Moves::Player, |_, it| _ = divan::black_box(it));
    });
}

#[divan::bench(args = [4, 18])]
fn routes(bencher: Bencher, height: usize) {
    let field = caves(1, height);
    bencher.bench(|| Routes::by_taps(field.board(), Piece::appearing(Kind::T)));
}

/// Counts pieces.
#[divan::bench(args = [4, 32], sample_count = 10)]
fn bot(bencher: Bencher, nodes: usize) {
    const PIECES: u32 = 100;
    let tuning = tuning();
    let rules = Rules { mode: Mode::Endless, tuning: &tuning };
    let skill = Skill { nodes, ..Skill::of_player(&tuning) };
    bencher.counter(ItemsCount::new(PIECES)).bench(|| {
        let (mut game, mut bot) =
            (Game::new(1, rules.mode, &tuning, &Setup::default()), Bot::default());
        while game.player.tally.pieces < PIECES && game.outcome(rules).is_none() {
            game.step(rules, bot.play(game.player.view(), skill, rules), &[], &mut |_| {});
        }
    });
}

#[divan::bench(args = [1, 23])]
fn read_fumen(bencher: Bencher, height: usize) {
    let text = fumen::encode(&caves(1, height)).unwrap();
    bencher.bench(|| fumen::decode("bench".as_ref(), &text));
}
