//! The studio in a web page: the game and seed in its address, and a game baked into it.

use std::collections::BTreeMap;
use std::process::ExitCode;

use anyhow::{Context, Result, anyhow};
use base64::prelude::{BASE64_STANDARD, Engine};
use eframe::{CreationContext, WebOptions, WebRunner};
use serde::Deserialize;
use undercroft::game::{Files, Game};
use undercroft::geom::Seed;
use wasm_bindgen::JsCast;
use web_sys::Document;

use crate::{Start, Storage, Studio, Title};

/// A game as `undercroft-web` writes it into the page.
#[derive(Deserialize)]
struct Baked {
    main: String,
    /// Each file's bytes in base 64, by path.
    files: BTreeMap<String, String>,
}

/// Starts the studio in the page's canvas. It runs on after this returns.
pub fn run() -> ExitCode {
    let Some(page) = web_sys::window().and_then(|window| window.document()) else {
        return ExitCode::FAILURE;
    };
    wasm_bindgen_futures::spawn_local(async move {
        let outcome = start_in(&page).await;
        match (page.get_element_by_id("status"), outcome) {
            (Some(status), Ok(())) => status.remove(),
            (Some(status), Err(error)) => status.set_text_content(Some(&format!("{error:#}"))),
            (None, _) => {}
        }
    });
    ExitCode::SUCCESS
}

async fn start_in(page: &Document) -> Result<()> {
    let canvas = page.get_element_by_id("studio").and_then(|canvas| canvas.dyn_into().ok());
    let baked = baked_game(page)?;
    let create = |creation: &CreationContext<'_>| {
        let mut studio = Studio::new(&creation.egui_ctx, Storage::of_user(), Start::Launcher);
        if let Some(title) = baked.clone() {
            studio = studio.offering_only(title);
        }
        studio.open(start_of(&creation.integration_info.web_info.location.query_map, baked));
        Ok(Box::new(studio.with_sound()) as Box<dyn eframe::App>)
    };
    let options = WebOptions { dithering: false, ..WebOptions::default() };
    let runner = WebRunner::new();
    let started = runner.start(
        canvas.context("the page has no canvas")?,
        options,
        Box::new(move |creation| create(creation)),
    );
    started.await.map_err(|cause| anyhow!("This game needs WebGL, which did not start: {cause:?}"))
}

fn baked_game(page: &Document) -> Result<Option<Title>> {
    let text = page.get_element_by_id("game").and_then(|element| element.text_content());
    let baked: Option<Baked> = serde_json::from_str(text.as_deref().unwrap_or("null"))?;
    let Some(baked) = baked else { return Ok(None) };
    let mut files = Files::new();
    for (path, bytes) in &baked.files {
        files.insert(path, BASE64_STANDARD.decode(bytes)?);
    }
    let address = page.location().and_then(|location| location.pathname().ok()).unwrap_or_default();
    let game = Game::load(&files, &baked.main)?;
    Ok(Some(Title::new(game, Some(address.trim_end_matches("index.html").into()))))
}

/// What `?game=crypt&seed=7` asks for. A baked game needs only the seed.
fn start_of(query: &BTreeMap<String, Vec<String>>, baked: Option<Title>) -> Result<Start> {
    let value = |key| query.get(key).and_then(|values| values.first()).filter(|v| !v.is_empty());
    let seed = value("seed").map(|seed| Seed::from(seed.as_str()));
    Ok(match (value("game"), baked) {
        (Some(name), _) => Start::Play { title: Title::new(Game::bundled(name)?, None), seed },
        (None, Some(title)) if seed.is_some() => Start::Play { title, seed },
        (None, _) => Start::Launcher,
    })
}
