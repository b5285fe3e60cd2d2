//! Keeps a double-click from deleting twice.
//!
//! Deleting one thing often brings the button of another under the pointer.

use eframe::egui::{Id, Pos2, Response};

/// Longer than egui's own double-click, since systems allow half a second.
const SECONDS: f64 = 0.6;
const DISTANCE: f32 = 8.0;

/// Whether `button` was clicked, other than by the rest of a double-click that has just deleted.
pub fn is_asked(button: &Response) -> bool {
    let Some(at) = button.interact_pointer_pos().filter(|_| button.clicked()) else {
        return button.clicked();
    };
    let (id, now) = (Id::unique("last deletion"), button.ctx.input(|input| input.time));
    button.ctx.data_mut(|data| {
        let last = data.get_temp::<(f64, Pos2)>(id);
        let is_echo =
            last.is_some_and(|(then, there)| now - then < SECONDS && there.distance(at) < DISTANCE);
        if !is_echo {
            data.insert_temp(id, (now, at));
        }
        !is_echo
    })
}
