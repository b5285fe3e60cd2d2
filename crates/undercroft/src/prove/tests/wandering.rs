//! The real world, played at random, comes only to states that the search has been to.
//!
//! The plain search shares the prover's idea of what a move is. This holds that idea to the world,
//! with its cut-scenes, its blows and its several commands in one tick.

use std::collections::BTreeSet;
use std::ops::Range;

use super::random_game::Maker;
use super::*;
use crate::geom::{Direction, Rng};
use crate::prove::board::Board;
use crate::prove::search::Search;
use crate::rules::{Progress, Rules};
use crate::world::Command;

const TICKS: u32 = 600;
const PLAYS: u32 = 3;

/// All that bears on progress and that the world has a slot for.
fn kept(board: &Board, world_rules: &Rules, (rules, progress): (&Rules, &Progress)) -> Vec<i32> {
    let slots = world_rules.slots().filter(|&slot| board.model.kept.slot(slot));
    slots.map(|slot| rules.read(progress, slot)).collect()
}

fn whims(world: &World, rng: &mut Rng) -> Vec<Command> {
    let direction = *rng.pick(&Direction::ALL).unwrap();
    let answers = world.question().map(|question| question.answers.len() as i32);
    let mut commands =
        vec![Command::Choose { answer: rng.between(1, answers.unwrap_or(1)) as u32 }];
    for (one_in, command) in [
        (12, Command::Move { direction: direction.into() }),
        (40, Command::Push { direction }),
        (10, Command::Use),
        (10, Command::Attack { aim: None }),
        (80, Command::UseItem { item: "potion".into() }),
    ] {
        commands.extend((rng.below(one_in) == 0).then_some(command));
    }
    commands
}

/// How many states the world came to, unless the search does not cover the game.
fn wander(seed: u64) -> Option<usize> {
    let game = Game::from_json(&Maker::game(seed).to_string()).ok()?;
    let dungeon = generate::dungeon(&game, 0).unwrap();
    let (board, world_rules) = (Board::new(&dungeon), Rules::new(&dungeon));
    board.model.doubts.first().is_none().then_some(())?;
    let states = Search::every_state(&board, Budget { states: 3000, ..Budget::default() })?;
    let of_search = |(progress, zone): &(Progress, u32)| {
        (kept(&board, &world_rules, (board.rules(), progress)), *zone)
    };
    let searched: BTreeSet<_> = states.iter().map(of_search).collect();

    let (mut rng, mut seen) = (Rng::stream(&seed.into(), 0, "whims"), BTreeSet::new());
    for _ in 0..PLAYS {
        let mut world = World::new(&dungeon);
        for _ in 0..TICKS {
            world.step(&whims(&world, &mut rng));
            assert_eq!(world.error(), None, "seed {seed}\n{}", game.texts()[0].text);
            if world.ending().is_some() {
                break;
            } else if !world.is_in_cut_scene() {
                let spot = hero_spot(&world);
                let zone = board.zone_at(spot.floor, spot.tile).unwrap();
                let state = (kept(&board, &world_rules, world.rules()), zone);
                let (events, text) = (world.events(), &game.texts()[0].text);
                assert!(searched.contains(&state), "seed {seed}, {spot:?}: {events:?}\n{text}");
                seen.insert(state);
            }
        }
    }
    Some(seen.len())
}

fn wander_all(seeds: Range<u64>) {
    let games = seeds.end - seeds.start;
    // One fault should not hide the others.
    let outcomes: Vec<_> = seeds.map(|seed| std::panic::catch_unwind(|| wander(seed))).collect();
    assert_eq!(outcomes.iter().filter(|outcome| outcome.is_err()).count(), 0);
    let states: usize = outcomes.into_iter().flatten().flatten().sum();
    assert!(states as u64 > 2 * games, "only {states} states were come to");
}

#[test]
fn the_search_has_been_wherever_a_player_comes() {
    wander_all(0..150);
}

/// `FIRST_SEED` picks other games.
#[test]
#[ignore = "takes some minutes"]
fn so_it_has_in_many_more_games() {
    let first = std::env::var("FIRST_SEED").map_or(150, |seed| seed.parse().unwrap());
    wander_all(first..first + 4000);
}
