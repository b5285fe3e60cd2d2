use serde_json::json;

use crate::sandbox::Sandbox;

const EXPERT: &str = "mines generate --size 30x16 --mines 99 --first 3,0";

#[test]
fn no_guess_boards_are_read_back_as_solvable() {
    let sandbox = Sandbox::new();
    let printed = sandbox.run(&format!("{EXPERT} --no-guess --seed 7 --count 3")).expect_status(0);
    let boards: Vec<&str> = printed.stdout.trim_end().split("\n\n").collect();
    for board in &boards {
        let shape = (board.lines().count(), board.matches('*').count(), board.find('o'));
        assert_eq!(shape, (16, 99, Some(3)));
    }
    let third = sandbox.run(&format!("{EXPERT} --no-guess --seed 7/3"));
    assert!(boards[2] == third.stdout.trim_end() && boards[0] != boards[1]);
    sandbox.write("boards.txt", &printed.stdout);
    let answer = sandbox.run("mines solve boards.txt --json").expect_status(0).json();
    assert_eq!(answer, json!({ "solvable": true, "boards": [true, true, true] }));
}

#[test]
fn a_picked_seed_is_reported_and_gives_the_board_again() {
    let sandbox = Sandbox::new();
    let picked = sandbox.run(EXPERT).expect_status(0);
    assert_eq!(sandbox.run(&format!("{EXPERT} --{}", picked.stderr)).stdout, picked.stdout);
}

#[test]
fn a_board_that_needs_a_guess_is_an_answer_and_no_failure() {
    let sandbox = Sandbox::new();
    let utf16: Vec<u8> = "\u{feff}o*\r\n..\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    sandbox.write("board.txt", utf16);
    let answer = sandbox.run("mines solve board.txt --json").expect_status(0).json();
    assert_eq!(answer["solvable"], false);
    assert_eq!(sandbox.run("mines solve board.txt").stdout, "needs a guess\n");
}

#[test]
fn odds_use_the_mine_count() {
    let sandbox = Sandbox::new();
    sandbox.write("view.txt", "?1??\n");
    let answer = sandbox.run("mines odds view.txt --mines 2 --json").expect_status(0).json();
    assert_eq!(answer["probability"], json!([[0.5, null, 0.5, 1.0]]));
    let text = sandbox.run("mines odds view.txt --mines 1").expect_status(0).stdout;
    assert!(text.starts_with("  50%  [1]  50% safe\n\nOpen 3,0: "), "{text}");
    let refused = sandbox.run("mines odds view.txt --mines 3").expect_status(2);
    assert!(refused.stderr.contains("view.txt: no layout of 3 mines"), "{}", refused.stderr);
}

#[test]
fn the_first_click_gives_up_its_opening_only_for_lack_of_room() {
    let sandbox = Sandbox::new();
    let board = |rest| sandbox.run(&format!("mines generate --size 3x3 --first 0,0 {rest}"));
    assert_eq!(board("--mines 5").stdout, "o.*\n..*\n***\n");
    assert_eq!(board("--mines 8").stdout, "o**\n***\n***\n");
    let refusals = [
        ("--mines 9", "at most 8"),
        ("--mines 6 --first-click opening", "at most 5"),
        ("--mines 7 --no-guess", "too dense"),
    ];
    for (rest, cause) in refusals {
        let refused = board(rest).expect_status(2);
        assert!(refused.stdout.is_empty() && refused.stderr.contains(cause), "{refused:?}");
    }
}
