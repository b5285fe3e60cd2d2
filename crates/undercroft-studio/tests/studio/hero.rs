//! Steering a hero, and what the screen tells of them.

use eframe::egui::{Key, PointerButton, pos2};
use undercroft::geom::Pos;

use crate::harness::{Session, drawn};

const YARD: &[&str] =
    &[".......", ".......", ".......", "...@...", ".......", ".......", "......>"];

/// The sign of the hero's step along each axis while `key` is held.
fn step_for(session: &mut Session, key: Key) -> [i32; 2] {
    let place = |session: &Session| session.world().hero().unwrap().position();
    let before = place(session);
    session.hold(key, 0.2);
    let after = place(session);
    [after.x.cmp(&before.x) as i32, after.y.cmp(&before.y) as i32]
}

#[test]
fn wasd_and_the_arrows_walk_and_letting_go_stops() {
    let mut session = Session::play(&drawn(YARD, "", ""));
    for keys in [
        [Key::W, Key::A, Key::S, Key::D],
        [Key::ArrowUp, Key::ArrowLeft, Key::ArrowDown, Key::ArrowRight],
    ] {
        assert_eq!(keys.map(|key| step_for(&mut session, key)), [[0, -1], [-1, 0], [0, 1], [1, 0]]);
    }
    assert_eq!(step_for(&mut session, Key::X), [0, 0]);
    assert!(session.shows("WASD: Move"));
}

#[test]
fn isometric_keys_go_by_the_screen() {
    let mut session = Session::play(&drawn(YARD, "", r#""view": "isometric","#));
    let steps = [Key::W, Key::A, Key::S, Key::D].map(|key| step_for(&mut session, key));
    assert_eq!(steps, [[-1, -1], [-1, 1], [1, 1], [1, -1]]);
}

#[test]
fn the_right_button_walks_towards_the_pointer() {
    let mut session = Session::play(&drawn(YARD, "", ""));
    session.point(pos2(300.0, 360.0), PointerButton::Secondary, 1.0);
    assert_eq!(session.hero_tile(), Pos::new(0, 3));
}

#[test]
fn a_click_attacks_on_the_side_where_it_falls() {
    let units = r#""units": { "post": { "health": 1000, "speed": 0 } },"#;
    let mut session = Session::play(&drawn(&["p@p.>"], r#""p": { "unit": "post" }"#, units));
    let hurt = |session: &Session| -> Vec<_> {
        session.world().units().skip(1).map(|unit| unit.health() < 1000).collect()
    };
    session.point(pos2(900.0, 360.0), PointerButton::Primary, 0.5);
    assert_eq!(hurt(&session), [false, true]);
    session.point(pos2(380.0, 360.0), PointerButton::Primary, 1.0);
    assert_eq!(hurt(&session), [true, true]);
}

#[test]
fn a_picked_up_item_is_listed_and_used_by_its_number() {
    let more = r#""items": { "red_tonic": { "status": "haste" } }, "statuses": { "haste": {} },"#;
    let mut session = Session::play(&drawn(&["@tt#>"], r#""t": { "item": "red_tonic" }"#, more));
    session.hold(Key::D, 0.8);
    assert!(session.shows("Red tonic × 2"));
    session.press(Key::Num1);
    assert!(session.shows("Red tonic × 1") && session.shows("Haste"));
}

#[test]
fn a_locked_door_names_its_key() {
    let legend = r#""D": { "door": { "key": "brass_key" } }"#;
    let mut session = Session::play(&drawn(&["@D>"], legend, r#""items": { "brass_key": {} },"#));
    session.hold(Key::D, 0.4);
    assert!(session.shows("It needs: Brass key"));
}

fn arena() -> Session {
    Session::start(crate::harness::play(undercroft::game::Game::bundled("arena").unwrap()))
}

#[test]
fn the_map_stops_the_world_and_shows_the_boss() {
    let mut session = arena();
    let boss = session
        .world()
        .room_icons()
        .iter()
        .find(|icon| icon.is_boss)
        .unwrap()
        .kind
        .replace('_', " ");
    session.press(Key::M);
    let tick = session.world().tick();
    session.wait(0.2);
    assert_eq!(session.world().tick(), tick);
    assert!(session.shows(&format!("{} × 1", &boss[1..])));
    session.press(Key::M);
    assert!(session.world().tick() > tick);
}

#[test]
fn the_debug_overlay_skips_a_floor_and_marks_the_run_assisted() {
    let mut session = arena();
    session.press(Key::F3);
    assert!(!session.world().is_assisted());
    session.click("Floor below");
    assert!(session.shows("Floor 2 of 3") && session.world().is_assisted());
}
