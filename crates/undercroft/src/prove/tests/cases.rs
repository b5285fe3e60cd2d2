//! Games whose verdicts are known from elsewhere.

use super::*;

fn check_cases(lines: &str) {
    assert!(lines.lines().count() > 10);
    for line in lines.lines() {
        let case: Value = serde_json::from_str(line).unwrap();
        let proof = checked(&dungeon_of(&case["game"]));
        assert_eq!(proof.verdict().name(), case["verdict"], "{}: {proof}", case["name"]);
    }
}

#[test]
fn the_tricky_cases_get_their_verdicts() {
    check_cases(include_str!("../../../tests/cases/prove/tricky.jsonl"));
}

#[test]
fn the_random_cases_get_their_verdicts() {
    check_cases(include_str!("../../../tests/cases/prove/random.jsonl"));
}

#[test]
fn the_bundled_games_with_a_hero_are_proved_and_their_routes_win() {
    for name in ["manor", "crypt", "arena"] {
        let proof = checked(&generate::dungeon(&Game::bundled(name).unwrap(), 1).unwrap());
        assert_eq!(proof.verdict(), Verdict::Proved, "{name}: {proof}");
        assert_eq!(proof.unreachable(), [""; 0], "{name}");
    }
}
