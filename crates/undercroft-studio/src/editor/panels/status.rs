//! The verdict and the game's problems, under the map.

use eframe::egui::{Color32, ScrollArea, Ui};

use crate::editor::model::wording::{counted, place};
use crate::editor::session::Session;
use crate::editor::widgets::{Row, title};
use crate::editor::work::Problem;
use crate::look::{DIM, GOLD, RED, TEXT, capitalised};

pub fn ui(ui: &mut Ui, session: &mut Session) {
    let problems = session.work.problems.clone();
    let errors = problems.iter().filter(|problem| !problem.fault.is_warning()).count();
    match errors {
        _ if session.work.has_failed() => title(ui, "Undercroft has met a fault of its own", RED),
        _ if session.work.is_building() => title(ui, "Checking", DIM),
        0 => title(ui, "No problems", DIM),
        _ => title(ui, &counted(errors, "problem"), RED),
    }
    ScrollArea::vertical().id_salt("status").auto_shrink(false).show(ui, |ui| {
        problems.iter().for_each(|problem| problem_row(ui, session, problem));
    });
}

/// A message with a capital and a full stop, and with quotes in place of code marks.
pub fn sentence(message: &str) -> String {
    let quoted: String = (message.split('`').enumerate())
        .map(|(index, part)| if index % 2 == 1 { format!("“{part}”") } else { part.to_owned() })
        .collect();
    let is_ended = quoted.is_empty() || quoted.ends_with(['.', '?', '!']);
    capitalised(&quoted) + if is_ended { "" } else { "." }
}

fn problem_row(ui: &mut Ui, session: &mut Session, problem: &Problem) {
    let fault = &problem.fault;
    let located = match fault.line().zip(fault.column()) {
        Some((line, column)) => format!("{}:{line}:{column}", fault.file()),
        None => fault.file().to_owned(),
    };
    let place = problem.at.as_ref().map(|at| format!("{}. ", place(&session.draft(), at)));
    let color: Color32 = if fault.is_warning() { GOLD } else { RED };
    let row = Row {
        tag: located,
        color: Some(color.lerp_to_gamma(TEXT, 0.35)),
        ..Row::noted(sentence(fault.message()), place.unwrap_or_default() + &sentence(fault.help()))
    };
    let name = format!("{}: {}", row.tag, row.title);
    let row =
        ui.add(row).accessible_name(name).on_hover_ui(|ui| drop(ui.monospace(fault.to_string())));
    if let Some(at) = problem.at.as_ref().filter(|_| row.clicked()) {
        session.reveal(at);
    }
}
