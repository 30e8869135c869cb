//! The folder of saved data.

use std::{collections::BTreeMap, fs};

use pentacade::data::store::{Store, StoredToml};
use proptest::prelude::*;
use serde::{Deserialize, Serialize};

use crate::{
    program::Sandbox,
    tools::chance::{mistyped, seeded},
};

#[derive(Debug, Default, PartialEq, Serialize, Deserialize)]
struct Tally {
    counts: BTreeMap<String, u32>,
}

impl StoredToml for Tally {
    const FORMAT: u32 = 1;
}

fn count(store: &mut Store, name: &str) {
    store.update("tally.toml", |tally: Option<Tally>| {
        let mut tally = tally.unwrap_or_default();
        *tally.counts.entry(name.into()).or_default() += 1;
        Some(tally)
    });
}

#[test]
fn two_savers_at_once_lose_nothing() {
    let home = Sandbox::new();
    std::thread::scope(|scope| {
        for name in ["one", "two"] {
            let home = home.path("");
            scope.spawn(move || (0..20).for_each(|_| count(&mut Store::open(&home), name)));
        }
    });
    let tally: Tally = Store::open(&home.path("")).read("tally.toml").unwrap();
    assert_eq!(tally.counts.into_values().collect::<Vec<_>>(), [20, 20]);
}

#[test]
fn a_damaged_or_newer_file_is_kept_aside_and_reported() {
    let home = Sandbox::new();
    for (index, (content, cause)) in
        [("format = 1\n[cou", "tally.toml:2:"), ("format = 2", "newer")].iter().enumerate()
    {
        let mut store = Store::open(&home.write("tally.toml", content).path(""));
        count(&mut store, "one");
        assert!(store.faults[0].to_string().contains(cause), "{:?}", store.faults);
        let aside = home.path(&format!("tally.toml.kept-{}", index + 1));
        assert_eq!(fs::read_to_string(aside).unwrap(), *content);
        assert_eq!(store.read::<Tally>("tally.toml").unwrap().counts["one"], 1);
    }
}

#[test]
fn a_folder_that_cannot_be_written_is_reported() {
    let home = Sandbox::new();
    let mut store = Store::open(&home.write("file", "").path("file/home"));
    count(&mut store, "one");
    assert!(store.faults[0].to_string().contains("cannot be written"));
}

proptest! {
    #![proptest_config(seeded(64))]

    #[test]
    fn any_file_is_used_or_kept_aside(text in mistyped("format = 1\n[counts]\nold = 7\n")) {
        let home = Sandbox::new();
        let mut store = Store::open(&home.write("tally.toml", &text).path(""));
        let is_used = store.read::<Tally>("tally.toml").is_some();
        let name = if is_used { "tally.toml" } else { "tally.toml.kept-1" };
        prop_assert_eq!(fs::read_to_string(home.path(name)).unwrap(), text);
        prop_assert_eq!(store.faults.is_empty(), is_used);
    }
}
