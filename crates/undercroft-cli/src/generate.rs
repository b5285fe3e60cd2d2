//! `undercroft generate`.

use std::path::PathBuf;

use anyhow::{Result, bail, ensure};
use clap::ValueHint;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use undercroft::dungeon::{Dungeon, FloorView};
use undercroft::export::{self, Format};
use undercroft::game::Game;
use undercroft::geom::Seed;
use undercroft::internal::generate::one_floor;
use undercroft_disk::{Inputs, write_atomically};

use crate::io::{counted, note, out, print_bytes};
use crate::{GAME_HELP, Status, parse_seed, pick_seed};

#[derive(clap::Args)]
pub struct Arguments {
    #[arg(help = GAME_HELP, default_value = "crypt", value_hint = ValueHint::AnyPath)]
    game: PathBuf,
    /// A number or a word [default: picked, and reported]
    #[arg(long, value_name = "S", value_parser = parse_seed, allow_negative_numbers = true)]
    seed: Option<Seed>,
    /// Write only this floor, counted from 1
    #[arg(long, value_name = "N")]
    floor: Option<u32>,
    /// What to write, with commas between [default: png,json]
    #[arg(long, value_name = "F,…", value_delimiter = ',', ignore_case = true, value_parser = format_parser())]
    format: Vec<Format>,
    /// The folder to write in, or - to print txt or json
    #[arg(long, value_name = "DIR", default_value = "out", value_hint = ValueHint::DirPath)]
    out: PathBuf,
}

fn format_parser() -> impl TypedValueParser<Value = Format> {
    PossibleValuesParser::new(Format::ALL.iter().map(|format| format.name()))
        .try_map(|name| name.parse::<Format>())
}

pub fn run(arguments: &Arguments) -> Result<Status> {
    let is_printed = arguments.out.as_os_str() == "-";
    let formats = formats(&arguments.format, is_printed)?;
    let game = Game::open(&arguments.game)?;
    game.warnings().iter().for_each(|warning| note!("{warning}\n"));
    if let Some(floor) = arguments.floor {
        let count = game.floor_count();
        ensure!(
            (1..=count).contains(&floor),
            "there is no floor {floor}; they go from 1 to {count}"
        );
    }
    // With the files on standard output, all else goes to standard error.
    let tell = |line: String| {
        if is_printed {
            note!("{line}");
            return Ok(());
        }
        out!("{line}")
    };

    let seed = arguments.seed.clone().unwrap_or_else(pick_seed);
    tell(format!("{}, seed {seed}", game.name()))?;
    let dungeon = match arguments.floor {
        Some(number) => one_floor(&game, &seed, number)?,
        None => undercroft::generate::dungeon(&game, seed)?,
    };
    for floor in dungeon.floors() {
        tell(summary(floor))?;
    }
    if is_printed {
        print(&dungeon, formats[0])?;
    } else {
        tell(write(&dungeon, &formats, arguments)?)?;
    }
    // Last, since the files are wanted whatever it says and however long it takes.
    if dungeon.floors().len() as u32 == game.floor_count() {
        let proof = undercroft::prove::prove(&dungeon);
        tell(format!("{}: {}.", proof.verdict(), proof.reason()))?;
    } else {
        tell("One floor alone has no verdict; `undercroft prove` gives the dungeon's.".into())?;
    }
    Ok(Status::Fine)
}

fn formats(asked: &[Format], is_printed: bool) -> Result<Vec<Format>> {
    let mut formats = asked.to_vec();
    formats.sort();
    formats.dedup();
    Ok(match formats[..] {
        [] if is_printed => vec![Format::Txt],
        [] => vec![Format::Png, Format::Json],
        [Format::Txt | Format::Json] => formats,
        _ if is_printed => {
            bail!("--out - prints one format, txt or json; give a folder for the others")
        }
        _ => formats,
    })
}

fn summary(floor: FloorView) -> String {
    let locked = floor.doors().filter(|door| door.is_locked()).count();
    format!(
        "  floor {}: {} {}, {}, {} ({locked} locked), {}",
        floor.number(),
        floor.size(),
        floor.theme(),
        counted(floor.rooms().len(), "room"),
        counted(floor.doors().len(), "door"),
        counted(floor.things().len(), "thing"),
    )
}

/// A blank line stands between floors.
fn print(dungeon: &Dungeon, format: Format) -> Result<()> {
    let texts: Vec<_> =
        export::files(dungeon, format, None).into_iter().map(|file| file.bytes).collect();
    print_bytes(&texts.join(&b'\n'))
}

/// Writes the files, and tells where they went.
fn write(dungeon: &Dungeon, formats: &[Format], arguments: &Arguments) -> Result<String> {
    let inputs = Inputs::of_game(&arguments.game, dungeon.game());
    let mut groups = Vec::new();
    for &format in formats {
        let mut names = Vec::new();
        for files in batches(dungeon, format) {
            let paths: Vec<_> = files.iter().map(|file| arguments.out.join(&file.name)).collect();
            for path in &paths {
                if let Some(what) = inputs.at(path) {
                    bail!("{} is {what}; choose another folder with --out", path.display());
                }
            }
            for (path, file) in paths.iter().zip(files) {
                write_atomically(path, &file.bytes)?;
                names.push(file.name);
            }
        }
        groups.push(describe(&names, format));
    }
    Ok(format!("Wrote {} in {}", groups.join(", "), arguments.out.display()))
}

/// Pictures come a floor at a time, so that a deep dungeon's need not all be in memory at once.
fn batches(dungeon: &Dungeon, format: Format) -> impl Iterator<Item = Vec<export::File>> {
    let floors = match format {
        Format::Png => dungeon.floors().map(|floor| Some(floor.number())).collect(),
        _ => vec![None],
    };
    floors.into_iter().map(move |floor| export::files(dungeon, format, floor))
}

/// Such as "floor-1.tmx to floor-5.tmx with 2 other files".
fn describe(names: &[String], format: Format) -> String {
    let ending = format!(".{format}");
    let (main, others): (Vec<_>, Vec<_>) = (names.iter().map(String::as_str))
        .partition(|name| name.ends_with(&ending) && !name.contains('/'));
    let listed = match main[..] {
        [first, _, .., last] => format!("{first} to {last}"),
        _ => main.join(", "),
    };
    match others.len() {
        0 => listed,
        count => format!("{listed} with {}", counted(count, "other file")),
    }
}
