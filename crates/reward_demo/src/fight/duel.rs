//! The rules of a card fight, as plain data and functions.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::{Card, Effect, Foe, Move};
use crate::dice::Dice;

const ACTIONS: i32 = 3;
const HAND: usize = 4;
/// As many cards as the screen and the number keys hold.
const FULL_HAND: usize = 7;
/// From this round on the monster gains attack every round, so that no fight lasts for ever.
const FRENZY: u32 = 12;

/// What the hero brings to a fight, besides cards and health.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Powers {
    pub attack: i32,
    pub magic_attack: i32,
    pub armor: i32,
    pub max_mana: i32,
    /// Further action points in the first round.
    pub opening_actions: i32,
    pub crit_chance: i32,
    /// A critical hit's damage, as a percentage of the usual.
    pub crit_damage: i32,
    /// Damage to a monster each time it hits.
    pub spikes: i32,
    /// Block at the start of every round.
    pub ward: i32,
    /// Poison on the monster at the start of every round.
    pub venom: i32,
    /// Damage before the first round. It never kills.
    pub ambush: i32,
    pub big_hand: bool,
}

/// Something that happened in a fight, for the game to apply or show.
#[derive(Clone, Debug, PartialEq)]
pub enum Beat {
    SkillUsed(String),
    FoeHurt { amount: i32, critical: bool },
    FoeHealed(i32),
    HeroHurt(i32),
    HeroHealed(i32),
    AttackUp(i32),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Ending {
    Won,
    Lost,
    /// The monster got away.
    Escaped,
}

/// The fight in progress.
#[derive(Resource, Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Fight {
    pub foe: Foe,
    pub powers: Powers,
    pub round: u32,
    pub actions: i32,
    pub mana: i32,
    pub block: i32,
    pub hand: Vec<Card>,
    pub draw_pile: Vec<Card>,
    pub discards: Vec<Card>,
    /// Cards played this round. They stay out of the discards, so that drawing cannot loop.
    played: Vec<Card>,
    dice: Dice,
}

impl Fight {
    pub fn new(foe: Foe, powers: Powers, deck: &[Card], dice: Dice) -> Self {
        let mut fight = Self {
            foe,
            powers,
            round: 0,
            actions: 0,
            mana: powers.max_mana,
            block: 0,
            hand: Vec::new(),
            draw_pile: Vec::new(),
            discards: deck.to_vec(),
            played: Vec::new(),
            dice,
        };
        fight.foe.health = (fight.foe.health - powers.ambush).max(1);
        fight.begin_round();
        fight.actions += powers.opening_actions;
        fight
    }

    pub fn can_play(&self, card: &Card) -> bool {
        let rule = card.rule();
        rule.cost <= self.actions && rule.mana <= self.mana
    }

    /// Plays a card from the hand. Nothing happens if it is not there or costs too much.
    pub fn play(&mut self, slot: usize) -> Vec<Beat> {
        if !self.hand.get(slot).is_some_and(|card| self.can_play(card)) {
            return Vec::new();
        }
        let card = self.hand.remove(slot);
        let rule = card.rule();
        self.actions -= rule.cost;
        self.mana -= rule.mana;
        let mut beats = vec![Beat::SkillUsed(card.name())];
        for effect in card.effects(&self.powers) {
            match effect {
                Effect::Strike(n) => beats.push(self.hit(n, self.foe.kind.rule().armor)),
                Effect::Pierce(n) | Effect::Spell(n) => beats.push(self.hit(n, 0)),
                Effect::Block(n) => self.block += n,
                Effect::Heal(n) => beats.push(Beat::HeroHealed(n)),
                Effect::Poison(n) => self.foe.poison += n,
                Effect::Draw(n) => self.draw(n as usize),
                Effect::Actions(n) => self.actions += n,
                Effect::Mana(n) => self.mana += n,
                Effect::Rage(n) => {
                    self.powers.attack += n;
                    beats.push(Beat::AttackUp(n));
                }
                Effect::Stun => self.foe.stunned = true,
            }
        }
        if !rule.once {
            self.played.push(card);
        }
        beats
    }

    /// Poison works, the monster moves, and a new hand is dealt. Also says if the monster fled.
    pub fn end_round(&mut self) -> (Vec<Beat>, Option<Ending>) {
        let mut beats = Vec::new();
        if self.foe.poison > 0 {
            beats.push(self.wound(self.foe.poison, false));
            self.foe.poison -= 1;
        }
        self.foe.block = 0;
        if self.foe.health > 0 && !std::mem::take(&mut self.foe.stunned) {
            let intent = self.foe.intent();
            self.foe.moves_made += 1;
            match intent {
                Move::Hit(_) | Move::Hex(_) | Move::Drain(_) => self.suffer(intent, &mut beats),
                Move::Flurry(n, times) => {
                    (0..times).for_each(|_| self.suffer(Move::Hit(n), &mut beats));
                }
                Move::Guard(n) => self.foe.block = n,
                Move::Enrage(n) => self.foe.rage += n,
                Move::Escape => return (beats, Some(Ending::Escaped)),
            }
        }
        self.foe.rage += i32::from(self.round >= FRENZY);
        self.mana = (self.mana + 1).min(self.powers.max_mana.max(self.mana));
        self.begin_round();
        (beats, None)
    }

    fn begin_round(&mut self) {
        self.round += 1;
        self.actions = ACTIONS;
        self.block = self.powers.ward;
        self.foe.poison += self.powers.venom;
        self.discards.append(&mut self.hand);
        self.discards.append(&mut self.played);
        self.draw(HAND + usize::from(self.powers.big_hand));
    }

    fn draw(&mut self, cards: usize) {
        for _ in 0..cards.min(FULL_HAND.saturating_sub(self.hand.len())) {
            if self.draw_pile.is_empty() {
                self.draw_pile.append(&mut self.discards);
                self.dice.shuffle(&mut self.draw_pile);
            }
            self.hand.extend(self.draw_pile.pop());
        }
    }

    fn hit(&mut self, damage: i32, armor: i32) -> Beat {
        let critical = self.dice.percent(self.powers.crit_chance);
        let damage = if critical {
            (damage * self.powers.crit_damage + 99) / 100
        } else {
            damage
        };
        let through = absorb(&mut self.foe.block, (damage - armor).max(1));
        self.wound(through, critical)
    }

    fn wound(&mut self, amount: i32, critical: bool) -> Beat {
        self.foe.health = (self.foe.health - amount).max(0);
        Beat::FoeHurt { amount, critical }
    }

    fn suffer(&mut self, blow: Move, beats: &mut Vec<Beat>) {
        if self.foe.health == 0 {
            return;
        }
        let through = absorb(&mut self.block, blow.damage(self.powers.armor));
        beats.push(Beat::HeroHurt(through));
        let healed = through.min(self.foe.max_health - self.foe.health);
        if matches!(blow, Move::Drain(_)) && healed > 0 {
            self.foe.health += healed;
            beats.push(Beat::FoeHealed(healed));
        }
        if self.powers.spikes > 0 {
            beats.push(self.wound(self.powers.spikes, false));
        }
    }
}

/// Spends `block` on `damage`, and returns what gets through.
fn absorb(block: &mut i32, damage: i32) -> i32 {
    let stopped = damage.min(*block);
    *block -= stopped;
    damage - stopped
}

#[cfg(test)]
mod tests {
    use super::*;

    fn fight(foe: &str, level: u32, powers: Powers, card: &str) -> Fight {
        let foe = Foe::new(foe.to_owned().try_into().unwrap(), level, 100);
        Fight::new(
            foe,
            powers,
            &vec![Card::new(card).unwrap(); 6],
            Dice::new(1, 1),
        )
    }

    #[test]
    fn armour_blunts_a_strike_but_not_a_piercing_one() {
        let powers = Powers {
            attack: 4,
            ..default()
        };
        let hurt = |amount| Beat::FoeHurt {
            amount,
            critical: false,
        };
        assert_eq!(
            fight("golem", 7, powers, "strike").play(0)[1],
            hurt(2 + 4 - 3)
        );
        assert_eq!(fight("golem", 7, powers, "shiv").play(0)[1], hurt(1 + 4));
    }

    #[test]
    fn armour_and_then_block_come_off_a_hit() {
        let mut fight = fight(
            "goblin",
            10,
            Powers {
                armor: 2,
                ..default()
            },
            "guard",
        );
        let blow = fight.foe.intent().damage(0);
        fight.play(0);
        assert_eq!(fight.end_round().0, [Beat::HeroHurt(blow - 2 - 4)]);
    }

    #[test]
    fn ambush_venom_ward_and_spikes_work_without_a_card() {
        let powers = Powers {
            ambush: 7,
            venom: 2,
            ward: 5,
            spikes: 3,
            ..default()
        };
        let mut fight = fight("goblin", 10, powers, "guard");
        let blow = fight.foe.intent().damage(0);
        assert!(fight.end_round().0.contains(&Beat::HeroHurt(blow - 5)));
        assert_eq!(fight.foe.max_health - fight.foe.health, 7 + 2 + 3);
        assert_eq!((fight.block, fight.foe.poison), (5, 1 + 2));
    }

    #[test]
    fn opening_actions_last_for_the_first_round() {
        let mut fight = fight(
            "goblin",
            10,
            Powers {
                opening_actions: 1,
                ..default()
            },
            "heavy_blow",
        );
        assert!(!fight.play(0).is_empty() && !fight.play(0).is_empty());
        fight.end_round();
        assert!(!fight.play(0).is_empty());
        assert_eq!(fight.play(0), []);
    }

    #[test]
    fn a_hoarder_escapes_a_long_fight() {
        let mut fight = fight("goblin_hoarder", 3, Powers::default(), "guard");
        let endings: Vec<_> = (0..5).map(|_| fight.end_round().1).collect();
        assert_eq!(endings, [None, None, None, None, Some(Ending::Escaped)]);
    }
}
