//! A deterministic 2D level and gameplay kit. Describe a game in JSON, and Undercroft generates
//! its dungeon, proves that no player can get stuck in it, and plays it.
//!
//! ```
//! use undercroft::game::Game;
//! use undercroft::geom::Direction;
//! use undercroft::prove::{Verdict, prove};
//! use undercroft::world::{Command, World};
//!
//! // `Game::open("my-game")` loads the same from a file or a folder.
//! let game = Game::from_json(
//!     r#"{"format": 1, "floors": [{"layout": {"bsp": {"size": [80, 50], "max_room": 16}}, "locks": 2}]}"#,
//! )?;
//!
//! let dungeon = undercroft::generate::dungeon(&game, "any seed")?;
//! for floor in dungeon.floors() {
//!     println!("{floor}");
//! }
//! assert_eq!(prove(&dungeon).verdict(), Verdict::Proved);
//!
//! let mut world = World::new(&dungeon);
//! for _ in 0..60 {
//!     for event in world.step(&[Command::Move { direction: Direction::East.into() }]) {
//!         println!("{event:?}");
//!     }
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! The same game, seed and commands give the same result on every platform. The library has no
//! clock, threads or window, and touches a disk only through [`game::Folder`], so it runs in any
//! engine and on wasm.
//!
//! | To | Start at |
//! |---|---|
//! | Load a game | [`game::Game`] |
//! | Make a dungeon and read it | [`generate::dungeon`], [`dungeon::FloorView`] |
//! | Prove it | [`prove::prove`] |
//! | Play, save and load it | [`world::World`] |
//! | Test it with a script, or record it | [`script::Script`], [`script::Recorder`] |
//! | Draw it | [`scene::Scene`] |
//! | Write PNG, JSON, Tiled, LDtk or Godot files | [`export::files`], or [`export::outputs`] to stream them |
//! | Play minesweeper, with no game | [`mines::Board`] |
//! | Find nearest enemies, with no game | [`geom::NearestEnemies`] |
//!
//! The package's `examples` folder has a small program for each main idea.

#![forbid(unsafe_code)]
#![warn(missing_docs)]

pub mod dungeon;
pub mod export;
pub mod game;
pub mod generate;
pub mod geom;
mod maps;
pub mod mines;
pub mod prove;
mod rules;
pub mod scene;
pub mod script;
pub mod world;

#[doc(hidden)]
pub mod internal;

#[cfg(doctest)]
mod manual {
    #[doc = include_str!("../../../docs/mines.md")]
    struct Mines;
    #[doc = include_str!("../../../docs/proving.md")]
    struct Proving;
    #[doc = include_str!("../../../docs/world.md")]
    struct World;
}
