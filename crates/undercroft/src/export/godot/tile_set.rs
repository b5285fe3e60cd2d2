//! The `TileSet` of a scene: an atlas for each sheet, and one for each picture of a collection.

use std::collections::BTreeMap;

use super::quoted;
use crate::export::tilemap::Tilemap;
use crate::export::tilemap::features::rounded;
use crate::export::tilemap::sheets::png;
use crate::geom::{Pos, Rect};
use crate::maps::{ArtTile, Image, Object, Outline, Tileset, file_stem, hex_colour};

/// The corners of an octagon of width 2, which stands in for anything round.
const OCTAGON: [[f64; 2]; 8] = {
    let short = 0.414;
    [
        [-short, -1.0],
        [short, -1.0],
        [1.0, -short],
        [1.0, short],
        [short, 1.0],
        [-short, 1.0],
        [-1.0, short],
        [-1.0, -short],
    ]
};

/// The atlases of one scene.
pub struct Atlases {
    /// The source id of each tileset's sheet, or of one picture in it.
    sources: BTreeMap<(u16, Option<u32>), u16>,
    /// The textures, in the order of their ids.
    pub textures: Vec<Image>,
    /// The `sub_resource` sections.
    pub resources: String,
}

impl Atlases {
    pub fn of(map: &Tilemap) -> Self {
        let mut atlases =
            Self { sources: BTreeMap::new(), textures: Vec::new(), resources: String::new() };
        for (tileset, index) in map.tilesets.iter().zip(0..) {
            if let Some(sheet) = &tileset.sheet {
                let whole = Rect::from(sheet.size);
                let is_whole = |&id: &u32| {
                    tileset.picture(id).is_some_and(|(_, part)| part.clipped(whole) == part)
                };
                let first = Rect::at(Pos::new(tileset.margin, tileset.margin), tileset.tile_size);
                let count = tileset.count.min(sheet.size.area().min(1 << 20) as u32);
                atlases.add((index, None), tileset, (sheet, first), (0..count).filter(is_whole));
            }
            for (&id, info) in &tileset.tiles {
                if let Some((image, part)) =
                    info.picture.as_ref().filter(|_| tileset.sheet.is_none())
                {
                    atlases.add((index, Some(id)), tileset, (image, *part), [id].into_iter());
                }
            }
        }
        atlases.resources += &format!(
            "\n[sub_resource type=\"TileSet\" id=\"tile_set\"]\ntile_size = Vector2i({}, {})\nphysics_layer_0/collision_layer = 1\n",
            map.cell.width, map.cell.height
        );
        for source in 0..atlases.sources.len() {
            atlases.resources += &format!("sources/{source} = SubResource(\"atlas_{source}\")\n");
        }
        atlases
    }

    /// A tile's source id, column and row.
    pub fn locate(&self, tileset: &Tileset, tile: ArtTile) -> [u16; 3] {
        let [column, row] = coordinates(tileset, tile.id);
        [self.sources[&(tile.tileset, tileset.sheet.is_none().then_some(tile.id))], column, row]
    }

    fn add(
        &mut self,
        key: (u16, Option<u32>),
        tileset: &Tileset,
        (image, first): (&Image, Rect),
        ids: impl Iterator<Item = u32>,
    ) {
        let (source, texture) = (self.sources.len(), self.texture(image));
        self.sources.insert(key, source as u16);
        let mut lines = vec![
            format!("\n[sub_resource type=\"TileSetAtlasSource\" id=\"atlas_{source}\"]"),
            format!("resource_name = {}", quoted(&tileset.name)),
            format!("texture = ExtResource(\"texture_{texture}\")"),
            format!("margins = Vector2i({}, {})", first.x, first.y),
            format!("separation = Vector2i({0}, {0})", tileset.spacing),
            format!("texture_region_size = Vector2i({}, {})", first.width, first.height),
        ];
        for id in ids {
            let [column, row] = coordinates(tileset, id);
            lines.push(format!("{column}:{row}/0 = 0"));
            let shapes = tileset.tiles.get(&id).into_iter().flat_map(|info| &info.collision);
            for (points, index) in shapes.filter_map(|shape| polygon(shape, first)).zip(0..) {
                lines.push(format!("{column}:{row}/0/physics_layer_0/polygon_{index}/points = PackedVector2Array({points})"));
            }
        }
        self.resources += &(lines.join("\n") + "\n");
    }

    /// Godot knows no colour keys, so a picture with one goes out as a copy with alpha.
    fn texture(&mut self, image: &Image) -> usize {
        let keyed = image.transparent.and_then(|key| {
            let name =
                format!("undercroft-{}-without-{}", file_stem(&image.path), &hex_colour(key)[1..]);
            Some(png(&name, &image.decode()?))
        });
        let image = keyed.as_ref().unwrap_or(image);
        self.textures.iter().position(|known| known.path == image.path).unwrap_or_else(|| {
            self.textures.push(image.clone());
            self.textures.len() - 1
        })
    }
}

fn coordinates(tileset: &Tileset, id: u32) -> [u16; 2] {
    match tileset.columns {
        columns @ 1.. if tileset.sheet.is_some() => [(id % columns) as u16, (id / columns) as u16],
        _ => [0, 0],
    }
}

/// A collision shape's corners, measured from the middle of its tile.
fn polygon(shape: &Object, tile: Rect) -> Option<String> {
    let [width, height] = shape.size;
    let corners = match &shape.outline {
        Outline::Polygon(corners) if corners.len() > 2 => corners.clone(),
        _ if width <= 0.0 || height <= 0.0 => return None,
        Outline::Ellipse | Outline::Capsule => {
            OCTAGON.map(|[x, y]| [(x + 1.0) * width / 2.0, (y + 1.0) * height / 2.0]).into()
        }
        _ => vec![[0.0, 0.0], [width, 0.0], [width, height], [0.0, height]],
    };
    let (sin, cos) = shape.degrees.to_radians().sin_cos();
    let point = |&[x, y]: &[f64; 2]| {
        let right = shape.position[0] + x * cos - y * sin - f64::from(tile.width) / 2.0;
        let down = shape.position[1] + x * sin + y * cos - f64::from(tile.height) / 2.0;
        format!("{}, {}", rounded(right), rounded(down))
    };
    Some(corners.iter().map(point).collect::<Vec<_>>().join(", "))
}
