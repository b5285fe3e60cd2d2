//! What actions do on the stage. Whatever is only seen or heard leaves as an event.

use std::sync::Arc;

use super::director::{Director, Fade, Focus, Pause};
use crate::game::action::{self, Action, Spawn, Walk};
use crate::game::names::{NamedUnitId, TeamId};
use crate::game::value::Seconds;
use crate::geom::{Fixed, Vec2};
use crate::rules::Owner;
use crate::world::Event;
use crate::world::damage::Hit;
use crate::world::spawn::Birth;
use crate::world::stage::Stage;
use crate::world::unit::{HERO_SLOT, Slot};

const PICTURE_TIME: Seconds = Seconds::ticks(120);
const FADE_TIME: Seconds = Seconds::ticks(30);
const SHAKE_STRENGTH: Fixed = Fixed::ratio(1, 4);

impl Director<'_> {
    pub(super) fn stage_action(&mut self, action: &Action, owner: Owner) {
        let (rules, tick) = (self.rules, self.stage.tick);
        let content = rules.game().content();
        match action {
            Action::StartTimer(name) => {
                self.staging.clock.start(rules.named(*name, owner), tick, rules);
            }
            Action::Wait(Seconds { ticks: 0 }) => {}
            Action::Wait(time) => {
                self.staging.pause = Some(Pause::Tick(tick + u64::from(time.ticks)))
            }
            Action::Walk(walk) => self.begin_walk(walk, owner),
            Action::Spawn(spawn) => self.spawn(spawn, owner),
            Action::Remove(name) => {
                self.each_but_hero(*name, owner, |stage, slot| stage.remove(content, slot));
            }
            Action::Teleport(teleport) => {
                self.each_but_hero(teleport.unit, owner, |stage, slot| {
                    let floor = stage.level.number;
                    if let Some((_, tile)) =
                        rules.landing(teleport.to, owner, floor).filter(|it| it.0 == floor)
                    {
                        let unit = &mut stage.level.units[slot as usize];
                        unit.put_on(tile);
                        (unit.home, unit.goal) = (tile, None);
                    }
                })
            }
            Action::SetBehaviour(set) => {
                self.each_but_hero(set.unit, owner, |stage, slot| {
                    stage.set_behaviour(slot, set.to)
                });
            }
            Action::Damage(points) => {
                // A cut-scene shelters the hero from all but its own actions.
                let is_held = std::mem::take(&mut self.stage.controls.is_held);
                self.each_unit(points.unit, owner, |stage, slot| {
                    stage.land(content, Hit { pierces: true, ..Hit::new(slot, points.amount.0) });
                });
                self.stage.controls.is_held = is_held;
            }
            Action::Heal(points) => {
                self.each_unit(points.unit, owner, |stage, slot| stage.heal(slot, points.amount.0));
            }
            Action::GiveStatus(it) => {
                self.each_unit(it.unit, owner, |stage, slot| stage.give_status(slot, it.status));
            }
            Action::CureStatus(it) => {
                self.each_unit(it.unit, owner, |stage, slot| stage.cure(slot, it.status));
            }
            Action::Upgrade(it) => self.stage.upgrade(it.team.unwrap_or(TeamId::PLAYER), it.kind),
            Action::SetSprite(set) => {
                for &(floor, prop) in rules.props_named(set.prop, owner) {
                    self.staging.sprites.insert((floor, prop), set.to);
                    let tile = rules.floor(floor).things[prop.index()].pos;
                    self.show(floor, Event::PropChanged { thing: prop.0, tile });
                }
            }
            Action::Focus(focus) => self.focus(focus, owner),
            other => {
                let event = self.present(other);
                self.stage.events.extend(event);
            }
        }
    }

    /// The event of an action that is only seen or heard. What lasts of it is kept for saves.
    fn present(&mut self, action: &Action) -> Option<Event> {
        let (labels, tick) = (&self.stage.labels, self.stage.tick);
        Some(match action {
            Action::GiveItem(item) => Event::ItemGiven { item: labels.of(*item) },
            Action::TakeItem(item) => Event::ItemTaken { item: labels.of(*item) },
            Action::Say(line) => Event::Said {
                text: line.text.as_str().into(),
                speaker: line.speaker.as_deref().map(Arc::from),
            },
            Action::ShowPicture(picture) => {
                let ticks = picture.seconds.unwrap_or(PICTURE_TIME).ticks;
                self.staging.picture = Some((picture.sprite, tick + u64::from(ticks)));
                Event::PictureShown { sprite: labels.of(picture.sprite), ticks }
            }
            Action::PlaySound(sound) => Event::SoundPlayed { sound: labels.of(*sound) },
            Action::PlayMusic(music) => {
                self.staging.music = *music;
                Event::MusicChanged { music: music.map(|music| labels.of(music)) }
            }
            Action::SetLight(level) => {
                self.staging.light.insert(self.stage.level.number, level.0);
                Event::LightChanged { level: level.0 }
            }
            Action::Shake(shake) => Event::CameraShaken {
                ticks: shake.seconds.ticks,
                strength: shake.strength.map_or(SHAKE_STRENGTH, |strength| strength.0),
            },
            Action::Fade(fade) => {
                let (to, ticks) = (fade.to.0, fade.seconds.unwrap_or(FADE_TIME).ticks);
                let from = self.staging.fade.level(tick).0;
                self.staging.fade = Fade { from, to: to.0, began: tick, ticks };
                Event::Faded { to, ticks }
            }
            Action::RevealMap => {
                self.stage.reveal_map();
                Event::MapRevealed
            }
            Action::SendSignal(signal) => Event::Signalled { name: labels.of(*signal) },
            _ => return None,
        })
    }

    /// Only the rules move the hero, even when they are the `toucher`.
    fn each_but_hero(&mut self, name: NamedUnitId, owner: Owner, act: impl Fn(&mut Stage, Slot)) {
        self.each_unit(name, owner, |stage, slot| {
            if slot != HERO_SLOT {
                act(stage, slot);
            }
        });
    }

    fn begin_walk(&mut self, walk: &Walk, owner: Owner) {
        let (floor, began) = (self.stage.level.number, self.stage.tick);
        let goal = self.rules.landing(walk.to, owner, floor).filter(|goal| goal.0 == floor);
        let walker = self.cast().here(walk.unit, owner).find(|(slot, _)| *slot != HERO_SLOT);
        if let (Some((_, goal)), Some((slot, walker))) = (goal, walker) {
            let (unit, tile) = (walker.id, walker.tile());
            self.staging.pause = Some(Pause::Walk { unit, began, tile, on_tile_since: began });
            self.stage.send_on_errand(slot, Some(goal));
        } else {
            self.note_walk_not_begun(walk, goal.is_some());
        }
    }

    fn spawn(&mut self, spawn: &Spawn, owner: Owner) {
        let (rules, hero_floor) = (self.rules, self.stage.level.number);
        let Some((floor, middle)) = rules.landing(spawn.at, owner, hero_floor) else { return };
        let part = rules.area(spawn.at, owner).and_then(|area| rules.area_part(area, floor));
        let mut tiles = part.map_or_else(Vec::new, |part| part.tiles.clone());
        tiles.retain(|&tile| rules.is_open_ground(floor, tile) || tile == middle);
        tiles.sort_by_key(|tile| tile.steps_to(middle));
        let team = spawn.team.unwrap_or(rules.game().content().units[spawn.kind].usual_team());
        let birth = Birth {
            room: rules.home_of(spawn, owner, hero_floor).map(|home| home.room),
            name: spawn.name.map(|name| name.0),
            behaviour: spawn.behaviour,
            ..Birth::new(spawn.kind, team, Vec2::ZERO)
        };
        let count = spawn.count.map_or(1, |count| count.0 as usize);
        self.stage.on_floor(floor, |stage| {
            for &tile in tiles.iter().cycle().take(count) {
                stage.spawn(Birth { position: Vec2::centre_of(tile), ..birth });
            }
        });
    }

    fn focus(&mut self, focus: &action::Focus, owner: Owner) {
        let (rules, floor) = (self.rules, self.stage.level.number);
        let part = focus.area.and_then(|name| rules.area_part(rules.area(name, owner)?, floor));
        let tile = part.and_then(|part| part.landing.or(part.tiles.first().copied()));
        let unit = focus.unit.and_then(|name| self.cast().here(name, owner).next());
        let unit = unit.filter(|(slot, _)| *slot != HERO_SLOT).map(|(_, unit)| unit.id);
        self.staging.focus = tile.map(Focus::Tile).or(unit.map(Focus::Unit));
        self.stage.emit(Event::Focused { tile, unit });
    }
}
