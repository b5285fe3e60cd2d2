//! Every bundled game has a replay that wins and one that loses, both without assistance.
//!
//! After a change to a game, this records anew those that it has outdated:
//!
//! ```text
//! UPDATE_EXPECTED=1 cargo test -p undercroft --test replays
//! ```
//!
//! `GAME-win.replay` is recorded from `GAME-win.script` if there is one, and else played by a bot.
//! A script is played on seed 0 unless its first line is `# seed: S`.

mod bots;

use std::error::Error;
use std::fs;
use std::path::{Path, PathBuf};

use bots::Style;
use undercroft::game::Game;
use undercroft::geom::Seed;
use undercroft::script::{Recorder, Replay, Runner, Script};
use undercroft::world::World;

const RECORD_AGAIN: &str = "UPDATE_EXPECTED=1 cargo test -p undercroft --test replays";
/// A bot that fails on so many seeds needs mending, or the game does.
const SEEDS_TRIED: u64 = 10;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

struct Case {
    game: Game,
    wins: bool,
    file: PathBuf,
}

#[test]
fn every_bundled_game_has_a_replay_that_wins_and_one_that_loses() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/replays");
    let is_updating = std::env::var_os("UPDATE_EXPECTED").is_some();
    let mut faults = String::new();
    for name in Game::bundled_names() {
        for (outcome, wins) in [("win", true), ("loss", false)] {
            let file = folder.join(format!("{name}-{outcome}.replay"));
            let case = Case { game: Game::bundled(name).unwrap(), wins, file };
            if let Err(fault) = if is_updating { case.update() } else { case.check() } {
                faults += &format!("{name}-{outcome}.replay: {fault}\n");
            }
        }
    }
    assert!(faults.is_empty(), "\n{faults}To record them again: {RECORD_AGAIN}");
}

impl Case {
    fn check(&self) -> Result<()> {
        let replay = Replay::from_bytes(&fs::read(&self.file)?)?;
        let playback = replay.playback()?;
        // A save holds the game's files, its floors and the tick, so this compares them all.
        let start = playback.world();
        if start.save() != self.begin(start.dungeon().seed().clone())?.save() {
            return Err("it does not begin as the game now does".into());
        }
        self.judge(&replay.verify()?)
    }

    fn judge(&self, end: &World) -> Result<()> {
        match end.ending() {
            _ if end.is_assisted() => Err("it is assisted".into()),
            Some(ending) if ending.won == self.wins => Ok(()),
            Some(ending) => Err(format!("it ends as `{}`", ending.name).into()),
            None => Err("it stops before the game ends".into()),
        }
    }

    fn update(&self) -> Result<()> {
        let script = self.file.with_extension("script");
        let replay = if script.exists() {
            self.record_script(&fs::read_to_string(script)?)?
        } else if self.check().is_ok() {
            return Ok(());
        } else {
            self.record_bot()?
        };
        Ok(fs::write(&self.file, replay.to_bytes())?)
    }

    fn begin(&self, seed: impl Into<Seed>) -> Result<World> {
        Ok(World::new(&undercroft::generate::dungeon(&self.game, seed)?))
    }

    fn record_script(&self, text: &str) -> Result<Replay> {
        let seed = text.lines().next().and_then(|line| line.strip_prefix("# seed:"));
        let mut world = self.begin(seed.unwrap_or("0").trim())?;
        let (mut recorder, mut runner) = (Recorder::new(&world), Runner::new(Script::parse(text)?));
        while let Some(commands) = runner.commands(&world)? {
            recorder.step(&mut world, &commands);
        }
        self.judge(&world).map(|()| recorder.replay(&world))
    }

    fn record_bot(&self) -> Result<Replay> {
        let style = if self.wins { Style::Plain } else { Style::Careless };
        for seed in 0..SEEDS_TRIED {
            let mut world = self.begin(seed)?;
            let mut recorder = Recorder::new(&world);
            bots::play(&mut world, style, |world, commands| recorder.step(world, commands));
            if self.judge(&world).is_ok() {
                return Ok(recorder.replay(&world));
            }
        }
        Err(format!("the bot ends so on none of {SEEDS_TRIED} seeds; write a script").into())
    }
}
