//! A stranger's game cannot have private files carried into exports, saves and replays.

use std::fs;

use undercroft::script::Replay;
use undercroft::world::World;

use crate::sandbox::Sandbox;

const SECRET: &str = "the code is 4711";
const GAME: &str = r#"{"format": 1, "floors": [{"layout": {"map": {"file": "room.tmx"}}}]}"#;

/// A game in `work/pack` whose one floor has this tileset.
fn pack_with(tileset: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("work/pack/game.json", GAME);
    let object = |x, class| format!(r#"<object type="{class}" x="{x}" y="8"><point/></object>"#);
    let map = format!(
        r#"<map width="3" height="1" tilewidth="16" tileheight="16">{tileset}
           <layer name="floor" width="3" height="1"><data encoding="csv">1,1,1</data></layer>
           <objectgroup>{}{}</objectgroup></map>"#,
        object(8, "start"),
        object(40, "stairs_down")
    );
    sandbox.write("work/pack/room.tmx", map);
    sandbox.write("play", "wait 0.1");
    sandbox
}

fn pack_showing(picture: &str) -> Sandbox {
    pack_with(&format!(
        r#"<tileset firstgid="1" name="a" tilewidth="16" tileheight="16">
           <image source="{picture}" width="16" height="16"/></tileset>"#
    ))
}

fn put_picture(sandbox: &Sandbox, name: &str) {
    sandbox.write(
        "tiny.json",
        r#"{"format": 1, "floors": [{"layout": {"drawn": {"rows": ["@>"]}}}]}"#,
    );
    sandbox.run(&format!("prove tiny.json --picture {name}")).expect_status(0);
}

#[track_caller]
fn assert_outside(sandbox: &Sandbox, line: &str) {
    let message = sandbox.run(line).expect_status(2).stderr;
    assert!(
        message.contains("outside the game's project") && message.contains("--allow"),
        "{message}"
    );
}

#[test]
fn what_is_no_picture_is_not_carried_on() {
    for name in ["notes.txt", "notes.png"] {
        let sandbox = pack_showing(name);
        sandbox.write(&format!("work/pack/{name}"), SECRET);
        let told = sandbox.run("generate work/pack --format tmx,tmj,ldtk,tscn").expect_status(0);
        assert!(told.stderr.contains("cannot be read as a picture"), "{told:?}");
        assert!(!sandbox.path("out/dungeon-tiles").join(name).exists());

        sandbox.run("run work/pack --script play --save save --record tape").expect_status(0);
        let replay = Replay::from_bytes(&sandbox.bytes("tape")).unwrap();
        for world in
            [&World::load(&sandbox.bytes("save")).unwrap(), replay.playback().unwrap().world()]
        {
            assert_eq!(world.dungeon().game().files().get(name), Some(&[][..]));
        }
    }
}

#[test]
fn other_json_and_xml_pass_for_no_part_of_a_map() {
    let template = r#"<objectgroup><object template="private"/></objectgroup>"#;
    for user in [r#"<tileset firstgid="1" source="private"/>"#, template] {
        for private in
            [r#"{"key": "4711"}"#, r#"{"object": {}, "key": 1}"#, "<keys><object/></keys>"]
        {
            let sandbox = pack_with(user);
            sandbox.write("work/pack/private", private);
            let message = sandbox.run("check work/pack").expect_status(2).stderr;
            assert!(message.contains("but is not one"), "{message}");
        }
    }
}

#[test]
fn a_picture_outside_the_project_needs_the_users_say() {
    let sandbox = pack_showing("../photos/me.png");
    put_picture(&sandbox, "work/photos/me.png");
    for command in ["check", "generate", "prove", "run --script play"] {
        assert_outside(&sandbox, &format!("{command} work/pack"));
        assert_outside(&sandbox, &format!("{command} work/pack/game.json --allow play"));
        sandbox.run(&format!("{command} work/pack --allow work/photos")).expect_status(0);
    }
    let mut command = sandbox.command("check work/pack");
    assert!(
        command.env("UNDERCROFT_ALLOW", "work/photos/me.png").output().unwrap().status.success()
    );

    sandbox.write("work/pack/.undercroft-project", "");
    assert_outside(&sandbox, "check work/pack");
    fs::rename(sandbox.path("work/pack/.undercroft-project"), sandbox.path("work/.git")).unwrap();
    sandbox.run("check work/pack").expect_status(0);
}

#[test]
fn the_tilesets_beside_a_game_need_nothing() {
    let sandbox = pack_showing("../tilesets/stone.png");
    put_picture(&sandbox, "work/tilesets/stone.png");
    sandbox.run("generate work/pack --format tmx").expect_status(0);
    assert_eq!(
        sandbox.bytes("out/dungeon-tiles/stone.png"),
        sandbox.bytes("work/tilesets/stone.png")
    );
}

#[test]
fn every_kind_of_path_is_held_in() {
    let sandbox = Sandbox::new();
    sandbox.write("private/part.json", "{}");
    let absolute = serde_json::json!(sandbox.path("private/part.json"));
    for keys in [
        r#""include": ["../private/part.json"]"#,
        r#""include": ["..\\private\\*.json"]"#,
        r#""include": ["../tilesets/../private/part.json"]"#,
        &format!(r#""include": [{absolute}]"#),
        r#""sounds": {"door": "../private/part.json"}"#,
        r#""sprites": {"hero": "../private/part.json"}"#,
    ] {
        let floors = r#"[{"layout": {"drawn": {"rows": ["@>"]}}}]"#;
        sandbox.write("pack/game.json", format!(r#"{{"format": 1, "floors": {floors}, {keys}}}"#));
        assert_outside(&sandbox, "check pack");
    }
}

#[test]
#[cfg(unix)]
fn a_link_counts_where_it_leads_and_a_pipe_is_not_waited_for() {
    use std::os::unix::fs::symlink;

    for (link, target, picture) in [
        ("work/pack/a.png", "../photos/me.png", "a.png"),
        ("work/pack/art", "../photos", "art/me.png"),
        ("work/tilesets", "photos", "../tilesets/me.png"),
    ] {
        let sandbox = pack_showing(picture);
        put_picture(&sandbox, "work/photos/me.png");
        symlink(target, sandbox.path(link)).unwrap();
        assert_outside(&sandbox, "check work/pack");
    }
    let outcome = pack_showing("pipe").run_after("mkfifo work/pack/pipe", "check work/pack");
    assert!(outcome.stderr.contains("it is not a file"), "{outcome:?}");
}
