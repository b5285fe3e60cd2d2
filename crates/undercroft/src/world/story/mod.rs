//! The world's side of the rules: doors, stairs and the end of the game.

use std::collections::BTreeSet;

use super::ground::Footing;
use super::orders::Refusal;
use super::stage::Report;
use super::{Event, World};
use crate::dungeon::Dungeon;
use crate::game::Terrain;
use crate::game::names::{EndingId, ItemId};
use crate::geom::{Direction, Pos};

#[derive(Clone, Debug, Default)]
pub(super) struct Story {
    open: BTreeSet<(u32, Pos)>,
    ending: Option<(bool, EndingId)>,
}

/// How a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub struct Ending<'a> {
    /// Whether it was won.
    pub won: bool,
    /// The ending's name.
    pub name: &'a str,
}

pub(super) type SavedStory = (BTreeSet<(u32, Pos)>, Option<(bool, u32)>);

impl Story {
    pub fn save(&self, _: &Dungeon) -> SavedStory {
        (self.open.clone(), self.ending.map(|(won, ending)| (won, ending.0)))
    }

    pub fn load((open, ending): SavedStory, _: &Dungeon) -> Result<Self, String> {
        Ok(Self { open, ending: ending.map(|(won, ending)| (won, EndingId(ending))) })
    }

    pub fn new(_: &Dungeon) -> Self {
        Self::default()
    }

    /// The rules' word on a step that the ground allows.
    pub fn may_step(&self, _floor: u32, _from: Pos, _direction: Direction) -> bool {
        true
    }
}

impl World {
    /// How the game ended, if it has.
    pub fn ending(&self) -> Option<Ending<'_>> {
        let (won, name) = self.story.ending?;
        Some(Ending { won, name: self.dungeon().game().name_of(name) })
    }

    /// What `tile` of the active floor is made of now.
    pub fn terrain(&self, tile: Pos) -> Terrain {
        self.stage.floor().terrain.get(tile).copied().unwrap_or_default()
    }

    /// Whether a cut-scene holds the hero.
    pub fn is_in_cut_scene(&self) -> bool {
        false
    }

    pub(super) fn is_over(&self) -> bool {
        self.story.ending.is_some()
    }

    /// What `tile` does to bodies now, leaving one-ways and traps aside.
    pub(super) fn footing(&self, tile: Pos) -> Footing {
        match self.terrain(tile) {
            Terrain::Door if !self.story.open.contains(&(self.floor(), tile)) => {
                Footing::WALL.with(Footing::UNLATCHED)
            }
            terrain => Footing::of(terrain),
        }
    }

    pub(super) fn begin_story(&mut self) {}

    pub(super) fn advance_story(&mut self) {}

    pub(super) fn hear(&mut self, report: Report) {
        match report {
            Report::Stepped { from, direction }
                if self.terrain(from.step(direction)) == Terrain::StairsDown =>
            {
                match self.dungeon().models().get(self.floor() as usize) {
                    Some(next) => self.teleport(next.number, next.start.unwrap_or_default()),
                    None => self.hear(Report::Ended { won: true, ending: EndingId(0) }),
                }
            }
            Report::Pushed { from, direction } => self.push(from, direction),
            Report::AtDoor(tile) => self.open(tile),
            Report::Ended { won, ending } if !self.is_over() => {
                self.story.ending = Some((won, ending));
                self.stage.emit(Event::Ended { won, name: self.stage.labels.of(ending) });
            }
            _ => {}
        }
    }

    pub(super) fn push(&mut self, from: Pos, direction: Direction) {
        self.open(from.step(direction));
    }

    fn open(&mut self, tile: Pos) {
        if self.terrain(tile) == Terrain::Door && self.story.open.insert((self.floor(), tile)) {
            self.stage.stale_tiles.push(tile);
        }
    }

    pub(super) fn teleport(&mut self, floor: u32, tile: Pos) {
        self.stage.go_to(floor, tile);
    }

    pub(super) fn use_tile(&mut self, _own: Pos, _facing: Direction) {}

    pub(super) fn choose(&mut self, _answer: u32) -> Result<(), Refusal> {
        Err("no question is being asked".into())
    }

    pub(super) fn signal(&mut self, name: &str) -> Result<(), Refusal> {
        Err(format!("no trigger listens for the signal `{name}`"))
    }

    pub(super) fn count_of(&self, _item: ItemId) -> u32 {
        0
    }

    /// The generated keys that are held for the active floor, each with its count.
    pub(super) fn keys_held(&self) -> impl Iterator<Item = (&str, u32)> {
        std::iter::empty()
    }

    /// Takes one of an item that has been consumed.
    pub(super) fn spend_item(&mut self, _item: ItemId) {}

    /// Gives one of an item that was picked up as loot.
    pub(super) fn collect_item(&mut self, _item: ItemId) {}
}
