//! How the bot fights, and what it thinks a card is worth.

use super::{Card, Effect, Fight, FightInput, Powers};

/// The best card that can be played for its cost, or else the end of the round.
pub fn choose(fight: &Fight) -> FightInput {
    let threat = if fight.foe.stunned {
        0
    } else {
        fight.foe.intent().damage(fight.powers.armor)
    };
    let threat = (threat - fight.block).max(0);
    let armor = fight.foe.kind.rule().armor;
    let rate = |card: &Card| {
        let worth: i32 = card
            .effects(&fight.powers)
            .map(|effect| worth(effect, armor, threat))
            .sum();
        worth * 10 / (card.rule().cost * 2).max(1)
    };
    let playable = fight
        .hand
        .iter()
        .enumerate()
        .filter(|(_, card)| fight.can_play(card));
    match playable.max_by_key(|(_, card)| rate(card)) {
        Some((slot, _)) => FightInput::Play(slot),
        None => FightInput::EndRound,
    }
}

/// A card's worth for each action point, against a monster like any other.
pub fn rating(card: &Card, powers: &Powers) -> i32 {
    let rule = card.rule();
    if rule.mana > powers.max_mana {
        return 0;
    }
    let worth: i32 = card.effects(powers).map(|effect| worth(effect, 1, 6)).sum();
    worth * 10 / (rule.cost * 2 + rule.mana / 2).max(1)
}

fn worth(effect: Effect, foe_armor: i32, threat: i32) -> i32 {
    match effect {
        Effect::Strike(n) => (n - foe_armor).max(1),
        Effect::Pierce(n) | Effect::Spell(n) | Effect::Heal(n) | Effect::Mana(n) => n,
        Effect::Block(n) => n.min(threat),
        Effect::Poison(n) | Effect::Draw(n) => n * 2,
        Effect::Actions(n) | Effect::Rage(n) => n * 5,
        Effect::Stun => threat,
    }
}
