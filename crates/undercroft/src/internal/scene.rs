//! Unpromised parts of `scene`.

pub use crate::scene::extras::{Icon, SceneExtras};
pub use crate::scene::minimap::Minimap;
pub use crate::scene::paint::Overlay;
pub use crate::scene::stills::tiles_picture;
