//! A verdict, and all that can be told about it.

use std::fmt;
use std::sync::OnceLock;

use serde::ser::{Serialize, SerializeMap, Serializer};

use super::board::Board;
use super::explain::{self, Account};
use super::route::{Journey, walk};
use super::search::Finding;
use super::sketch::sketch;
use super::{Budget, Route, Spot, Verdict, greedy};
use crate::dungeon::Dungeon;
use crate::geom::Pos;

/// Entries of a list, and lines of a route, that are displayed. JSON has them all.
const MOST_DISPLAYED: usize = 20;

/// What [`prove`](super::prove) found. All but the verdict is worked out when first asked for.
///
/// It displays as `undercroft prove` prints it, and serializes as `undercroft prove --json` does.
#[derive(Debug)]
pub struct Proof {
    pub(super) board: Board,
    budget: Budget,
    finding: Finding,
    journey: OnceLock<Option<Journey>>,
    account: OnceLock<Account>,
    unreachable: OnceLock<Vec<String>>,
}

impl Proof {
    pub(super) fn new(board: Board, budget: Budget, finding: Finding) -> Self {
        let (journey, account, unreachable) = Default::default();
        Self { board, budget, finding, journey, account, unreachable }
    }

    /// The dungeon that it is about.
    pub fn dungeon(&self) -> &Dungeon {
        self.board.rules().dungeon()
    }

    /// The answer.
    pub fn verdict(&self) -> Verdict {
        match self.finding {
            Finding::NoHero => Verdict::NoHero,
            Finding::AlwaysOpen(_) | Finding::Proved { .. } => Verdict::Proved,
            Finding::Softlock { .. } => Verdict::Softlock,
            Finding::Unwinnable(_) => Verdict::Unwinnable,
            Finding::Undecided(_) | Finding::Unsettled(_) => Verdict::Unknown,
        }
    }

    /// Whether the verdict is unknown because a player can set off triggers that never settle,
    /// which is an error in the game.
    pub fn is_unsettled(&self) -> bool {
        matches!(self.finding, Finding::Unsettled(_))
    }

    /// Why, in plain words. Later releases may word it differently.
    pub fn reason(&self) -> &str {
        &self.account().reason
    }

    /// A script that wins if it is proved, or that gets stuck if it has a softlock.
    pub fn route(&self) -> Option<&Route> {
        self.journey().map(|journey| &journey.route)
    }

    /// Where a softlock's route makes its last move, after which it cannot win.
    pub fn no_return(&self) -> Option<Spot> {
        self.account().no_return
    }

    /// What then blocks the way, or what always does if the game is unwinnable.
    pub fn obstacles(&self) -> &[Spot] {
        &self.account().obstacles
    }

    /// The floor where it goes wrong, or else the first.
    pub fn floor(&self) -> u32 {
        self.no_return().or(self.obstacles().first().copied()).map_or(1, |spot| spot.floor)
    }

    /// The tiles of a floor, in reading order, that a stuck player can no longer reach, or that
    /// nobody can if the game is unwinnable.
    pub fn cut_off(&self, floor: u32) -> Vec<Pos> {
        let cut_off = &self.account().cut_off;
        if cut_off.is_empty() || !self.board.floor_numbers().contains(&floor) {
            return Vec::new();
        }
        let tiles = self.board.zones(floor).tiles().filter(|&(_, zone)| cut_off[zone as usize]);
        let mut tiles: Vec<_> = tiles.map(|(tile, _)| tile).collect();
        tiles.sort_unstable();
        tiles
    }

    /// Endings, rooms and items that cannot be reached, and triggers that can never fire. All that
    /// is listed is certain, but story that does not bear on progress is only judged roughly.
    pub fn unreachable(&self) -> &[String] {
        self.unreachable.get_or_init(|| match &self.finding {
            Finding::NoHero => Vec::new(),
            Finding::Proved { reach, .. }
            | Finding::Softlock { reach, .. }
            | Finding::Unwinnable(reach) => explain::unreachable(&self.board, Some(reach)),
            _ => explain::unreachable(&self.board, None),
        })
    }

    /// What the verdict takes for granted about this dungeon, each as a sentence.
    pub fn assumptions(&self) -> Vec<&'static str> {
        if self.verdict() == Verdict::NoHero {
            Vec::new()
        } else {
            explain::assumptions(&self.board)
        }
    }

    /// How many states were searched: none, if a quicker argument would do.
    pub(crate) fn states(&self) -> u64 {
        match &self.finding {
            Finding::Proved { reach, .. }
            | Finding::Softlock { reach, .. }
            | Finding::Unwinnable(reach) => reach.states,
            _ => 0,
        }
    }

    pub(super) fn journey(&self) -> Option<&Journey> {
        let board = &self.board;
        let walked = self.journey.get_or_init(|| match &self.finding {
            Finding::AlwaysOpen(plan) => walk(board, &greedy::shortened(board, plan), true),
            Finding::Proved { path, .. } | Finding::Softlock { path, .. } => {
                walk(board, path, false)
            }
            _ => None,
        });
        walked.as_ref()
    }

    fn account(&self) -> &Account {
        let (board, winnable) = (&self.board, "it can be won, and no player can get stuck");
        self.account.get_or_init(|| match &self.finding {
            Finding::NoHero => Account::of("the game has no hero, so there is nothing to prove"),
            Finding::AlwaysOpen(_) | Finding::Proved { .. } => Account::of(winnable),
            Finding::Softlock { reach, .. } => match self.journey() {
                Some(journey) => explain::softlock(board, self.budget, journey, reach),
                None => Account::of("triggers that are only story never settle on the way to it"),
            },
            Finding::Unwinnable(reach) => explain::unwinnable(board, self.budget, reach),
            Finding::Undecided(reason) => Account::of(reason),
            Finding::Unsettled(error) => Account::of(&error.to_string()),
        })
    }
}

fn write_list(f: &mut fmt::Formatter<'_>, title: &str, entries: &[impl AsRef<str>]) -> fmt::Result {
    if !entries.is_empty() {
        write!(f, "\n\n{title}:")?;
    }
    // The end of a route is what matters most, so the middle is left out.
    let left_out =
        entries.len().checked_sub(MOST_DISPLAYED).filter(|&count| count > 1).unwrap_or(0);
    let (first, rest) = entries.split_at(entries.len().min(MOST_DISPLAYED / 2));
    first.iter().try_for_each(|entry| write!(f, "\n  {}", entry.as_ref()))?;
    if left_out > 0 {
        write!(f, "\n  ({left_out} more)")?;
    }
    rest[left_out..].iter().try_for_each(|entry| write!(f, "\n  {}", entry.as_ref()))
}

impl fmt::Display for Proof {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}.", self.verdict(), self.reason())?;
        if matches!(self.verdict(), Verdict::Softlock | Verdict::Unwinnable) {
            let (heading, rows) = sketch(self);
            write!(f, "\n\n{heading}:")?;
            rows.iter().try_for_each(|row| write!(f, "\n  {row}"))?;
        }
        match (self.route(), self.no_return()) {
            (Some(route), Some(spot)) => {
                let place = explain::place(self.board.rules(), spot.floor, spot.tile);
                write_list(
                    f,
                    &format!("Route to the step of no return, at {place}"),
                    route.lines(),
                )?;
            }
            (Some(route), None) => {
                let plural = if route.steps() == 1 { "" } else { "s" };
                write!(f, " One route to a win takes {} step{plural}.", route.steps())?;
            }
            (None, _) => {}
        }
        write_list(f, "Out of reach", self.unreachable())?;
        match &self.assumptions()[..] {
            [] if self.verdict() != Verdict::NoHero => write!(f, "\n\nAssumptions: none."),
            assumptions => write_list(f, "Assumptions", assumptions),
        }
    }
}

impl Serialize for Proof {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("verdict", self.verdict().name())?;
        map.serialize_entry("seed", &self.dungeon().seed().to_string())?;
        map.serialize_entry("reason", self.reason())?;
        map.serialize_entry("route", &self.route().map(Route::lines))?;
        map.serialize_entry("no_return", &self.no_return())?;
        map.serialize_entry("obstacles", self.obstacles())?;
        map.serialize_entry("unreachable", self.unreachable())?;
        map.serialize_entry("assumptions", &self.assumptions())?;
        map.serialize_entry("states", &self.states())?;
        map.end()
    }
}
