//! Sets patterns of cover in plain rooms.
//!
//! Invariant: every copy of a pattern has floor all round it, so the tiles along the walls stay
//! clear and no door is blocked.

use crate::game::Terrain;
use crate::game::cover::{Arrangement, Cover};
use crate::game::names::CoverId;
use crate::game::value::PerName;
use crate::geom::{Grid, Pos, Rect, Rng};

/// A room must be wider and taller than this.
const LARGEST_BARE_ROOM: i32 = 5;
const BLIND_DRAWS: usize = 3;

/// Sets one of the patterns among `tickets` that fit in `room`.
#[inline]
pub(super) fn add(
    terrain: &mut Grid<Terrain>,
    room: Rect,
    tickets: &[CoverId],
    patterns: &PerName<CoverId, Cover>,
    rng: &mut Rng,
) {
    if room.width.min(room.height) <= LARGEST_BARE_ROOM || tickets.is_empty() {
        return;
    }
    let arrange = |ticket: usize| {
        let cover = &patterns[tickets[ticket]];
        Some((cover, arrange(cover, room.grown(-1))?))
    };
    let fitting = (0..BLIND_DRAWS).find_map(|_| arrange(rng.index(tickets.len()))).or_else(|| {
        let first = rng.index(tickets.len());
        (first..tickets.len()).chain(0..first).find_map(arrange)
    });
    let Some((cover, [across, down])) = fitting else { return };
    for row in 0..down.count {
        for column in 0..across.count {
            for &(pos, obstacle) in &cover.obstacles {
                terrain[Pos::new(across.place(column, pos.x), down.place(row, pos.y))] = obstacle;
            }
        }
    }
}

/// The copies of a pattern along one axis.
#[derive(Clone, Copy)]
struct Copies {
    first: i32,
    pitch: i32,
    count: i32,
    /// The pattern's length, if the second copy mirrors the first.
    mirrored: Option<i32>,
}

impl Copies {
    #[inline]
    fn place(self, copy: i32, offset: i32) -> i32 {
        let offset =
            self.mirrored.filter(|_| copy == 1).map_or(offset, |length| length - 1 - offset);
        self.first + copy * self.pitch + offset
    }
}

#[derive(Clone, Copy)]
enum Spacing {
    Middle,
    Ends,
    Repeated,
}

#[inline]
fn arrange(cover: &Cover, within: Rect) -> Option<[Copies; 2]> {
    let (lengthways, crossways) = match cover.arrangement {
        Arrangement::Centre => (Spacing::Middle, Spacing::Middle),
        Arrangement::Corners => (Spacing::Ends, Spacing::Ends),
        Arrangement::Line => (Spacing::Repeated, Spacing::Middle),
        Arrangement::Rows => (Spacing::Repeated, Spacing::Ends),
        Arrangement::Grid => (Spacing::Repeated, Spacing::Repeated),
    };
    let (across, down) = if within.width >= within.height {
        (lengthways, crossways)
    } else {
        (crossways, lengthways)
    };
    Some([
        space(across, (within.x, within.width), cover.size.width, cover.gap)?,
        space(down, (within.y, within.height), cover.size.height, cover.gap)?,
    ])
}

#[inline]
fn space(spacing: Spacing, (start, room): (i32, i32), length: i32, gap: i32) -> Option<Copies> {
    let pitch = length + gap;
    let slack = room - length - if matches!(spacing, Spacing::Middle) { 0 } else { pitch };
    (slack >= 0).then(|| match spacing {
        Spacing::Middle => {
            Copies { first: start + (slack + 1) / 2, pitch, count: 1, mirrored: None }
        }
        Spacing::Ends => {
            let inset = slack / 4;
            Copies {
                first: start + inset,
                pitch: pitch + slack - 2 * inset,
                count: 2,
                mirrored: Some(length),
            }
        }
        Spacing::Repeated => Copies {
            first: start + slack % pitch / 2,
            pitch,
            count: 2 + slack / pitch,
            mirrored: None,
        },
    })
}
