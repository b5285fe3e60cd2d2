//! Small pictures for buttons, since the fonts have none.

use eframe::egui::{Color32, Painter, Pos2, Rect, Vec2, vec2};

/// Rows of dots, with `#` where there is ink and a space between rows.
#[derive(Clone, Copy)]
pub struct Icon(&'static str);

impl Icon {
    pub const ADD: Self = Self("..#.. ..#.. ##### ..#.. ..#..");
    pub const CROSS: Self = Self("#...# .#.#. ..#.. .#.#. #...#");
    pub const TICK: Self = Self(".....# ....## #..##. ####.. .##...");
    pub const OPEN: Self = Self("##### .###. ..#..");
    pub const UP: Self = Self("..#.. .###. #.#.# ..#.. ..#..");
    pub const DOWN: Self = Self("..#.. ..#.. #.#.# .###. ..#..");
    pub const LEFT: Self = Self("..# .## ### .## ..#");
    pub const RIGHT: Self = Self("#.. ##. ### ##. #..");
    pub const GRIP: Self = Self("#.# ... #.# ... #.#");
    pub const MORE: Self = Self("#.#.#");
    pub const COPY: Self = Self("####.. #..... #.#### #.#..# ..#..# ..####");
    pub const PLAY: Self = Self("#.... ###.. ##### ###.. #....");
    pub const STOP: Self = Self("##### ##### ##### ##### #####");
    pub const UNDO: Self = Self("..#.... .##.... ######. .##...# ..#...# ....##.");
    pub const REDO: Self = Self("....#.. ....##. .###### #...##. #...#.. .##....");
    pub const DICE: Self = Self("####### #.##### ####### ###.### ####### #####.# #######");
    pub const SHEET: Self = Self("##.##.## ##.##.## ........ ##.##.## ##.##.##");
    pub const FIT: Self = Self("##...## #.....# ....... ...#... ....... #.....# ##...##");
    pub const POINTER: Self = Self("#..... ##.... ###... ####.. #####. ###... #..#.. ...#..");
    pub const BRUSH: Self =
        Self("......## .....### ....###. ...###.. ........ .##..... ###..... ##......");
    pub const ROOM: Self = Self("######## #......# #......# #....... #....... #......# ########");
    pub const BLOCK: Self = Self("####### ####### ####### ####### ####### #######");
    pub const FILL: Self = Self("...#... ...#... ..###.. .#####. ####### ####### .#####. ..###..");
    pub const CIRCLE: Self = Self("..###.. .#...#. #.....# #..#..# #.....# .#...#. ..###..");
    pub const BOX: Self = Self("##.#.## #.....# ....... #..#..# ....... #.....# ##.#.##");

    const DOT: f32 = 2.0;

    pub fn size(self) -> Vec2 {
        let width = self.0.find(' ').unwrap_or(self.0.len());
        vec2(width as f32, self.0.split(' ').count() as f32) * Self::DOT
    }

    pub fn paint(self, painter: &Painter, centre: Pos2, color: Color32) {
        let corner = (centre - self.size() / 2.0).round();
        for (y, row) in self.0.split(' ').enumerate() {
            for (x, _) in row.match_indices('#') {
                let at = corner + vec2(x as f32, y as f32) * Self::DOT;
                painter.rect_filled(Rect::from_min_size(at, Vec2::splat(Self::DOT)), 0.0, color);
            }
        }
    }
}
