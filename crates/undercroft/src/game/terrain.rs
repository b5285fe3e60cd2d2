//! What a tile is made of.

/// What a tile is made of. The numbers are those of the C interface's tile arrays.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[repr(u8)]
pub enum Terrain {
    /// Nothing: outside the dungeon.
    #[default]
    Void = 0,
    /// Blocks walking and sight.
    Wall = 1,
    /// Open ground.
    Floor = 2,
    /// Blocks walking and sight, and stands on ground.
    Pillar = 3,
    /// Blocks walking only.
    Pit = 4,
    /// Ground with a door on it.
    Door = 5,
    /// Leads to the next floor, or out of the last.
    StairsDown = 6,
    /// Leads to the floor above.
    StairsUp = 7,
}

impl Terrain {
    /// The character that pictures and text exports use for it.
    pub const fn glyph(self) -> char {
        [' ', '#', '.', 'O', '~', '+', '>', '<'][self as usize]
    }

    /// The terrain that a built-in glyph stands for. The start, `@`, is floor.
    pub(crate) const fn from_glyph(glyph: char) -> Option<Self> {
        Some(match glyph {
            ' ' => Self::Void,
            '#' => Self::Wall,
            '.' | '@' => Self::Floor,
            'O' => Self::Pillar,
            '~' => Self::Pit,
            '+' => Self::Door,
            '>' => Self::StairsDown,
            '<' => Self::StairsUp,
            _ => return None,
        })
    }

    /// Whether it can be stood on, once any door there is open.
    #[inline]
    pub const fn is_walkable(self) -> bool {
        matches!(self, Self::Floor | Self::Door | Self::StairsDown | Self::StairsUp)
    }

    /// Whether it hides what is behind it, leaving doors aside.
    #[inline]
    pub const fn blocks_sight(self) -> bool {
        matches!(self, Self::Void | Self::Wall | Self::Pillar)
    }
}
