//! Single sprites as pictures, for a host's own interface.

use super::looks::{self, Look};
use super::tint::Tint;
use super::{Picture, Scene};
use crate::game::names::{TeamId, UnitKindId};
use crate::geom::{Pos, Rect};

impl Scene {
    /// Where in the atlas the first frame of the sprite `name` is. Its dyed parts are grey there.
    pub fn sprite(&self, name: &str) -> Option<Rect> {
        Some(self.art.sprite(self.dungeon.game().names().find(name)?).idle[0].art)
    }

    /// The picture of the sprite `name`. This and the others give a plain one for an unknown name.
    pub fn sprite_icon(&self, name: &str) -> Picture {
        let game = self.dungeon.game();
        self.picture_of(
            game.names().find(name).unwrap_or_else(|| looks::built_in(game, "marker")).into(),
        )
    }

    /// The picture of an item or a generated key, by the name that an inventory gives it.
    pub fn item_icon(&self, name: &str) -> Picture {
        self.picture_of(looks::held(self.dungeon.game(), name))
    }

    /// The picture of a kind of unit, in the colour of its own team or else the player's.
    pub fn unit_icon(&self, kind: &str) -> Picture {
        let game = self.dungeon.game();
        let look = |kind: UnitKindId| {
            self.wardrobe.unit(kind, game.content().units[kind].team.unwrap_or(TeamId::PLAYER))
        };
        self.picture_of(
            game.names().find(kind).map_or_else(|| looks::built_in(game, "monster").into(), look),
        )
    }

    /// The picture of a status.
    pub fn status_icon(&self, name: &str) -> Picture {
        let game = self.dungeon.game();
        let sprite = game.names().find(name).map(|status| looks::status(game, status));
        self.picture_of(sprite.unwrap_or_else(|| looks::built_in(game, "upgrade")).into())
    }

    fn picture_of(&self, look: Look) -> Picture {
        let sprite = self.art.sprite(look.sprite);
        let mut picture = self.art.atlas.crop(sprite.idle[0].art);
        if let Some((dyed, dye)) = sprite.idle[0].dyed.zip(look.dye.or(sprite.dye)) {
            let dyed =
                self.art.atlas.crop(dyed).map(|grey| (Tint::from(grey) * dye.into()).bytes());
            picture.paste(&dyed, Pos::default());
        }
        picture
    }
}
