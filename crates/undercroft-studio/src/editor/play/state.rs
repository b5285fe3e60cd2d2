//! The switches, variables and inventory of a running game, to read and to change.

use eframe::egui::{Color32, DragValue, Label, Sense, Ui, Vec2};
use undercroft::world::{Command, World};

use crate::editor::session::Session;
use crate::editor::widgets::{hint, line, section};

/// Gives the change that was asked for.
pub fn ui(ui: &mut Ui, world: &World, session: &Session) -> Option<Command> {
    let mut command = None;
    let is_free = !world.is_in_cut_scene() && world.ending().is_none();
    ui.add_enabled_ui(is_free, |ui| {
        group(ui, "Switches", world.switches(), |ui, (name, mut on)| {
            if ui.checkbox(&mut on, &name).changed() {
                command = Some(Command::SetSwitch { name, on });
            }
        });
        group(ui, "Variables", world.variables(), |ui, (name, mut value)| {
            if number(ui, session, &name, DragValue::new(&mut value)) {
                command = Some(Command::SetVariable { name, to: value });
            }
        });
        let declared =
            session.work.names.seen_from(None).all("item").map(|name| name.key.text.as_str());
        let declared: Vec<_> = declared.collect();
        let held =
            |name| world.inventory().find(|item| item.name == name).map_or(0, |item| item.count);
        group(ui, "Inventory", declared.iter(), |ui, &item| {
            let mut count = held(item);
            if number(ui, session, item, DragValue::new(&mut count)) {
                command = Some(Command::SetItemCount { item: item.to_owned(), to: count });
            }
        });
        for key in world.inventory().filter(|item| !declared.contains(&item.name)) {
            hint(ui, &format!("{} x {}, for this floor", key.count, key.name));
        }
    });
    command
}

fn group<T>(
    ui: &mut Ui,
    name: &str,
    entries: impl Iterator<Item = T>,
    mut row: impl FnMut(&mut Ui, T),
) {
    section(ui, name, |_| ());
    if entries.map(|entry| row(ui, entry)).count() == 0 {
        hint(ui, "This game has none.");
    }
}

/// Says whether it was changed.
fn number(ui: &mut Ui, session: &Session, name: &str, field: DragValue) -> bool {
    let field = |ui: &mut Ui, (): &mut ()| {
        ui.add(field.speed(0.1).update_while_editing(false)).accessible_name(name)
    };
    let label = |ui: &mut Ui, (): &mut ()| {
        let is_item = session.work.names.seen_from(None).find("item", name).is_some();
        if let Some(picture) = session.picture_of("item", name).filter(|_| is_item) {
            let (rect, _) = ui.allocate_exact_size(Vec2::splat(16.0), Sense::hover());
            picture.paint_within(ui.painter(), rect, Color32::WHITE);
        }
        ui.add(Label::new(name).truncate());
    };
    line(ui, &mut (), field, label).changed()
}
