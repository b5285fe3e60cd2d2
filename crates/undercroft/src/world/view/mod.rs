//! Read-only windows on a world, for drawing it and for showing its state.

mod floor;
mod item;
mod minefield;
mod team;
mod unit;

pub use floor::{ProjectileView, RoomIcon, TrapView};
pub use item::HeldItem;
pub use team::{Offer, TeamView};
pub use unit::UnitView;
