//! No command writes over what it reads.

use crate::sandbox::Sandbox;

const FILES: [(&str, &str); 3] = [
    ("own/game.json", r#"{"format": 1, "include": ["floors.json"]}"#),
    ("own/floors.json", r#"{"floors": [{"layout": {"drawn": {"rows": ["@.>"]}}}]}"#),
    ("play", "move east"),
];

fn sandbox() -> Sandbox {
    let sandbox = Sandbox::new();
    FILES.iter().for_each(|(name, text)| sandbox.write(name, text));
    sandbox
}

#[test]
fn every_output_flag_refuses_every_input_however_it_is_spelled() {
    let sandbox = sandbox();
    sandbox.run("run own --script play --record tape").expect_status(0);
    let tape = std::fs::read(sandbox.path("tape")).unwrap();
    let game = ["own/game.json", "./own/floors.json", "new/../own/game.json"];
    for (command, flags, inputs) in [
        ("run own --script play", &["--record", "--save", "--screenshot"][..], &game[..]),
        ("run own --script play", &["--record", "--save", "--screenshot"], &["play"]),
        ("replay tape", &["--save", "--screenshot"], &["tape"]),
        ("prove own", &["--report", "--route", "--picture"], &game),
        ("prove own --seeds 0..2", &["--report"], &game),
    ] {
        for (flag, input) in flags.iter().flat_map(|flag| inputs.iter().map(move |it| (flag, it))) {
            let outcome = sandbox.run(&format!("{command} {flag} {input}")).expect_status(2);
            assert!(outcome.stderr.ends_with(&format!("another file for {flag}\n")), "{outcome:?}");
            assert_eq!(outcome.stdout, "");
        }
    }
    FILES.iter().for_each(|(name, text)| assert_eq!(sandbox.read(name), *text));
    assert_eq!(std::fs::read(sandbox.path("tape")).unwrap(), tape);
}

#[test]
fn two_outputs_cannot_share_a_file_but_an_old_output_is_replaced() {
    let sandbox = sandbox();
    let outcome = sandbox.run("run own --script play --record end --save ./end").expect_status(2);
    assert!(outcome.stderr.contains("--record and --save would both write"), "{outcome:?}");
    for _ in 0..2 {
        sandbox.run("prove own --route own/route").expect_status(0);
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_link_or_a_redirection_hides_no_input() {
    let sandbox = sandbox();
    sandbox.run_after("ln -s play alias", "run own --script play --save alias").expect_status(2);
    sandbox.run_after("true", "run own --script - --save play < play").expect_status(2);
    assert_eq!(sandbox.read("play"), "move east");
}
