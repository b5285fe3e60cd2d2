//! A bot for games with no hero, which spends the player's gold.

use undercroft::world::Command;

use super::{Bot, Style};

enum Order {
    Buy(&'static str),
    Upgrade(&'static str),
}

/// A plain general goes round this list, passing over upgrades that have no tier left.
const PLAN: [Order; 12] = {
    use Order::{Buy, Upgrade};
    [
        Upgrade("castle"),
        Buy("soldier"),
        Buy("soldier"),
        Buy("archer"),
        Buy("archer"),
        Buy("knight"),
        Buy("wizard"),
        Upgrade("soldier"),
        Buy("knight"),
        Buy("wizard"),
        Buy("giant"),
        Buy("catapult"),
    ]
};

/// A careless one sends out a soldier whenever it can pay for one.
const HABIT: [Order; 1] = [Order::Buy("soldier")];

pub fn bot(style: Style) -> Bot {
    let plan: &[Order] = if style == Style::Plain { &PLAN } else { &HABIT };
    let mut next = 0;
    Box::new(move |world| {
        let team = world.player_team();
        let offer = |kind| team.roster().find(|offer| offer.kind == kind);
        let (cost, command) = match plan[next % plan.len()] {
            Order::Buy(kind) => {
                (offer(kind).and_then(|it| it.cost), Command::Buy { kind: kind.into() })
            }
            Order::Upgrade(kind) => {
                (offer(kind).and_then(|it| it.upgrade_cost), Command::Upgrade { kind: kind.into() })
            }
        };
        if cost.is_some_and(|cost| team.gold() < u64::from(cost)) {
            return Vec::new();
        }
        next += 1;
        cost.map(|_| command).into_iter().collect()
    })
}
