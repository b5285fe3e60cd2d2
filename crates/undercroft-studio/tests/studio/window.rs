//! The program itself in a real window. It needs an X server, so `.ci/window` runs it.

use std::path::Path;
use std::process::{Child, Command};
use std::time::{Duration, Instant};
use std::{fs, thread};

use undercroft::world::World;

const PATIENCE: Duration = Duration::from_secs(90);

/// Ends the program even if the test fails.
struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

fn output_of(line: &str) -> String {
    let mut words = line.split(' ');
    let output = Command::new(words.next().unwrap()).args(words).output().unwrap();
    String::from_utf8_lossy(&output.stdout).trim().to_owned()
}

fn wait_for<T>(what: &str, mut look: impl FnMut() -> Option<T>) -> T {
    let start = Instant::now();
    loop {
        if let Some(found) = look() {
            return found;
        }
        assert!(start.elapsed() < PATIENCE, "gave up waiting for {what}");
        thread::sleep(Duration::from_millis(250));
    }
}

/// Presses the key that saves, and reads the last save that has been written.
fn saved_world(data: &Path) -> Option<World> {
    output_of("xdotool key F2");
    let saves = fs::read_dir(data.join("undercroft/saves")).ok()?.next()?.ok()?.path();
    Some(World::load(&fs::read(saves.join("manual.save")).ok()?).unwrap())
}

#[test]
#[ignore = "needs an X server, xdotool and ImageMagick"]
fn the_window_draws_the_game_and_its_keys_move_the_hero() {
    let data = tempfile::tempdir().unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_undercroft-studio"));
    command
        .args(["arena", "--seed", "7"])
        .env("XDG_DATA_HOME", data.path())
        .env_remove("WAYLAND_DISPLAY");
    let studio = Running(command.spawn().unwrap());

    let search = format!("xdotool search --onlyvisible --pid {}", studio.0.id());
    let window = wait_for("a window", || output_of(&search).lines().next().map(str::to_owned));
    output_of(&format!("xdotool windowfocus --sync {window}"));
    let hero_x = |world: World| world.hero().unwrap().position().x.to_f64();
    let start = hero_x(wait_for("a save", || saved_world(data.path())));

    output_of("xdotool keydown Right");
    wait_for("the hero to move", || {
        saved_world(data.path()).map(hero_x).filter(|&x| x > start + 1.0)
    });
    output_of("xdotool keyup Right");

    let picture = data.path().join("window.png");
    Command::new("import").args(["-window", &window]).arg(&picture).status().unwrap();
    let colors = Command::new("identify").args(["-format", "%k"]).arg(&picture).output().unwrap();
    let colors: u32 = String::from_utf8_lossy(&colors.stdout).parse().unwrap();
    assert!(colors > 100, "the window has only {colors} colours");
}
