//! The names of the art that every game has. A test holds them equal to what `art/` draws.

pub(crate) const BUILT_IN_THEMES: &[&str] =
    &["crypt", "moss", "ember", "frost", "manor", "cellar", "meadow"];

#[rustfmt::skip]
pub(crate) const BUILT_IN_SPRITES: &[&str] = &[
    // Heroes
    "hero", "ranger", "mage", "visitor",
    // Monsters
    "monster", "rat", "bat", "slime", "spider", "skeleton", "skeleton_archer", "zombie", "ghost",
    "goblin", "goblin_archer", "orc", "mushroom", "imp", "cultist", "fire_elemental", "golem",
    "pursuer", "pursuer_face", "child_ghost",
    // Bosses
    "bone_king", "lich", "slime_king", "spider_queen", "demon", "magma_golem",
    // Sieges and spawners
    "soldier", "archer", "knight", "wizard", "giant", "catapult", "castle", "tower", "banner",
    "portal", "totem",
    // Items
    "sword", "rusty_sword", "great_sword", "dagger", "axe", "club", "lance", "bow", "staff",
    "bone_staff", "item", "key", "small_key", "boss_key", "coin", "gem", "heart", "heart_empty",
    "potion", "potion_blue", "potion_green", "food", "shield", "armour", "boots", "ring", "amulet",
    "scroll", "note", "book", "idol", "crown", "lantern", "matches", "fuse", "crank", "music_box",
    "locket", "crowbar", "doll",
    // Props and traps
    "marker", "lever", "lever_on", "plate", "chest", "chest_open", "barrel", "crate", "pot",
    "torch", "brazier", "campfire", "crystal", "statue", "altar", "coffin", "grave", "bones",
    "sign", "fountain", "tree", "pine", "bush", "rock", "rune", "spikes", "poison_vent", "fire_vent", "web",
    // Furniture
    "table", "chair", "armchair", "bed", "bookshelf", "wardrobe", "desk", "piano", "clock",
    "mirror", "portrait", "fireplace", "stove", "bathtub", "cradle", "safe", "fuse_box",
    "gramophone", "plant", "armour_stand", "candle", "candle_out", "candelabra", "rug", "blood",
    "trapdoor", "bell", "sconce", "cold_torch",
    // Projectiles, statuses and icons
    "arrow", "fireball", "magic_bolt", "venom", "bone", "boulder", "poison", "slow", "haste",
    "burning", "shielded", "strength", "upgrade", "icon_boss", "icon_monster", "icon_stairs",
    "icon_start", "flag", "mine",
];
