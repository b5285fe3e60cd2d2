//! `undercroft mines`.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use clap::{Args, Subcommand, ValueEnum, ValueHint};
use serde_json::json;
use undercroft::geom::{Pos, Seed, Size};
use undercroft::mines::{Error, FirstClick, Layout, Odds, Options, Seen, View};

use crate::io::{name_of, note, out, read_text};
use crate::{Status, parse_seed, pick_seed};

#[derive(Subcommand)]
pub enum Command {
    /// Print boards as rows of . and *, with o at the first click
    Generate(GenerateArguments),
    /// Say whether a board can be cleared with no guess, knowing the number of mines
    Solve {
        /// Boards as `mines generate` prints them, or - for standard input
        #[arg(value_hint = ValueHint::FilePath)]
        file: PathBuf,
        /// Print JSON
        #[arg(long)]
        json: bool,
    },
    /// Give each covered tile's chance of holding a mine, and a hint
    Odds {
        /// Rows of digits and ?, or - for standard input
        #[arg(value_hint = ValueHint::FilePath)]
        file: PathBuf,
        /// The number of mines on the whole board
        #[arg(long, value_name = "N")]
        mines: u32,
        /// Print JSON
        #[arg(long)]
        json: bool,
    },
}

#[derive(Args)]
pub struct GenerateArguments {
    /// Width and height, up to 1000x1000
    #[arg(long, value_name = "WxH", value_parser = parse_size)]
    size: Size,
    /// The number of mines
    #[arg(long, value_name = "N")]
    mines: u32,
    /// The first click, counting from 0,0 at top left
    #[arg(long, value_name = "X,Y", value_parser = parse_tile, allow_hyphen_values = true)]
    first: Pos,
    /// What the first click finds: no mine there, or none next to it either [default: opening, if
    /// the mines leave room for one]
    #[arg(long, value_name = "KIND")]
    first_click: Option<FirstClickKind>,
    /// Make boards that can be cleared by deduction alone
    #[arg(long)]
    no_guess: bool,
    /// A number or a word [default: picked, and reported]
    #[arg(long, value_name = "S", value_parser = parse_seed, allow_negative_numbers = true)]
    seed: Option<Seed>,
    /// How many boards to print
    #[arg(long, value_name = "K", default_value_t = 1, value_parser = clap::value_parser!(u32).range(1..))]
    count: u32,
}

#[derive(Clone, Copy, ValueEnum)]
enum FirstClickKind {
    Safe,
    Opening,
}

pub fn run(command: &Command) -> Result<Status> {
    match command {
        Command::Generate(arguments) => generate(arguments),
        Command::Solve { file, json } => solve(file, *json),
        Command::Odds { file, mines, json } => odds(file, *mines, *json),
    }
}

fn generate(arguments: &GenerateArguments) -> Result<Status> {
    let seed = arguments.seed.clone().unwrap_or_else(|| {
        let picked = pick_seed();
        note!("seed {picked}");
        picked
    });
    out!("{}", generate_one(arguments, &seed)?)?;
    for board in 2..=arguments.count {
        // Counting up from the seed would give neighbouring seeds the same boards.
        out!("\n{}", generate_one(arguments, &format!("{seed}/{board}").into())?)?;
    }
    Ok(Status::Fine)
}

fn generate_one(arguments: &GenerateArguments, seed: &Seed) -> Result<Layout, Error> {
    let options = Options::new(arguments.size, arguments.mines).no_guess(arguments.no_guess);
    let with = |first_click| {
        Layout::generate(&options.clone().first_click(first_click), arguments.first, seed.clone())
    };
    match arguments.first_click {
        Some(FirstClickKind::Safe) => with(FirstClick::Safe),
        Some(FirstClickKind::Opening) => with(FirstClick::Opening),
        None => match with(FirstClick::Opening) {
            Err(Error::TooManyMines { .. }) => with(FirstClick::Safe),
            outcome => outcome,
        },
    }
}

fn solve(file: &Path, json: bool) -> Result<Status> {
    let layouts = Layout::parse_all(&read_text(file)?).with_context(|| name_of(file))?;
    let boards: Vec<Option<bool>> = layouts.iter().map(Layout::is_solvable).collect();
    let is_decided = !boards.contains(&None);
    if json {
        let all =
            if boards.contains(&Some(false)) { Some(false) } else { is_decided.then_some(true) };
        out!("{}", json!({ "solvable": all, "boards": boards }))?;
    } else {
        for board in boards {
            let answer = match board {
                Some(true) => "solvable with no guess",
                Some(false) => "needs a guess",
                None => "undecided: the solver ran out of steps",
            };
            out!("{answer}")?;
        }
    }
    Ok(if is_decided { Status::Fine } else { Status::Undecided })
}

fn odds(file: &Path, mines: u32, json: bool) -> Result<Status> {
    let view = View::parse(&read_text(file)?, mines).with_context(|| name_of(file))?;
    let odds = view.odds().with_context(|| name_of(file))?;
    let bounds = view.bounds();
    let rows = (0..bounds.height).map(|y| (0..bounds.width).map(move |x| Pos::new(x, y)));
    if json {
        let probability: Vec<Vec<Option<f64>>> =
            rows.map(|row| row.map(|tile| odds.probability(tile)).collect()).collect();
        let hint = view.hint().map(
            |hint| json!({ "tile": hint.tile(), "mine": hint.is_mine(), "text": hint.to_string() }),
        );
        out!("{}", json!({ "probability": probability, "exact": odds.is_exact(), "hint": hint }))?;
    } else {
        for row in rows {
            let labels = row.map(|tile| format!("{:>5}", label(&view, &odds, tile)));
            out!("{}", labels.collect::<String>())?;
        }
        if let Some(hint) = view.hint() {
            out!("\n{hint}")?;
        }
    }
    if !odds.is_exact() {
        note!("the solver ran out of steps: certain tiles are right, but the rest are estimates");
        return Ok(Status::Undecided);
    }
    Ok(Status::Fine)
}

fn label(view: &View, odds: &Odds, tile: Pos) -> String {
    match (odds.probability(tile), view.seen(tile)) {
        (Some(0.0), _) => "safe".into(),
        (Some(1.0), _) => "mine".into(),
        (Some(chance), _) => format!("{:.0}%", (100.0 * chance).clamp(1.0, 99.0)),
        (None, Some(Seen::Open(number))) => format!("[{number}]"),
        (None, _) => "#".into(),
    }
}

fn parse_size(text: &str) -> Result<Size, &'static str> {
    parse_pair(text, &['x', 'X', '×']).map(Size::from).ok_or("write a width and height like 30x16")
}

fn parse_tile(text: &str) -> Result<Pos, &'static str> {
    parse_pair(text, &[',']).map(Pos::from).ok_or("write a column and row like 15,8")
}

fn parse_pair(text: &str, separators: &[char]) -> Option<[i32; 2]> {
    let (first, second) = text.split_once(separators)?;
    Some([first.trim().parse().ok()?, second.trim().parse().ok()?])
}
