//! Writes a dungeon as one LDtk project, with a level for each floor.
//!
//! Invariant: every instance has a definition, and every level has every layer in the order of the
//! definitions, since the editor silently drops whatever does not.

mod bake;
mod definitions;
mod entities;

use std::collections::BTreeMap;

use serde::ser::{Serialize, SerializeMap, Serializer};
use serde_json::{Value, json};

use super::File;
use super::tilemap::features::GROUPS;
use super::tilemap::sheets::OWN_CELL;
use super::tilemap::{Tilemap, add_images, drawn_cell};
use crate::dungeon::{Dungeon, FloorView};
use crate::game::import::TERRAIN_LAYER;
use crate::geom::{Grid, Size};
use crate::maps::{ArtLayer, Stack, Tileset};
use bake::{Sheeted, Sheets};
use definitions::{BACKGROUND, Identifiers, Ids};
use entities::{Entities, layer_iid, level_iid};

pub(super) fn files(dungeon: &Dungeon, floors: &[FloorView]) -> Vec<File> {
    let drawn = floors.iter().find_map(|floor| drawn_cell(&floor.model().art(dungeon.game())));
    let grid = drawn.unwrap_or(OWN_CELL).width;
    let cell = Size::new(grid, grid);
    let (mut sheets, mut stack) = (Sheets::new(cell), Stack::default());
    let mut levels = Vec::new();
    for floor in floors.iter().map(|floor| floor.model()) {
        let mut map = Tilemap::on_grid(dungeon, floor, cell);
        let layers: Vec<_> = std::mem::take(&mut map.layers)
            .iter()
            .flat_map(|layer| sheets.split(&map, layer))
            .collect();
        let places =
            stack.merge(&layers.iter().map(|layer| layer.look.clone()).collect::<Vec<_>>());
        levels.push((map, places.into_iter().zip(layers).collect::<BTreeMap<_, _>>()));
    }
    let mut project = Project::new(
        Ids::new(&format!("{}/{}", dungeon.game().name(), dungeon.seed())),
        sheets.finish(),
    );
    project.define_layers(cell, &stack, |place| {
        Some(levels.iter().find_map(|level| level.1.get(&place))?.sheet)
    });
    let mut entities = Entities::default();
    let written: Vec<_> = levels.iter().map(|(map, _)| project.level(map, &mut entities)).collect();
    let with_tiles = written.iter().zip(&levels).map(|((level, layers), (map, sheeted))| {
        let layers = layers.iter().zip(&project.layers).map(|(instance, layer)| {
            project.with_tiles(
                instance,
                map,
                layer,
                layer.place.and_then(|place| sheeted.get(&place)),
            )
        });
        Extended(level.clone(), "layerInstances", layers.collect::<Vec<_>>())
    });
    let root = Extended(project.root(grid, entities), "levels", with_tiles.collect::<Vec<_>>());
    let bytes = serde_json::to_vec(&root).expect("all keys are text");
    let mut files = vec![File { name: "dungeon.ldtk".to_owned(), bytes }];
    add_images(&mut files, project.sheets.iter().flat_map(|(sheet, _)| sheet.images()));
    files
}

/// An object with one more member, which is too large to build as a `Value`.
struct Extended<T>(Value, &'static str, T);

impl<T: Serialize> Serialize for Extended<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut members = serializer.serialize_map(None)?;
        for (key, value) in
            self.0.as_object().into_iter().flatten().filter(|(key, _)| *key != self.1)
        {
            members.serialize_entry(key, value)?;
        }
        members.serialize_entry(self.1, &self.2)?;
        members.end()
    }
}

/// The bulk of a layer.
enum Cells<'a> {
    Values(&'a Tilemap),
    Tiles(&'a Tilemap, &'a Sheeted, &'a Tileset),
    None,
}

#[derive(serde::Serialize)]
struct Tile {
    px: [i32; 2],
    src: [i32; 2],
    f: u8,
    t: i64,
    /// The editor places a tile by this, not by `px`.
    d: [i32; 1],
    a: u8,
}

impl Serialize for Cells<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match *self {
            Self::None => serializer.collect_seq([0_u8; 0]),
            Self::Values(map) => {
                let mut values = Grid::filled(map.size, 0);
                map.terrain.tiles.iter().for_each(|&(at, tile)| values[at] = tile.id as u8 + 1);
                serializer.collect_seq(values.cells())
            }
            Self::Tiles(map, layer, sheet) => {
                let columns = i64::from(definitions::sheet_cells(sheet).width);
                serializer.collect_seq(layer.tiles.iter().filter_map(|&(at, id, orientation)| {
                    Some(Tile {
                        px: [at.x * map.cell.width, at.y * map.cell.height],
                        src: sheet.picture(id)?.1.origin().into(),
                        f: u8::from(orientation.mirror_x) | u8::from(orientation.mirror_y) << 1,
                        t: i64::from(id % sheet.columns) + i64::from(id / sheet.columns) * columns,
                        d: [at.x + at.y * map.size.width],
                        a: 1,
                    })
                }))
            }
        }
    }
}

struct Layer {
    definition: Value,
    visible: bool,
    /// Its index in the stack of tile layers, if it is one.
    place: Option<usize>,
}

struct Project {
    ids: Ids,
    /// Each with its uid.
    sheets: Vec<(Tileset, u32)>,
    /// From the top down.
    layers: Vec<Layer>,
}

impl Project {
    fn new(mut ids: Ids, sheets: Vec<Tileset>) -> Self {
        Self {
            sheets: sheets.into_iter().map(|sheet| (sheet, ids.uid())).collect(),
            ids,
            layers: Vec::new(),
        }
    }

    fn define_layers(
        &mut self,
        cell: Size,
        stack: &Stack<ArtLayer>,
        first_sheet: impl Fn(usize) -> Option<usize>,
    ) {
        let mut identifiers = Identifiers::default();
        let mut define = |kind, look: &ArtLayer, place: Option<usize>| {
            let identifier = identifiers.claim(&look.name, "Layer");
            let tileset = place.and_then(&first_sheet).map(|sheet| self.sheets[sheet].1);
            let definition = definitions::layer(kind, look, &identifier, self.ids.uid(), tileset);
            self.layers.push(Layer { definition, visible: look.visible, place });
        };
        GROUPS.iter().rev().for_each(|group| define("Entities", &ArtLayer::new(group, cell), None));
        define("IntGrid", &ArtLayer { visible: false, ..ArtLayer::new(TERRAIN_LAYER, cell) }, None);
        stack.order().iter().rev().for_each(|&place| define("Tiles", &stack[place], Some(place)));
    }

    /// A level and its layers, all without their cells.
    fn level(&mut self, map: &Tilemap, entities: &mut Entities) -> (Value, Vec<Value>) {
        let (uid, pixels) = (self.ids.uid(), map.pixels(map.size.into()));
        let layers = self.layers.iter().map(|Layer { definition, visible, .. }| {
            let name = definition["identifier"].as_str().unwrap_or_default();
            json!({
                "__identifier": name, "__type": definition["type"], "__cWid": map.size.width,
                "__cHei": map.size.height, "__gridSize": map.cell.width, "__opacity": definition["displayOpacity"],
                "__pxTotalOffsetX": definition["pxOffsetX"], "__pxTotalOffsetY": definition["pxOffsetY"],
                "iid": layer_iid(&self.ids, map.number, name), "levelId": uid, "layerDefUid": definition["uid"],
                "pxOffsetX": 0, "pxOffsetY": 0, "visible": visible, "optionalRules": [], "seed": 0,
                "intGridCsv": [], "autoLayerTiles": [], "gridTiles": [],
                "entityInstances": entities.of_group(&mut self.ids, map, name),
            })
        });
        let layers = layers.collect();
        let level = json!({
            "identifier": format!("Floor_{}", map.number), "iid": level_iid(&self.ids, map.number), "uid": uid,
            "worldX": -1, "worldY": -1, "worldDepth": 0, "pxWid": pixels.width, "pxHei": pixels.height,
            "__bgColor": BACKGROUND, "bgColor": null, "useAutoIdentifier": false, "bgRelPath": null,
            "bgPos": null, "bgPivotX": 0.5, "bgPivotY": 0.5, "__smartColor": "#8B9BB4", "__bgPos": null,
            "externalRelPath": null, "fieldInstances": [], "__neighbours": [],
        });
        (level, layers)
    }

    fn with_tiles<'a>(
        &'a self,
        instance: &Value,
        map: &'a Tilemap,
        layer: &Layer,
        tiles: Option<&'a Sheeted>,
    ) -> Extended<Cells<'a>> {
        let mut instance = instance.clone();
        let usual = &layer.definition["tilesetDefUid"];
        let sheet = tiles
            .map(|tiles| &self.sheets[tiles.sheet])
            .or_else(|| self.sheets.iter().find(|(_, uid)| *usual == *uid));
        let uid = sheet.map(|&(_, uid)| uid);
        instance["__tilesetDefUid"] = json!(uid);
        instance["__tilesetRelPath"] =
            json!(sheet.and_then(|(sheet, _)| Some(&sheet.sheet.as_ref()?.path)));
        instance["overrideTilesetUid"] = json!(uid.filter(|&uid| *usual != uid));
        match tiles.zip(sheet) {
            Some((tiles, (sheet, _))) => {
                Extended(instance, "gridTiles", Cells::Tiles(map, tiles, sheet))
            }
            None if layer.definition["type"] == "IntGrid" => {
                Extended(instance, "intGridCsv", Cells::Values(map))
            }
            None => Extended(instance, "gridTiles", Cells::None),
        }
    }

    fn root(&self, grid: i32, entities: Entities) -> Value {
        let mut identifiers = Identifiers::default();
        let tileset = |(sheet, uid): &(Tileset, u32)| {
            definitions::tileset(sheet, &identifiers.claim(&sheet.name, "Tileset"), *uid)
        };
        let definitions = json!({
            "layers": self.layers.iter().map(|layer| &layer.definition).collect::<Vec<_>>(),
            "entities": entities.definitions(),
            "tilesets": self.sheets.iter().map(tileset).collect::<Vec<_>>(),
            "enums": [], "externalEnums": [], "levelFields": [],
        });
        definitions::project(&self.ids, grid, &definitions)
    }
}
