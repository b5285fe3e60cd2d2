//! Building a frame's quads, with a battle filling a 1920x1080 window.

use std::hint::black_box;

use anyhow::ensure;
use serde_json::json;
use undercroft::game::{Game, View};
use undercroft::geom::Vec2;
use undercroft::scene::{Camera, Scene};
use undercroft::world::{Command, World};

use crate::measure::{Report, Target, side_by_side, time};

const UNITS: usize = 2000;
const FRAME_SECONDS: f64 = 1.0 / 60.0;
/// The floors' sides. The smaller is just large enough to fill the window in both views.
const SIDES: [usize; 2] = [128, 1024];
const CENTRE: f32 = 64.0;

pub fn run(report: &mut Report) -> anyhow::Result<()> {
    report.heading("Building a frame: 2,000 units in view, lit, at 1920x1080 and scale 2");
    for (view, name) in [(View::TopDown, "top-down"), (View::Isometric, "isometric")] {
        let mut camera = Camera::new(view, [1920, 1080]);
        (camera.centre, camera.scale) = ([CENTRE; 2], 2.0);
        let (mut small, mut large) =
            (Battle::new(SIDES[0], camera)?, Battle::new(SIDES[1], camera)?);
        let [on_small, on_large] =
            side_by_side([&mut |_| _ = small.frame(), &mut |_| _ = large.frame()]);
        report.note(&format!("{name}: {} quads", large.frame()));
        let label = format!("{name}: {}, share of a 60 Hz frame", time(on_large));
        report.figure(&label, on_large / FRAME_SECONDS, Target::AtMost(0.25));
        let label =
            format!("{name}: a floor of 1024x1024 against 128x128 ({}), ratio", time(on_small));
        report.figure(&label, on_large / on_small, Target::AtMost(1.2));
    }
    Ok(())
}

struct Battle {
    world: World,
    scene: Scene,
    camera: Camera,
}

impl Battle {
    /// Two mixed armies, two seconds into a fight that nobody can win, so that most are hurt.
    fn new(side: usize, camera: Camera) -> anyhow::Result<Self> {
        let dungeon = undercroft::generate::dungeon(&hall(side)?, 0)?;
        let (mut world, mut scene) = (World::new(&dungeon), Scene::new(&dungeon));
        let spawn = |index: usize| {
            let pixel = [200.0 + (index % 50) as f32 * 30.4, 140.0 + (index / 50) as f32 * 20.0];
            let [x, y] = camera.to_ground(pixel);
            let (kind, team) =
                (["soldier", "archer", "soldier"][index % 3], ["player", "monsters"][index % 2]);
            Command::Spawn {
                kind: kind.into(),
                team: Some(team.into()),
                at: Vec2::from_f64(x.into(), y.into()),
            }
        };
        world.step(&(0..UNITS).map(spawn).collect::<Vec<_>>());
        for _ in 0..120 {
            world.step(&[]);
            scene.observe(&world);
        }
        let is_in_view = |at: Vec2| {
            let [x, y] = camera.to_screen([at.x.to_f64() as f32, at.y.to_f64() as f32]);
            (0.0..1920.0).contains(&x) && (0.0..1080.0).contains(&y)
        };
        let in_view = world.units().filter(|unit| is_in_view(unit.position())).count();
        ensure!(in_view == UNITS, "only {in_view} units are in view");
        Ok(Self { world, scene, camera })
    }

    /// How many quads it takes.
    fn frame(&mut self) -> usize {
        black_box(self.scene.draw(&self.world, &self.camera, 0.5)).len()
    }
}

/// An open floor with a brazier every eight tiles.
fn hall(side: usize) -> anyhow::Result<Game> {
    let glyph =
        |x: usize, y: usize| if x.is_multiple_of(8) && y.is_multiple_of(8) { 'b' } else { '.' };
    let rows: Vec<String> = (0..side).map(|y| (0..side).map(|x| glyph(x, y)).collect()).collect();
    let game = json!({
        "format": 1,
        "player": null,
        "units": {
            "soldier": { "health": 1000, "behaviour": "chase", "attacks": [{}] },
            "archer": { "health": 1000, "behaviour": "chase", "attacks": [{ "range": 5, "projectile": {} }] },
        },
        "floors": [{ "layout": { "drawn": { "rows": rows, "legend": { "b": { "prop": "brazier" } } } } }],
    });
    Ok(Game::from_json(&game.to_string())?)
}
