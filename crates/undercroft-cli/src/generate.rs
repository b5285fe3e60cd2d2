//! `undercroft generate`.

use std::path::PathBuf;

use anyhow::{Result, bail, ensure};
use clap::ValueHint;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use undercroft::dungeon::{Dungeon, FloorView};
use undercroft::export::{self, Format};
use undercroft::game::Game;
use undercroft::geom::Seed;

use crate::io::{counted, note, out, print_bytes, write_atomically};
use crate::{Status, pick_seed};

#[derive(clap::Args)]
pub struct Arguments {
    /// A JSON file, a folder holding game.json, or a bundled game: arena, crypt, manor, mines, siege
    #[arg(default_value = "crypt", value_hint = ValueHint::AnyPath)]
    game: PathBuf,
    /// A number or a word [default: picked, and reported]
    #[arg(long, value_name = "S")]
    seed: Option<Seed>,
    /// Write only this floor, counted from 1
    #[arg(long, value_name = "N")]
    floor: Option<u32>,
    /// What to write, with commas between [default: png,json]
    #[arg(long, value_name = "F", value_delimiter = ',', ignore_case = true, value_parser = format_parser())]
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
    let dungeon = undercroft::generate::dungeon(&game, seed)?;
    for floor in
        dungeon.floors().filter(|floor| arguments.floor.is_none_or(|only| floor.number() == only))
    {
        tell(summary(floor))?;
    }
    if is_printed {
        print(&dungeon, formats[0], arguments.floor)?;
    } else {
        tell(write(&dungeon, &formats, arguments)?)?;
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
fn print(dungeon: &Dungeon, format: Format, floor: Option<u32>) -> Result<()> {
    let texts: Vec<_> =
        export::files(dungeon, format, floor).into_iter().map(|file| file.bytes).collect();
    print_bytes(&texts.join(&b'\n'))
}

/// Writes the files, and tells where they went.
fn write(dungeon: &Dungeon, formats: &[Format], arguments: &Arguments) -> Result<String> {
    let mut groups = Vec::new();
    for &format in formats {
        let files = export::files(dungeon, format, arguments.floor);
        for file in &files {
            write_atomically(&arguments.out.join(&file.name), &file.bytes)?;
        }
        let ending = format!(".{format}");
        let (main, others): (Vec<_>, Vec<_>) =
            files.iter().partition(|file| file.name.ends_with(&ending) && !file.name.contains('/'));
        match main[..] {
            [first, _, .., last] => groups.push(format!("{} to {}", first.name, last.name)),
            _ => groups.extend(main.iter().map(|file| file.name.clone())),
        }
        if let Some(last) = groups.last_mut().filter(|_| !others.is_empty()) {
            *last += &format!(" with {}", counted(others.len(), "other file"));
        }
    }
    Ok(format!("Wrote {} in {}", groups.join(", "), arguments.out.display()))
}
