//! The comments of a tuning file, by key, for the panel to show.

use std::collections::BTreeMap;

use toml_edit::{DocumentMut, Item, RawString, Table};

/// Each key's comment: the lines just above it, and what follows its value.
pub fn comments(text: &str) -> BTreeMap<String, String> {
    let mut found = BTreeMap::new();
    gather(text.parse::<DocumentMut>().unwrap_or_default().as_table(), "", &mut found);
    found
}

fn gather(table: &Table, prefix: &str, found: &mut BTreeMap<String, String>) {
    for (name, item) in table {
        match item {
            Item::Table(inner) => gather(inner, &format!("{prefix}{name}."), found),
            Item::Value(value) => {
                let above = table.key(name).and_then(|key| key.leaf_decor().prefix());
                let comment = [above, value.decor().suffix()].map(words).concat();
                found.insert(format!("{prefix}{name}"), comment.join(" "));
            }
            _ => {}
        }
    }
}

fn words(comment: Option<&RawString>) -> Vec<&str> {
    let comment = comment.and_then(RawString::as_str).unwrap_or_default();
    let lines: Vec<&str> = comment.trim_end_matches([' ', '\t']).lines().collect();
    let last_paragraph = lines.rsplit(|line| line.trim().is_empty()).next().unwrap_or_default();
    let words = last_paragraph.iter().flat_map(|line| line.split_whitespace());
    words.filter(|&word| word != "#").collect()
}
