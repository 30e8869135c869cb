//! Input scripts: each line gives a tick, and all that is held from that tick on.

use std::path::Path;

use super::{Action, Fault, Intent, Timeline, files, replay::TICK_LIMIT, unknown};

/// Room for a line on every tick of a day.
const SIZE_LIMIT: u64 = 512 * files::MIB;

/// Reads a script file.
pub fn read<A: Action>(path: &Path) -> Result<Timeline<Intent<A>>, Fault> {
    parse(path, &files::read_text(path, SIZE_LIMIT)?)
}

/// Reads the `text` of the script at `path`.
pub fn parse<A: Action>(path: &Path, text: &str) -> Result<Timeline<Intent<A>>, Fault> {
    let fault_at = |word: &str, cause| {
        Fault::new(path, cause).at_offset(text, word.as_ptr().addr() - text.as_ptr().addr())
    };
    let lines = text.split(['\n', '\r']).filter_map(|line| {
        let mut words = line.split('#').next()?.split_whitespace();
        Some((words.next()?, words))
    });
    // The last tick first, so that a script which is too long is refused at once.
    if let Some((word, _)) = lines.clone().next_back()
        && word.parse::<u64>().is_ok()
    {
        parse_tick(word, None).map_err(|cause| fault_at(word, cause))?;
    }
    let (mut intents, mut last_tick) = (Timeline::default(), None);
    for (word, mut words) in lines {
        let tick = parse_tick(word, last_tick).map_err(|cause| fault_at(word, cause))?;
        let held = words.try_fold(Intent::default(), |held, word| {
            hold(held, word).map_err(|cause| fault_at(word, cause))
        })?;
        // A press lasts one tick, and what is held lasts until the next line.
        let intent = held.following(intents.get(tick));
        intents.insert(tick, intent);
        if intent.any_pressed() {
            intents.insert(tick + 1, held);
        }
        last_tick = Some(tick);
    }
    Ok(intents)
}

fn parse_tick(word: &str, last: Option<u32>) -> Result<u32, String> {
    let tick: u64 = word.parse().map_err(|_| "a line must start with its tick, a whole number")?;
    match (u32::try_from(tick), last) {
        (Ok(tick), Some(last)) if tick <= last => {
            Err(format!("tick {tick} must come after tick {last}; give each tick one line"))
        }
        (Ok(tick), _) if tick <= TICK_LIMIT => Ok(tick),
        _ => Err(format!("tick {tick} is past the limit of 24 hours ({TICK_LIMIT} ticks)")),
    }
}

fn hold<A: Action>(intent: Intent<A>, word: &str) -> Result<Intent<A>, String> {
    let (name, value) = word.split_once('=').map_or((word, None), |(name, it)| (name, Some(it)));
    if let Some(axis) = A::AXES.iter().find(|axis| axis.name.eq_ignore_ascii_case(name)) {
        let value = value.and_then(|it| it.parse().ok()).filter(|it| (-1.0..=1.0).contains(it));
        let held = value.map(|value| intent.with_axis(axis.action, value));
        return held.ok_or_else(|| format!("`{name}` takes a value from -1 to 1, as `{name}=0.5`"));
    }
    match A::BUTTONS.iter().find(|(_, button)| button.eq_ignore_ascii_case(name)) {
        Some(&(button, _)) if value.is_none() => Ok(intent.with_held(button, true)),
        Some(_) => Err(format!("`{name}` is a button, and takes no value")),
        None => {
            let axes = A::AXES.iter().map(|axis| axis.name);
            Err(unknown("action", name, axes.chain(A::BUTTONS.iter().map(|&(_, name)| name))))
        }
    }
}
