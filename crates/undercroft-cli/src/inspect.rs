//! `undercroft inspect`: what is read from a Tiled or LDtk file.

use std::path::PathBuf;

use clap::{Args, ValueHint};
use undercroft::game::Folder;
use undercroft::internal::maps::Inspection;

use crate::Status;
use crate::io::{out, print_bytes};

#[derive(Args)]
pub struct Arguments {
    /// A Tiled map (.tmx, .tmj, .json) or an LDtk project (.ldtk)
    #[arg(value_hint = ValueHint::FilePath)]
    file: PathBuf,

    /// Print the sizes and counts as JSON, in place of the rooms and a suggested mapping
    #[arg(long)]
    json: bool,
}

pub fn run(arguments: &Arguments) -> anyhow::Result<Status> {
    let inspection = Inspection::of(&Folder::new(""), &arguments.file.to_string_lossy())?;
    if arguments.json {
        out!("{:#}", inspection.json())?;
    } else {
        print_bytes(inspection.text().as_bytes())?;
    }
    Ok(Status::Fine)
}
