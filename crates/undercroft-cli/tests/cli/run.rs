use serde_json::json;
use undercroft::game::Game;
use undercroft::script::Recorder;
use undercroft::world::World;

use crate::sandbox::Sandbox;

const GATE: &str = r##"{"format": 1,
  "switches": {"power": false},
  "variables": {"pulls": {"start": 0, "min": 0, "max": 3}},
  "items": {"idol": {}},
  "floors": [{"layout": {"drawn": {"rows": ["#@.L.i.G>"], "legend": {
    "L": {"area": "lever"}, "i": {"item": "idol"}, "G": {"door": {"name": "gate", "locked": true}}}}}}],
  "triggers": [
    {"name": "pull", "on": {"use": "lever"}, "do": [{"toggle": "power"}, {"add": {"name": "pulls", "amount": 1}}]},
    {"name": "raise", "if": [{"switch_on": "power"}], "do": [{"open_door": "gate"}]}]}"##;

fn sandbox(script: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("gate.json", GATE);
    sandbox.write("play.script", script);
    sandbox
}

#[test]
fn json_tells_how_the_game_stands_and_a_replay_agrees() {
    let sandbox = sandbox("\u{feff}move east 2\r\nuse\r\nmove east 9\r\n");
    let run = sandbox
        .run("run gate.json --script play.script --json --record run.replay")
        .expect_status(0)
        .json();
    assert_eq!(run["ending"], json!({"won": true, "name": "exit"}));
    assert_eq!(
        (&run["floor"], &run["player"]["x"], &run["player"]["y"]),
        (&json!(1), &json!(8), &json!(0))
    );
    assert_eq!(run["inventory"], json!({"idol": 1}));
    assert_eq!(
        (&run["switches"], &run["variables"]),
        (&json!({"power": true}), &json!({"pulls": 1}))
    );
    std::fs::remove_file(sandbox.path("gate.json")).unwrap();
    assert_eq!(sandbox.run("replay run.replay --json").expect_status(0).json(), run);
}

#[test]
fn a_game_that_is_not_over_is_no_fault() {
    let outcome = sandbox("move east 9").run("run gate.json --script play.script").expect_status(0);
    assert!(
        outcome.stdout.starts_with("Still going") && outcome.stdout.contains("at 6,0"),
        "{}",
        outcome.stdout
    );
}

#[test]
fn a_failed_expectation_is_a_fault_and_a_miswritten_line_is_bad_input() {
    let failed = sandbox("wait 1\nexpect won")
        .run("run gate.json --script play.script --json")
        .expect_status(1);
    assert_eq!(
        failed.stderr,
        "failed: play.script:2: expected the game to be won, but it is still going\n"
    );
    assert_eq!(failed.json()["ticks"], 60);
    let miswritten = sandbox("wiat 1").run("run gate.json --script play.script").expect_status(2);
    assert_eq!(
        miswritten.stderr,
        "error: play.script:1: `wiat` is not a command; did you mean `wait`?\n"
    );
}

#[test]
fn the_trace_shows_what_fired() {
    let outcome = sandbox("goto lever\nuse")
        .run("run gate.json --script play.script --trace")
        .expect_status(0);
    let place = |name| outcome.stderr.rfind(name).unwrap_or_else(|| panic!("{}", outcome.stderr));
    assert!(place("pull") < place("raise"));
}

#[test]
fn triggers_that_never_settle_are_bad_input() {
    let sandbox = sandbox("goto lever\nuse");
    let flicker = r#""triggers": [
        {"name": "tick", "if": [{"variable": {"name": "pulls", "is": 3}}], "do": [{"set": {"name": "pulls", "to": 1}}]},
        {"name": "tock", "if": [{"variable": {"name": "pulls", "is": 2}}], "do": [{"set": {"name": "pulls", "to": 3}}]},
        {"name": "tack", "if": [{"variable": {"name": "pulls", "is": 1}}], "do": [{"set": {"name": "pulls", "to": 2}}]},"#;
    sandbox.write("gate.json", GATE.replace("\"triggers\": [", flicker));
    let outcome = sandbox.run("run gate.json --script play.script").expect_status(2);
    assert!(
        outcome.stderr.contains("tick") && outcome.stderr.contains("tock"),
        "{}",
        outcome.stderr
    );
}

#[test]
fn a_cut_replay_is_refused_by_name() {
    let sandbox = sandbox("wait 1");
    sandbox.run("run gate.json --script play.script --record whole.replay").expect_status(0);
    sandbox.write("cut.replay", &std::fs::read(sandbox.path("whole.replay")).unwrap()[..200]);
    let outcome = sandbox.run("replay cut.replay").expect_status(2);
    assert!(
        outcome.stderr.contains("cannot play cut.replay: this replay is cut short"),
        "{}",
        outcome.stderr
    );
}

#[test]
fn a_replay_that_diverges_is_a_fault_and_names_the_checkpoint() {
    let dungeon = undercroft::generate::dungeon(&Game::from_json(GATE).unwrap(), 0).unwrap();
    let mut world = World::new(&dungeon);
    let mut recorder = Recorder::new(&world);
    for tick in 0..1000 {
        recorder.step(&mut world, &[]);
        if tick == 400 {
            world.step(&[]);
        }
    }
    let sandbox = Sandbox::new();
    sandbox.write("odd.replay", recorder.replay(&world).to_bytes());
    let outcome = sandbox.run("replay odd.replay").expect_status(1);
    assert!(outcome.stderr.contains("at the checkpoint of tick 600"), "{}", outcome.stderr);
}

#[test]
fn a_script_whose_lines_end_in_returns_is_not_one_long_comment() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "game.json",
        r#"{"format": 1, "floors": [{"layout": {"drawn": {"rows": ["@>"]}}}]}"#,
    );
    sandbox.write("script", "# Not yet.\rwait 0\rexpect won\r");
    let stderr = sandbox.run("run . --script script").expect_status(1).stderr;
    assert!(stderr.starts_with("failed: script:3: "), "{stderr}");
}

#[test]
fn every_miswritten_line_is_reported_before_anything_is_played() {
    let sandbox = sandbox("wiat 1\nexpect won\nexpect switch powr on");
    assert_eq!(
        sandbox.run("run gate.json --script play.script").expect_status(2).stderr,
        "error: play.script:1: `wiat` is not a command; did you mean `wait`?\n\
         error: play.script:3: there is no switch named `powr`; did you mean `power`?\n"
    );
}

#[test]
fn a_minefield_is_shown_as_the_player_sees_it() {
    let run =
        |script, flags| sandbox(script).run(&format!("run mines --script play.script {flags}"));
    let script = "expect minefield meadow ready\nopen 3,3\nexpect minefield meadow playing";
    let field = &run(script, "--json").expect_status(0).json()["minefields"][0];
    assert_eq!(
        (&field["name"], &field["status"], &field["mines_left"]),
        (&json!("meadow"), &json!("playing"), &json!(40))
    );
    let [x, y] = ["x", "y"].map(|axis| 3 - field[axis].as_u64().unwrap() as usize);
    let row = field["rows"][y].as_str().unwrap();
    assert_eq!((row.len(), &row[x..=x]), (16, "0"));
    assert!(run(script, "").stdout.contains(&format!("\n    {row}\n")));

    run("minefield meadow won\nexpect minefield meadow won", "").expect_status(0);
    let failed = run("expect minefield meadow lost", "").expect_status(1);
    assert!(failed.stderr.ends_with("the minefield `meadow` to be lost, but it is ready\n"));
}
