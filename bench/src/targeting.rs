//! Every unit's nearest enemy, beside kiddo and rstar, with the index built afresh each time.

use std::hint::black_box;

use anyhow::ensure;
use kiddo::{ImmutableKdTree, SquaredEuclidean};
use rand::rngs::StdRng;
use rand::{Rng, SeedableRng};
use rstar::RTree;
use rstar::primitives::GeomWithData;
use undercroft::geom::{NearestEnemies, Vec2};

use crate::measure::{Report, Target, side_by_side, time};

pub const SIZES: [usize; 2] = [10_000, 100_000];
const TILES_PER_UNIT: f64 = 2.0;

#[derive(Clone, Copy)]
pub enum Formation {
    Mixed,
    Apart,
    Meeting,
}

impl Formation {
    pub const ALL: [Self; 3] = [Self::Mixed, Self::Apart, Self::Meeting];

    pub fn name(self) -> &'static str {
        match self {
            Self::Mixed => "teams mixed",
            Self::Apart => "armies apart",
            Self::Meeting => "armies meeting",
        }
    }

    /// Two teams strewn over one square, or over a half each with a wide gap or none.
    pub fn deploy(self, count: usize) -> Vec<(Vec2, u8)> {
        let side = (count as f64 * TILES_PER_UNIT).sqrt();
        let mut rng = StdRng::seed_from_u64(1);
        let mut place = |team: u8| {
            let [x, y] = [(); 2].map(|()| rng.gen_range(0.0..side));
            let x = match self {
                Self::Mixed => x,
                Self::Apart => x / 2.0 + f64::from(team) * side,
                Self::Meeting => (x + f64::from(team) * side) / 2.0,
            };
            (Vec2::from_f64(x + 2.0, y + 2.0), team)
        };
        [0, 1].into_iter().cycle().take(count).map(&mut place).collect()
    }
}

/// The same units as the peers like them best: in single precision, and already sorted by team.
pub struct Teams([Vec<[f32; 2]>; 2]);

impl Teams {
    pub fn of(units: &[(Vec2, u8)]) -> Self {
        Self([0, 1].map(|team| {
            let members = units.iter().filter(|unit| unit.1 == team);
            members.map(|(at, _)| [at.x.to_f64() as f32, at.y.to_f64() as f32]).collect()
        }))
    }

    /// Returns the sum of the distances, as a check that all did the same job.
    fn search_with_kiddo(&self) -> f64 {
        let search = |seekers: &[[f32; 2]], enemies| {
            let tree = ImmutableKdTree::<f32, 2>::new_from_slice(enemies).expect("plain points");
            let nearest = |at| tree.query(at).nearest_one::<SquaredEuclidean<f32>>().execute();
            seekers.iter().map(|at| f64::from(nearest(at).distance.sqrt())).sum::<f64>()
        };
        search(&self.0[0], &self.0[1]) + search(&self.0[1], &self.0[0])
    }

    fn search_with_rstar(&self) -> f64 {
        let search = |seekers: &[[f32; 2]], enemies: &[[f32; 2]]| {
            let entries = enemies.iter().zip(0_u32..).map(|(&at, id)| GeomWithData::new(at, id));
            let tree = RTree::bulk_load(entries.collect());
            let found = seekers.iter().filter_map(|&at| tree.nearest_neighbor_with_distance_2(at));
            found.map(|(_, squared)| f64::from(squared.sqrt())).sum::<f64>()
        };
        search(&self.0[0], &self.0[1]) + search(&self.0[1], &self.0[0])
    }

    /// Our time, and the name and time of the faster peer.
    pub fn race(
        &self,
        ours: &mut (dyn FnMut(u64) + Send),
    ) -> anyhow::Result<(f64, (&'static str, f64))> {
        // kiddo would otherwise build large trees on every core.
        let one_thread = rayon::ThreadPoolBuilder::new().num_threads(1).build()?;
        let [ours, kiddo, rstar] = one_thread.install(|| {
            let mut kiddo = |_| _ = black_box(self.search_with_kiddo());
            let mut rstar = |_| _ = black_box(self.search_with_rstar());
            side_by_side([ours, &mut kiddo, &mut rstar])
        });
        Ok((ours, if kiddo < rstar { ("kiddo", kiddo) } else { ("rstar", rstar) }))
    }
}

pub fn run(report: &mut Report) -> anyhow::Result<()> {
    report.heading("Every unit's nearest enemy, index included, on one thread");
    let mut search = NearestEnemies::new();
    for count in SIZES {
        for formation in Formation::ALL {
            let units = formation.deploy(count);
            let teams = Teams::of(&units);
            let total = total_distance(&units, search.find(units.iter().copied()));
            for theirs in [teams.search_with_kiddo(), teams.search_with_rstar()] {
                ensure!((total / theirs - 1.0).abs() < 1e-5, "distances: {total} against {theirs}");
            }
            let (ours, peer) =
                teams.race(&mut |_| _ = black_box(search.find(units.iter().copied())))?;
            report.faster(&format!("{count} units, {}", formation.name()), ours, peer, 2.0);
        }
    }
    let [mut few, mut many] = SIZES.map(|count| {
        let mut search = NearestEnemies::new();
        let heap = [0, 1].map(|team| (Vec2::ZERO, team)).repeat(count / 2);
        move |_| _ = black_box(search.find(heap.iter().copied()))
    });
    let [few, many] = side_by_side([&mut few, &mut many]);
    let label = format!("on one spot, ten times the units: {} to {}, ratio", time(few), time(many));
    report.figure(&label, many / few, Target::AtMost(20.0));
    Ok(())
}

fn total_distance(units: &[(Vec2, u8)], nearest: &[Option<u32>]) -> f64 {
    let offsets = units
        .iter()
        .zip(nearest)
        .filter_map(|(unit, &enemy)| Some(units[enemy? as usize].0 - unit.0));
    offsets.map(|offset| offset.x.to_f64().hypot(offset.y.to_f64())).sum()
}
