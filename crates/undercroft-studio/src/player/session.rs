//! Where a world's ticks come from: the player, a script or a recording.

use anyhow::Result;
use undercroft::script::{Playback, Recorder, Replay, Runner};
use undercroft::world::{Command, World};

#[expect(clippy::large_enum_variant, reason = "a window has one, and never moves it")]
pub enum Session {
    Live {
        world: World,
        recorder: Recorder,
        /// Takes the player's place until it ends.
        script: Option<Runner>,
    },
    Recorded {
        replay: Replay,
        playback: Playback,
        is_over: bool,
    },
}

impl Session {
    pub fn live(world: World, script: Option<Runner>) -> Self {
        Self::Live { recorder: Recorder::new(&world), world, script }
    }

    pub fn recorded(replay: Replay) -> Result<Self> {
        Ok(Self::Recorded { playback: replay.playback()?, replay, is_over: false })
    }

    pub fn world(&self) -> &World {
        match self {
            Self::Live { world, .. } => world,
            Self::Recorded { playback, .. } => playback.world(),
        }
    }

    /// Whether the player's commands count.
    pub fn is_steered(&self) -> bool {
        matches!(self, Self::Live { script: None, .. })
    }

    /// Everything that has happened so far.
    pub fn replay(&self) -> Replay {
        match self {
            Self::Live { world, recorder, .. } => recorder.replay(world),
            Self::Recorded { replay, .. } => replay.clone(),
        }
    }

    /// Advances one tick, and tells whether there was one. A script or a recording that fails is
    /// over.
    pub fn step(&mut self, mut commands: Vec<Command>) -> Result<bool> {
        match self {
            Self::Live { world, recorder, script } => {
                if let Some(mut runner) = script.take()
                    && let Some(scripted) = runner.commands(world)?
                {
                    commands.extend(scripted);
                    *script = Some(runner);
                }
                recorder.step(world, &commands);
                Ok(true)
            }
            Self::Recorded { is_over: true, .. } => Ok(false),
            Self::Recorded { playback, is_over, .. } => {
                let outcome = playback.step();
                *is_over = !matches!(outcome, Ok(true));
                Ok(outcome?)
            }
        }
    }
}
