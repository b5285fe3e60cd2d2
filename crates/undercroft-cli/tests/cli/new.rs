use crate::sandbox::Sandbox;

#[test]
fn the_starter_is_clean_and_wired_to_its_schema() {
    let sandbox = Sandbox::new();
    let written = sandbox.run("new 'my game'").expect_status(0);
    assert!(written.stdout.contains("undercroft generate 'my game'"), "{}", written.stdout);
    assert_eq!(sandbox.run("check 'my game'").expect_status(0).stderr, "");
    assert!(sandbox.read("my game/game.json").contains(r#""$schema": "game.schema.json""#));
    let schema = sandbox.run("schema");
    assert_eq!(sandbox.read("my game/game.schema.json"), schema.stdout);
    assert_eq!(schema.json()["required"], serde_json::json!(["format"]));
}

#[test]
fn nothing_is_written_if_anything_would_be_overwritten() {
    let sandbox = Sandbox::new();
    sandbox.write("mine/game.schema.json", "precious");
    sandbox.run("new mine").expect_status(2);
    assert_eq!(sandbox.read("mine/game.schema.json"), "precious");
    assert!(!sandbox.path("mine/game.json").exists());
}

#[test]
fn a_copy_of_a_bundled_game_loads_as_it_does() {
    let sandbox = Sandbox::new();
    sandbox.run("new copy --from crypt").expect_status(0);
    assert!(sandbox.read("copy/game.json").contains(r#""$schema": "game.schema.json""#));
    assert_eq!(
        sandbox.run("check copy").expect_status(0).stdout,
        sandbox.run("check crypt").stdout
    );
}

#[test]
fn completions_know_the_commands() {
    assert!(Sandbox::new().run("completions bash").expect_status(0).stdout.contains("--from"));
}
