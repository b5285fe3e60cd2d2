//! Keeps the numbers by which a game speaks of its floors pointing at the same floors.

use serde_json::{Value, json};

use super::outline;
use super::schema::{Schema, Shape};
use crate::editor::document::{Address, Draft, Edit, Step};

/// The keys that hold a floor's number. A `depth` may hold a range of them.
const NUMBERED: [&str; 4] = ["floor_entered", "on_floor", "floor", "depth"];

/// An edit that moves, adds or removes floors.
pub struct Reordering {
    edit: Edit,
    /// For each floor afterwards, the number that it had before, unless it is new.
    order: Vec<Option<u32>>,
}

/// What a reordering comes to.
pub struct Renumbered {
    pub edits: Vec<Edit>,
    /// The numbers whose floor goes, and that would then mean another.
    pub stranded: Vec<Address>,
}

impl Reordering {
    /// What `edit` does to the floors, if it moves a plan or changes how often one repeats.
    pub fn of(draft: &Draft, edit: &Edit) -> Option<Self> {
        let at = edit.address();
        let plan = (at.key_at(0) == Some("floors")).then(|| at.first(2))?;
        let is_count = at == plan.key("repeat");
        let floors = outline::floors(draft);
        let first = floors.iter().position(|other| *other == plan)?;
        let count = floors.iter().filter(|&other| *other == plan).count();
        let mut order = unchanged(&floors);
        let mut own: Vec<_> = order.drain(first..first + count).collect();
        let mut gap = first;
        match edit {
            Edit::Set(_, value) if is_count => own.resize(outline::repeats(Some(value)), None),
            Edit::Remove(_) if is_count => own.truncate(1),
            Edit::Move { to, .. } if at == plan => {
                let last_before = floors.iter().rposition(|it| it.file == to.file && it < to);
                let start = floors.iter().position(|it| it.file == to.file)?;
                let end = last_before.map_or(start, |last| last + 1);
                gap = if end > first { end - count } else { end };
            }
            _ => return None,
        }
        order.splice(gap..gap, own);
        Some(Self { edit: edit.clone(), order })
    }

    /// Takes out one floor, leaving the others that its plan makes.
    pub fn removing(draft: &Draft, number: u32) -> Option<Self> {
        let floors = outline::floors(draft);
        let plan = floors.get(number.checked_sub(1)? as usize)?;
        let edit = match floors.iter().filter(|&other| other == plan).count() {
            1 => Edit::Remove(plan.clone()),
            count => Edit::Set(plan.key("repeat"), (count - 1).into()),
        };
        let mut order = unchanged(&floors);
        order.remove(number as usize - 1);
        Some(Self { edit, order })
    }

    /// The edit itself, with those that make the numbers follow.
    pub fn renumbered(self, draft: &Draft) -> Renumbered {
        let mut numbers = Vec::new();
        draft.tops().for_each(|top| find_numbers(draft, top, Schema::game(), &mut numbers));
        numbers.retain(|at| !matches!(&self.edit, Edit::Remove(gone) if at.is_within(gone)));
        let count = outline::floors(draft).len() as u32;
        let (mut edits, mut copies, mut stranded) = (Vec::new(), Vec::new(), Vec::new());
        for at in numbers {
            let Some(old) = draft.get(&at) else { continue };
            let (new, entry) = (self.follow(old, count), at.parent());
            match (&new[..], entry.last_index(), draft.get(&entry)) {
                ([same], ..) if same == old => {}
                ([only], ..) => edits.push(Edit::Set(at, only.clone())),
                // A table's entry whose floors are parted becomes one for each run of them.
                ([first, others @ ..], Some(index), Some(whole))
                    if at.last_key() == Some("depth") =>
                {
                    edits.push(Edit::Set(at, first.clone()));
                    copies.extend(others.iter().map(|depth| {
                        let mut copy = whole.clone();
                        copy["depth"] = depth.clone();
                        Edit::Insert(entry.parent().index(index + 1), copy)
                    }));
                }
                _ => stranded.push(at),
            }
        }
        edits.extend(copies.into_iter().rev());
        // A count goes first, so that dragging it is one step. The others would shift addresses.
        let place = if matches!(self.edit, Edit::Set(..)) { 0 } else { edits.len() };
        edits.insert(place, self.edit);
        Renumbered { edits, stranded }
    }

    /// The numbers or ranges that together say what `old` said among `count` floors.
    fn follow(&self, old: &Value, count: u32) -> Vec<Value> {
        let number = |value: &Value| u32::try_from(value.as_u64()?).ok();
        let range = number(old).map(|it| (it, it)).or_else(|| number(&old[0]).zip(number(&old[1])));
        let is_real = |&(least, most): &(u32, u32)| least.max(1) <= most.min(count);
        let Some((least, most)) = range.filter(is_real) else { return vec![old.clone()] };
        let is_meant = |floor: &Option<u32>| floor.is_some_and(|it| (least..=most).contains(&it));
        let (mut runs, mut end) = (Vec::new(), 0);
        while let Some(first) = self.order[end..].iter().position(is_meant).map(|it| end + it) {
            if old.is_number() {
                return vec![(first + 1).into()];
            }
            // A new floor is in the range if the one that it repeats is.
            let run = self.order[first..].iter().take_while(|&it| it.is_none() || is_meant(it));
            end = first + run.count();
            // An end that lies beyond the floors means "and so on".
            let least = if least == 0 && first == 0 { 0 } else { first + 1 };
            let is_open = most > count && end == self.order.len();
            runs.push(json!([least, if is_open { end.max(most as usize) } else { end }]));
        }
        // Beyond the last floor it is taken for no other.
        if runs.is_empty() && least as usize > self.order.len() { vec![old.clone()] } else { runs }
    }
}

fn unchanged(floors: &[Address]) -> Vec<Option<u32>> {
    (1..=floors.len() as u32).map(Some).collect()
}

/// It goes by the schema, so that a variable or a key of `data` named `floor` is left alone.
fn find_numbers(draft: &Draft, at: Address, schema: Schema, found: &mut Vec<Address>) {
    let Some(value) = draft.get(&at) else { return };
    match schema.shape() {
        Shape::Record { fields, is_short: true } if !value.is_object() => {
            find_numbers(draft, at, fields[0].schema, found)
        }
        Shape::List { item, .. } if !value.is_array() => find_numbers(draft, at, item, found),
        Shape::Either(forms) => {
            if let Some(form) = forms.into_iter().find(|form| form.fits(value)) {
                find_numbers(draft, at, form, found);
            }
        }
        // The keys that a map gives each of its rooms.
        Shape::Map { .. } if at.last_key() == Some("with") => {
            let room = Schema::at(&draft.main().key("rooms").key(""));
            room.into_iter().for_each(|room| find_numbers(draft, at.clone(), room, found));
        }
        shape => {
            let has_own_keys = matches!(shape, Shape::Record { .. } | Shape::Choice(_));
            for part in outline::children(draft, &at) {
                let Some(step) = part.steps.last() else { continue };
                let Some(inner) = schema.child(step) else { continue };
                let is_numbered = matches!(step, Step::Key(key) if NUMBERED.contains(&&**key));
                if has_own_keys && is_numbered && inner.fits(&json!(1)) {
                    found.push(part);
                } else {
                    find_numbers(draft, part, inner, found);
                }
            }
        }
    }
}
