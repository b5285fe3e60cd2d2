//! A flag such as `--report` replaces only an earlier output of its own kind, as it was written.

use crate::sandbox::Sandbox;

const GAME: &str = r#"{"format": 1, "floors": [{"layout": {"drawn": {"rows": ["@.>"]}}}]}"#;
const WRITERS: [&str; 6] = [
    "prove . --report",
    "prove . --seeds 0..2 --report",
    "prove . --route",
    "prove . --picture",
    "run . --script play --save",
    "run . --script play --record",
];

fn sandbox() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("game.json", GAME);
    sandbox.write("play", "move east");
    sandbox
}

#[track_caller]
fn assert_needs_force(sandbox: &Sandbox, writer: &str, reason: &str) {
    let before = sandbox.bytes("file");
    let outcome = sandbox.run(&format!("{writer} file")).expect_status(2);
    assert!(outcome.stderr.contains(&format!("file {reason}")), "{outcome:?}");
    assert!(outcome.stderr.contains("--force") && outcome.stdout.is_empty(), "{outcome:?}");
    assert_eq!(sandbox.bytes("file"), before);
    sandbox.run(&format!("{writer} file --force")).expect_status(0);
}

#[test]
fn its_own_output_is_replaced_unless_that_is_read_only() {
    for writer in WRITERS {
        let sandbox = sandbox();
        for _ in 0..2 {
            sandbox.run(&format!("{writer} file")).expect_status(0);
        }
        sandbox.make_read_only("file");
        assert_needs_force(&sandbox, writer, "is read-only");
    }
}

#[test]
fn a_users_file_and_another_kind_of_output_need_force() {
    let sandbox = sandbox();
    for writer in &WRITERS[1..] {
        sandbox.write("file", "move east\nexpect won\n");
        assert_needs_force(&sandbox, writer, "is not a");
    }
    for writer in &WRITERS[1..] {
        assert_needs_force(&sandbox, writer, "is not a");
    }
}

#[test]
fn an_edited_output_needs_force() {
    for writer in &WRITERS[..4] {
        let sandbox = sandbox();
        sandbox.run(&format!("{writer} file")).expect_status(0);
        sandbox.write("file", [sandbox.bytes("file"), b"expect won\n".into()].concat());
        assert_needs_force(&sandbox, writer, "has been changed");
    }
}

#[test]
fn not_even_force_replaces_a_game_or_a_map() {
    let sandbox = sandbox();
    let commented = format!("\u{feff}// Mine\n{GAME}");
    for (name, text) in
        [("other.json", "[]"), ("other", &commented), ("room.tmx", "<?xml?>\n<map/>")]
    {
        sandbox.write(name, text);
        for writer in WRITERS {
            let outcome = sandbox.run(&format!("{writer} {name} --force")).expect_status(2);
            assert!(outcome.stderr.contains("a game or a map"), "{outcome:?}");
            assert_eq!(sandbox.read(name), text);
        }
    }
}

#[test]
fn a_path_that_cannot_be_written_is_refused_before_the_work() {
    let sandbox = sandbox();
    for path in ["play/report", ".", "new/", "-", &format!("new/{}", "long".repeat(100))] {
        let line = format!("prove . --seeds 0..1000000000000 --json --report {path}");
        let outcome = sandbox.run(&line).expect_status(2);
        assert!(outcome.stderr.starts_with("error: cannot write"), "{outcome:?}");
        assert_eq!(outcome.stdout, "");
    }
    sandbox.run("run . --script play --record new/tape --save play/save").expect_status(2);
    assert!(!sandbox.path("new").exists());
}

#[test]
fn the_route_of_an_earlier_proof_does_not_outlive_it() {
    let sandbox = sandbox();
    sandbox.run("prove . --route route").expect_status(0);
    sandbox.write("game.json", GAME.replace("@.>", "@#>"));
    sandbox.run("prove . --route route").expect_status(1);
    assert!(!sandbox.path("route").exists());
}

#[test]
#[cfg(unix)]
fn a_dangling_link_is_written_through_with_the_usual_permissions() {
    use std::os::unix::fs::PermissionsExt;

    for writer in WRITERS {
        let sandbox = sandbox();
        sandbox.run_after("umask 22; ln -s real link", &format!("{writer} link")).expect_status(0);
        assert!(sandbox.path("link").is_symlink());
        assert_eq!(sandbox.path("real").metadata().unwrap().permissions().mode() & 0o777, 0o644);
        sandbox.run_after("ln -s loop loop", &format!("{writer} loop")).expect_status(2);
    }
}
