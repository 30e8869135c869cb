//! Boards as text and as fumen, and queues.

use std::path::Path;

use pentacade::sim::blocks::{Cell, Field, Kind, Setup, fumen};
use proptest::prelude::*;

use super::run::field;
use crate::{program::Sandbox, tools::chance::seeded};

/// Worked out from the format: 220 empty cells, a T and two grey ones, and 17 empty ones.
const SAMPLE: &str = "v115@bhwwB8QeAgH";

fn read_file(content: &str) -> Result<Field, String> {
    let sandbox = Sandbox::new();
    let path = sandbox.write("board.txt", content).path("board.txt").display().to_string();
    Setup::read_board(&path).map_err(|fault| fault.to_string().replace(&path, "board.txt"))
}

#[test]
fn a_board_reads_the_same_however_it_was_saved() {
    let expected = field("T......... ####.####Z");
    for text in [
        "T.........\n####.####Z",
        "\u{feff}T.........\r\n####.####Z\r\n\r\n",
        "\n\tt_________  \n  XXxx_GGggz\t\n",
    ] {
        assert_eq!(read_file(text), Ok(expected.clone()), "{text:?}");
    }
    assert_eq!(expected.to_string(), "T.........\n####.####Z\n");
}

#[test]
fn a_bad_board_or_queue_is_pointed_at() {
    let too_high = "#.........\n".repeat(41);
    for (text, start) in [
        ("..........\n  ...é......", "board.txt:2:6: `é` is no cell"),
        ("..........\n\n#########", "board.txt:3:10: the row has 9 cells"),
        ("###########", "board.txt:1:11: the row has 11 cells"),
        (&too_high, "board.txt:41:1: the board is too high"),
    ] {
        let fault = read_file(text).unwrap_err();
        assert!(fault.starts_with(start), "{fault}");
    }
    assert_eq!(Setup::read_queue("t, i o"), Ok(vec![Kind::T, Kind::I, Kind::O]));
    assert!(Setup::read_queue("TIX").unwrap_err().to_string().starts_with("--queue:1:3: `X`"));
    assert!(Setup::read_queue(&"T".repeat(10_001)).unwrap_err().message.contains("too long"));
}

#[test]
fn a_fumen_is_read_bare_in_a_link_or_from_a_file() {
    let expected = field("T##.......");
    assert_eq!(fumen::encode(&expected).unwrap(), SAMPLE);
    assert_eq!(fumen::encode(&Field::default()).unwrap(), "v115@vhAAgH");
    for text in [
        SAMPLE,
        "https://example.org/fumen/?m115@bhww?B8QeAgH#english",
        "https://example.org/#?d=v115%40bhw%3FwB8QeAgH&page=2",
    ] {
        assert_eq!(Setup::read_board(text), Ok(expected.clone()), "{text}");
        assert_eq!(read_file(&format!("{text}\r\n")), Ok(expected.clone()), "{text}");
    }
}

#[test]
fn a_bad_fumen_is_pointed_at() {
    for (text, start) in [
        ("v115@bhww", "--board:1:10: the fumen ends early"),
        ("v115@bhw!B8QeAgH", "--board:1:9: a fumen has only letters"),
        ("v115@bhwwB8bhAgH", "--board:1:12: the fumen's field is damaged"),
        ("v115@AAwwB8QeAgH", "--board:1:6: the fumen's field is damaged"),
        ("v110@7eEfxr", "--board:1:2: this fumen is not of version 115"),
    ] {
        let fault = Setup::read_board(text).unwrap_err().to_string();
        assert!(fault.starts_with(start), "{fault}");
    }
    assert_eq!(fumen::encode(&field(&"#......... ".repeat(24))), None);
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn fields_survive_both_forms(rows in "([.#IOTLJSZ]{10} ){0,23}") {
        let field = field(&rows);
        prop_assert_eq!(&Field::parse(Path::new(""), &field.to_string()).unwrap(), &field);
        prop_assert_eq!(&Setup::read_board(&fumen::encode(&field).unwrap()).unwrap(), &field);
    }

    #[test]
    fn any_text_gives_a_queue_of_its_letters_or_a_place(text in "[TIOLtiolé, \t]{0,8}") {
        match Setup::read_queue(&text) {
            Ok(queue) => prop_assert_eq!(queue.len(), text.matches(char::is_alphabetic).count()),
            Err(fault) => prop_assert_eq!(text.chars().nth(fault.place.unwrap().1 - 1), Some('é')),
        }
    }

    #[test]
    fn any_text_gives_a_field_or_a_place(text in "(v115@)?(bh|vh|ww|AgH|%4|%40|[a-zA-Z0-9é?#. \n]){0,12}") {
        for result in [fumen::decode(Path::new(""), &text), Field::parse(Path::new(""), &text)] {
            match result {
                Ok(field) => prop_assert_eq!(field.cells()[39], [Cell::Empty; 10]),
                Err(fault) => prop_assert!(fault.place.is_some()),
            }
        }
    }
}
