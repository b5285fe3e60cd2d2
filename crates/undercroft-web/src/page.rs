//! The page that holds the studio.

use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::{Map, Value, json};
use undercroft::game::Game;

/// The text of `index.html`, with `game` baked in if there is one.
pub fn index_html(game: Option<&Game>) -> String {
    let title = game.map_or("Undercroft", Game::name).replace('&', "&amp;").replace('<', "&lt;");
    // Within a script element, only `<` can end the JSON early.
    let baked = game.map_or(Value::Null, baked).to_string().replace('<', "\\u003c");
    // The two are put into separate halves, so that neither is searched for the other's mark.
    let (head, body) = include_str!("index.html").split_once("{title}").unwrap_or_default();
    [head, &title, &body.replace("{game}", &baked)].concat()
}

fn baked(game: &Game) -> Value {
    let files = game
        .files()
        .iter()
        .map(|(path, bytes)| (path.into(), BASE64_STANDARD.encode(bytes).into()));
    json!({ "main": game.main_file(), "files": files.collect::<Map<_, _>>() })
}

#[cfg(test)]
mod tests {
    use undercroft::game::Files;

    use super::*;

    #[test]
    fn a_games_title_and_paths_stay_text() {
        let mut files = Files::new();
        files.insert(
            "a</script>.json",
            r#"{ "format": 1, "name": "</title>{game} & 묘지",
                 "floors": [{ "layout": { "drawn": { "rows": ["@>"] } } }] }"#,
        );
        let page = index_html(Some(&Game::load(&files, "a</script>.json").unwrap()));
        assert!(page.contains("<title>&lt;/title>{game} &amp; 묘지</title>"));
        assert!(page.contains(r#"{"main":"a\u003c/script>.json""#));
        assert_eq!(page.matches("</script>").count(), 2);
    }
}
