//! No-guess boards beside Simon Tatham's Mines, and how often the automatic player wins.

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, ensure};
use rayon::prelude::*;
use undercroft::mines::{Board, FirstClick, Options, Status, autoplay};

use crate::measure::{Report, Target};

/// Where Debian's `sgt-puzzles` puts it.
const PEER: &str = "/usr/games/sgt-mines";
/// Mines, and boards a run. The peer is slow on the densest.
const CASES: [(u32, u32); 3] = [(99, 200), (130, 200), (170, 40)];
/// The peer chooses its own first click, so ours take turns: middle, edge and corner.
const FIRST_CLICKS: [&str; 3] = ["15,8", "10,0", "0,0"];
const GAMES: u64 = 20_000;

pub fn run(report: &mut Report) -> anyhow::Result<()> {
    compare_generators(report)?;
    rate_player(report)
}

fn compare_generators(report: &mut Report) -> anyhow::Result<()> {
    let peer = Path::new(PEER);
    ensure!(peer.exists(), "{PEER} is missing; install Debian's sgt-puzzles");
    let undercroft = build_command_line()?;
    report.heading("No-guess boards of 30x16: CPU time a board");
    // The peer loads a whole toolkit before it starts. Only it is forgiven its start-up.
    let peer_start = cpu_seconds(peer, "--generate 1 9x9n10")?;
    for (mines, boards) in CASES {
        let (mut ours, mut theirs) = (0.0, 0.0);
        for first in FIRST_CLICKS {
            let board = format!("--size 30x16 --mines {mines} --first {first}");
            let arguments = format!("mines generate {board} --no-guess --seed 0 --count {boards}");
            ours += cpu_seconds(&undercroft, &arguments)?;
            theirs +=
                cpu_seconds(peer, &format!("--generate {boards} 30x16n{mines}"))? - peer_start;
        }
        let made = f64::from(boards) * FIRST_CLICKS.len() as f64;
        report.faster(&format!("{mines} mines"), ours / made, ("sgt-mines", theirs / made), 5.0);
    }
    Ok(())
}

fn rate_player(report: &mut Report) -> anyhow::Result<()> {
    report.heading("The automatic player on expert boards, from a safe corner");
    let options = Options::expert().first_click(FirstClick::Safe);
    let play = |seed| Ok(u64::from(autoplay(&mut Board::new(&options, seed)?)? == Status::Won));
    let wins = (0..GAMES).into_par_iter().map(play).sum::<anyhow::Result<u64>>()?;
    let rate = 100.0 * wins as f64 / GAMES as f64;
    let margin = 1.96 * (rate * (100.0 - rate) / GAMES as f64).sqrt();
    let (low, high) = (rate - margin, rate + margin);
    let label = format!("won {wins} of {GAMES}, 95% interval {low:.2} to {high:.2}, per cent");
    report.figure(&label, rate, Target::AtLeast(39.0));
    Ok(())
}

/// The release build of `undercroft`, brought up to date.
fn build_command_line() -> anyhow::Result<PathBuf> {
    let status = Command::new(env!("CARGO"))
        .args(["build", "--quiet", "--release", "--package", "undercroft-cli"])
        .current_dir(env!("CARGO_MANIFEST_DIR"))
        .status()?;
    ensure!(status.success(), "the command line did not build");
    Ok(std::env::current_exe()?.with_file_name("../release/undercroft"))
}

/// The user and system time of one run, with its output thrown away.
fn cpu_seconds(program: &Path, arguments: &str) -> anyhow::Result<f64> {
    let output = Command::new("bash")
        .args(["-c", r#"time "$@" >/dev/null"#, "bash"])
        .arg(program)
        .args(arguments.split(' '))
        .envs([("TIMEFORMAT", "%3U %3S"), ("LC_ALL", "C")])
        .output()?;
    let errors = String::from_utf8_lossy(&output.stderr);
    ensure!(output.status.success(), "{} {arguments} failed: {errors}", program.display());
    let times = errors.lines().last().context("bash reported no time")?;
    times.split(' ').map(|time| Ok(time.parse::<f64>()?)).sum()
}
