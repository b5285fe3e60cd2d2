//! Finds an entry again after its list has changed in ways that are not known, as by a reload.

use serde_json::Value;

use super::outline;
use crate::editor::document::{Address, Draft, Step};

/// Where the value that was at `at` is now, unless an entry on the way to it has gone.
pub fn address(before: &Draft, after: &Draft, at: &Address) -> Option<Address> {
    let mut now = at.first(0);
    for (depth, step) in at.steps.iter().enumerate() {
        now = match step {
            Step::Key(key) => now.key(key),
            Step::Index(index) => {
                let (old, new) = (before.get(&at.first(depth))?, after.get(&now)?);
                now.index(position(old.as_array()?, new.as_array()?, *index)?)
            }
        };
    }
    Some(now)
}

/// The number that a floor has now.
pub fn floor(before: &Draft, after: &Draft, number: u32) -> Option<u32> {
    let (old, index) = (outline::floors(before), number.checked_sub(1)? as usize);
    let (was, plan) = old.get(index).and_then(|was| Some((was, address(before, after, was)?)))?;
    let earlier_repeats = old[..index].iter().filter(|&other| other == was).count();
    let repeats = (1..).zip(outline::floors(after)).filter(|(_, other)| *other == plan);
    repeats.take(earlier_repeats + 1).last().map(|(number, _)| number)
}

/// Pairs off the entries, by the surest likeness first, until the one at `index` has a partner.
fn position(old: &[Value], new: &[Value], index: usize) -> Option<usize> {
    let is_in_place = |at: &usize| old.get(*at) == new.get(*at);
    old.get(index)?;
    if is_in_place(&index) {
        return Some(index);
    }
    let [mut olds, mut news] =
        [old, new].map(|list| (0..list.len()).filter(|at| !is_in_place(at)).collect::<Vec<_>>());
    let has_same_name = |a: &Value, b: &Value| a["name"].is_string() && a["name"] == b["name"];
    for is_alike in [Value::eq, has_same_name] {
        let mut unpaired = Vec::new();
        for from in olds {
            let partner = news.iter().position(|&to| is_alike(&old[from], &new[to]));
            match partner.map(|partner| news.remove(partner)) {
                Some(to) if from == index => return Some(to),
                Some(_) => {}
                None => unpaired.push(from),
            }
        }
        olds = unpaired;
    }
    // What is left was edited, added or removed.
    let rank = olds.iter().position(|&from| from == index)?;
    if olds.len() == news.len() {
        return Some(news[rank]);
    }
    let shared = |from: usize, to: usize| {
        let fields = old[from].as_object().into_iter().flatten();
        fields.filter(|(key, value)| new[to].get(key) == Some(value)).count()
    };
    let best = news.into_iter().max_by_key(|&to| shared(index, to))?;
    let is_closest = olds.iter().all(|&from| shared(from, best) <= shared(index, best));
    (shared(index, best) > 0 && is_closest).then_some(best)
}
