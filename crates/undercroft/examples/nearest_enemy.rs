//! Finds every unit's nearest enemy, for units that live in your own engine.

use undercroft::geom::{NearestEnemies, Vec2};

fn main() {
    let units = [
        ("knight", [0.0, 0.0], 0),
        ("archer", [2.0, 6.0], 0),
        ("orc", [3.5, 1.0], 1),
        ("wolf", [4.0, 7.5], 1),
    ];

    // Keep it from frame to frame, and it allocates nothing more.
    let mut search = NearestEnemies::new();
    let nearest = search.find(units.iter().map(|&(_, [x, y], team)| (Vec2::from_f64(x, y), team)));

    for ((name, ..), enemy) in units.iter().zip(nearest) {
        if let Some(enemy) = enemy {
            println!("{name} goes for {}", units[*enemy as usize].0);
        }
    }
}
