//! Everything that a game defines, with its names resolved and its parts checked.

use std::mem::take;

use super::Loader;
use super::action::Action;
use super::area::RoomFilter;
use super::condition::Condition;
use super::cover::{Cover, resolve_cover};
use super::file::GameFile;
use super::floor::{FloorPlan, resolve_floors};
use super::fog::Fog;
use super::import::Imports;
use super::item::Item;
use super::names::{ActionsId, AreaId, ConditionId, TimerId};
use super::names::{CoverId, TableId};
use super::names::{
    ItemId, StatusId, SwitchId, TeamId, TemplateId, TrapId, UnitKindId, VariableId,
};
use super::status::Status;
use super::table::Table;
use super::team::{Team, resolve_teams};
use super::template::{Template, tags};
use super::trap::Trap;
use super::trigger::{Timer, Trigger, Variable};
use super::unit::{UnitKind, resolve_units};
use super::value::{At, List, PerName};

#[derive(Debug)]
pub(crate) struct Content {
    pub name: Option<String>,
    pub description: String,
    pub art: super::art::Art,
    pub sounds: PerName<super::names::SoundId, Option<super::sound::Recording>>,

    /// One for each entry in the file, however often it repeats.
    pub plans: Vec<FloorPlan>,
    pub templates: PerName<TemplateId, Template>,
    pub imports: Imports,
    pub cover: PerName<CoverId, Cover>,
    pub tables: PerName<TableId, Table>,

    pub items: PerName<ItemId, Item>,
    pub units: PerName<UnitKindId, UnitKind>,
    /// The hero's kind, if the game has a hero.
    pub player: Option<UnitKindId>,
    pub teams: PerName<TeamId, Team>,
    pub statuses: PerName<StatusId, Status>,
    pub traps: PerName<TrapId, Trap>,
    pub fog: Fog,

    /// The templates' own too; a name's scope tells them apart.
    pub switches: PerName<SwitchId, bool>,
    pub variables: PerName<VariableId, Variable>,
    pub timers: PerName<TimerId, Timer>,
    /// The rooms that an area is made of, if it is declared so.
    pub room_areas: PerName<AreaId, Option<RoomFilter>>,
    pub conditions: PerName<ConditionId, At<Condition>>,
    pub actions: PerName<ActionsId, At<List<At<Action>>>>,
    /// The game-wide ones.
    pub triggers: Vec<At<Trigger>>,
}

impl Content {
    /// Runs every check that reading alone cannot make. Parts of `file` may have been left out.
    pub(super) fn resolve(loader: &mut Loader, mut file: GameFile, imports: Imports) -> Self {
        let mut templates = Vec::new();
        for (name, mut room) in file.rooms.0 {
            file.switches.0.extend(take(&mut room.value.switches).0);
            file.variables.0.extend(take(&mut room.value.variables).0);
            file.timers.0.extend(take(&mut room.value.timers).0);
            file.conditions.0.extend(take(&mut room.value.conditions).0);
            file.actions.0.extend(take(&mut room.value.actions).0);
            let is_imported = imports.holds(room.span);
            templates.push((name.0, Template::resolve(loader, name.0, room, is_imported)));
        }
        tags::add_spellings(&loader.names, &mut templates);
        let templates = PerName::new(&loader.names, templates);
        let cover = resolve_cover(loader, file.cover);
        let plans = resolve_floors(loader, file.floors, &templates, &cover, &imports);
        if file.player.is_some() {
            plans.iter().for_each(|plan| plan.check_start(loader));
        }
        file.variables.iter().for_each(|(_, it)| super::lint::check_variable(loader, it));
        let content = Self {
            name: file.name,
            description: file.description,
            art: super::art::Art::resolve(loader, file.view, file.sprites, file.themes),
            sounds: super::sound::resolve_sounds(loader, file.sounds),

            imports,
            plans,
            templates,
            cover,
            tables: Table::resolve_all(loader, file.tables),

            items: PerName::declared(&loader.names, file.items.0),
            units: resolve_units(loader, file.units, file.player),
            player: file.player,
            teams: resolve_teams(loader, file.teams),
            statuses: PerName::declared(&loader.names, file.statuses.0),
            traps: PerName::declared(&loader.names, file.traps.0),
            fog: file.fog,

            switches: PerName::declared(&loader.names, file.switches.0),
            variables: PerName::declared(&loader.names, file.variables.0),
            timers: PerName::declared(&loader.names, file.timers.0),
            room_areas: PerName::new(
                &loader.names,
                file.areas.iter().map(|(name, area)| (name.0, Some(area.rooms.0))),
            ),
            conditions: PerName::located(&loader.names, file.conditions),
            actions: PerName::located(&loader.names, file.actions),
            triggers: file.triggers.0,
        };
        super::lint::check_logic(loader, &content);
        content
    }
}
