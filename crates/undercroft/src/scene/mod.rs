//! Draws floors and worlds, from above or isometric, as quads on one atlas or as pictures.
//!
//! Invariant: drawing only reads. It has its own chance and its own floats, so nothing here can
//! change a world. A window and a PNG draw the same quads, so they agree.
//!
//! ```
//! use undercroft::game::Game;
//! use undercroft::scene::{Camera, Scene, rasterize};
//! use undercroft::world::World;
//!
//! let game = Game::from_json(r#"{"format": 1, "floors": [{"layout": {"drawn": {"rows": ["@.+.>"]}}}]}"#)?;
//! let dungeon = undercroft::generate::dungeon(&game, 7)?;
//! let (mut world, mut scene) = (World::new(&dungeon), Scene::new(&dungeon));
//! let atlas = scene.atlas().clone(); // A window would upload it, once.
//! let mut camera = Camera::new(game.view(), [320, 240]);
//!
//! world.step(&[]);
//! scene.observe(&world);
//! scene.follow(&world, &mut camera, 1.0);
//! let png = rasterize(scene.draw(&world, &camera, 1.0), &atlas, camera.size).to_png();
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

// Pixels, and places on the screen.
mod camera;
mod canvas;
mod picture;
mod point;
mod raster;
mod tint;

// What things look like.
mod art;
mod looks;
mod tiling;

// One frame, and what lasts between frames.
pub(crate) mod extras;
mod light;
mod memory;
pub(crate) mod minimap;
pub(crate) mod paint;
mod site;
pub(crate) mod stills;
mod survey;
mod veil;
mod viewer;

#[cfg(test)]
mod tests;

pub use camera::Camera;
pub use picture::Picture;
pub use raster::{Quad, rasterize};
pub use stills::{floor_map, floor_picture, screenshot};
pub use viewer::Scene;

pub(crate) use art::sheet::{tile_blocks, wall_tiles};
pub(crate) use stills::{floor_plan, tile_sheet};
pub(crate) use tiling::{LAYER_NAMES, Tiling};
