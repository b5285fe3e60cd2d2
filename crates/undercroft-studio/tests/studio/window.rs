//! The program itself in a real window. It needs an X server, so `.ci/window` runs it.

use std::path::Path;
use std::process::{Child, Command};
use std::time::{Duration, Instant};
use std::{fs, thread};

use undercroft::world::World;

const STUDIO: &str = env!("CARGO_BIN_EXE_undercroft-studio");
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

/// A command that keeps its files in `folder`, and finds no sound server but one that is there.
fn confined(program: &str, folder: &Path) -> Command {
    let mut command = Command::new(program);
    for name in ["HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME", "XDG_RUNTIME_DIR"] {
        command.env(name, folder);
    }
    for name in ["WAYLAND_DISPLAY", "PULSE_SERVER", "PULSE_RUNTIME_PATH", "PULSE_COOKIE"] {
        command.env_remove(name);
    }
    command
}

/// A sound server in `folder`, which writes what it hears to `recording` as 16-bit samples.
fn record_sound(folder: &Path, recording: &Path) -> [Running; 2] {
    let mut server = confined("pulseaudio", folder);
    server.args(["-n", "--exit-idle-time=-1", "--disable-shm", "--log-level=0"]);
    server.args(["-L", "module-null-sink", "-L", "module-native-protocol-unix"]);
    let nowhere = format!("unix:path={}/no-bus", folder.display());
    server.env("DBUS_SESSION_BUS_ADDRESS", &nowhere).env("DBUS_SYSTEM_BUS_ADDRESS", &nowhere);
    let server = Running(server.args(["--realtime=no", "--high-priority=no"]).spawn().unwrap());
    let socket = folder.join("pulse/native");
    wait_for("the sound server", || socket.exists().then_some(()));

    let mut recorder = confined("parec", folder);
    recorder.args(["--format=s16le", "--latency-msec=100", "--device=null.monitor", "--server"]);
    recorder.arg(socket).stdout(fs::File::create(recording).unwrap());
    [Running(recorder.spawn().unwrap()), server]
}

fn loudest(recording: &Path) -> u16 {
    let bytes = fs::read(recording).unwrap();
    let samples = bytes.as_chunks().0.iter().map(|&sample| i16::from_le_bytes(sample));
    samples.map(i16::unsigned_abs).max().unwrap_or(0)
}

#[test]
#[cfg(target_os = "linux")]
fn with_no_display_it_names_the_commands_that_need_none() {
    let data = tempfile::tempdir().unwrap();
    let output = confined(STUDIO, data.path()).env_remove("DISPLAY").output().unwrap();
    let message = String::from_utf8_lossy(&output.stderr);
    assert_eq!(output.status.code(), Some(2), "{message}");
    assert!(message.contains("no display") && message.contains("undercroft run"), "{message}");
}

#[test]
#[ignore = "needs an X server, xdotool, ImageMagick and PulseAudio"]
fn the_window_draws_and_sounds_and_its_keys_move_the_hero() {
    let data = tempfile::tempdir().unwrap();
    let recording = data.path().join("sound.raw");
    let _recorder = record_sound(data.path(), &recording);
    let mut command = confined(STUDIO, data.path());
    let studio = Running(command.args(["arena", "--seed", "7"]).spawn().unwrap());

    let search = format!("xdotool search --onlyvisible --pid {}", studio.0.id());
    let window = wait_for("a window", || output_of(&search).lines().next().map(str::to_owned));
    output_of(&format!("xdotool windowfocus --sync {window}"));
    let hero_x = |world: World| world.hero().unwrap().position().x.to_f64();
    let start = hero_x(wait_for("a save", || saved_world(data.path())));

    output_of("xdotool keydown Right");
    wait_for("the hero to move", || {
        saved_world(data.path()).map(hero_x).filter(|&x| x > start + 0.2)
    });
    output_of("xdotool keyup Right");
    wait_for("a sound", || (loudest(&recording) > 300).then_some(()));

    let picture = data.path().join("window.png");
    Command::new("import").args(["-window", &window]).arg(&picture).status().unwrap();
    let colors = Command::new("identify").args(["-format", "%k"]).arg(&picture).output().unwrap();
    let colors: u32 = String::from_utf8_lossy(&colors.stdout).parse().unwrap();
    assert!(colors > 100, "the window has only {colors} colours");
}
