//! What an editor needs to know of a game's files, even while the game does not load.

pub use crate::game::loader::Span;
pub use crate::game::survey::{
    Survey, SurveyedName, Written, WrittenName, composed, is_free, parse, parts, text_paths,
};
