//! Answers "where is this used?".

use eframe::egui::{Id, Ui, vec2};
use serde_json::json;

use crate::editor::model::names::NameKey;
use crate::editor::model::outline::{entry_of, section_of};
use crate::editor::model::schema::{Schema, Shape, Variant};
use crate::editor::model::wording::{place, trigger_summary};
use crate::editor::session::Session;
use crate::editor::widgets::{
    Icon, Press, ROW_HEIGHT, Row, field_label, finished_text, hint, label_width, section,
};
use crate::look::TEXT;

/// The rest of a longer list is counted.
const MOST_LISTED: usize = 200;

/// A field that renames `key` everywhere. Gives the new key once it has.
pub fn name_field(ui: &mut Ui, session: &mut Session, key: &NameKey) -> Option<NameKey> {
    let id = Id::unique(("name", key, ui.layer_id()));
    let width = label_width(ui);
    let typed = ui.horizontal(|ui| {
        field_label(ui, width, "Name", TEXT).on_hover_text("Renaming changes every use as well.");
        let size = vec2(ui.available_width() - 27.0, ROW_HEIGHT);
        ui.allocate_ui(size, |ui| finished_text(ui, id, "Name", &key.text)).inner
    });
    session.rename(key, &typed.inner?)
}

/// Lists the uses of `key`, and offers triggers for it. Says whether it has opened one of them.
pub fn ui(ui: &mut Ui, session: &mut Session, key: &NameKey) -> bool {
    let (draft, names) = (session.draft(), session.work.names.clone());
    let uses: Vec<_> = names.get(key).into_iter().flat_map(|name| name.uses()).collect();
    section(ui, &format!("Where is {} used?", key.text), |_| ());
    if uses.is_empty() {
        hint(ui, "Nowhere yet.");
    }
    let mut has_opened = false;
    for mention in uses.iter().take(MOST_LISTED) {
        let Some(at) = &mention.at else {
            hint(ui, &format!("In {}", mention.file));
            continue;
        };
        let entry = entry_of(at);
        let trigger = draft.get(&entry).filter(|_| section_of(&entry) == Some("triggers"));
        let note = trigger.map_or_else(|| at.file.clone(), trigger_summary);
        if ui.add(Row::noted(place(&draft, at), note)).clicked() {
            session.reveal(at);
            has_opened = true;
        }
    }
    if uses.len() > MOST_LISTED {
        hint(ui, &format!("and {} more", uses.len() - MOST_LISTED));
    }
    ui.horizontal_wrapped(|ui| {
        for event in events_about(key.noun) {
            let button = Press::new(format!("On {}", event.key.replace('_', " "))).with(Icon::ADD);
            if ui.add(button).on_hover_text(format!("A new trigger. {}", event.help)).clicked() {
                let stem = format!("{}_{}", event.key, key.text);
                session.add_trigger(
                    key.room.as_deref(),
                    &stem,
                    Some(json!({ event.key: key.text })),
                );
                has_opened = true;
            }
        }
    });
    has_opened
}

/// The events that are written with just a name of this kind.
fn events_about(noun: &str) -> Vec<Variant> {
    fn takes(schema: Schema, noun: &str) -> bool {
        match schema.shape() {
            Shape::Name { noun: own, .. } => own == noun,
            Shape::Record { fields, is_short: true } => takes(fields[0].schema, noun),
            _ => false,
        }
    }
    let mut events = Schema::game().definition("Event").kinds();
    events.retain(|event| event.payload.is_some_and(|payload| takes(payload, noun)));
    events
}
