//! The rules of a card fight, as plain data and functions.

#[cfg(test)]
mod tests;

use std::collections::BTreeMap;

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::{
    Card, Effect, Foe, Move,
    rule::{Action, Condition, Measure, Rule, Trigger},
};
use crate::{dice::Dice, language::Text};

const ACTIONS: i32 = 3;
const HAND: usize = 4;
/// As many cards as the screen and the number keys hold.
const FULL_HAND: usize = 7;
/// From this round on the monster gains attack every round, so that no fight lasts for ever.
const FRENZY: u32 = 12;
/// How many rules can set each other off in a row. None sets itself off.
const LONGEST_CHAIN: usize = 3;
/// The most block, poison or rage, so that rules that feed each other cannot overflow.
const MOST_POINTS: i32 = 30_000;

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
    SkillUsed(Text),
    FoeHurt {
        amount: i32,
        critical: bool,
    },
    FoeHealed(i32),
    HeroHurt(i32),
    /// The price of a bargain, which never kills.
    HeroBled(i32),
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
    /// With the rage counted in.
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
    /// Attack that was gained in this fight.
    #[serde(default)]
    pub rage: i32,
    /// How often each thing has happened, for the rules that wait for every second or third time.
    #[serde(default)]
    tallies: BTreeMap<Trigger, u32>,
    /// They follow from what the hero holds, so a save needs none.
    #[serde(skip)]
    rules: Vec<Rule>,
    /// The places in `rules` of those that are acting now.
    #[serde(skip)]
    chain: Vec<usize>,
    #[serde(skip)]
    beats: Vec<Beat>,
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
            rage: 0,
            tallies: BTreeMap::new(),
            rules: Vec::new(),
            chain: Vec::new(),
            beats: Vec::new(),
        };
        fight.foe.health = (fight.foe.health - powers.ambush).max(1);
        fight.deal_round();
        fight.actions += powers.opening_actions;
        fight
    }

    /// Lets the hero's rules have their say before the first card.
    pub fn open(&mut self, rules: Vec<Rule>) -> Vec<Beat> {
        self.rules = rules;
        self.fire(Trigger::Fight);
        self.fire(Trigger::Round);
        std::mem::take(&mut self.beats)
    }

    /// Takes over what the hero holds now.
    pub fn follow(&mut self, powers: Powers, rules: Vec<Rule>) {
        self.powers = powers;
        self.powers.attack += self.rage;
        self.rules = rules;
    }

    /// The cards that wait for the next shuffle.
    pub fn discarded(&self) -> usize {
        self.discards.len() + self.played.len()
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
        self.beats.push(Beat::SkillUsed(card.name()));
        for effect in card.effects(&self.powers) {
            match effect {
                Effect::Strike(n) => self.hit(n, self.foe.kind.rule().armor),
                Effect::Pierce(n) | Effect::Spell(n) => self.hit(n, 0),
                Effect::Block(n) => self.act(Action::Block, n),
                Effect::Heal(n) => self.act(Action::Heal, n),
                Effect::Poison(n) => self.act(Action::Poison, n),
                Effect::Draw(n) => self.act(Action::Draw, n),
                Effect::Actions(n) => self.act(Action::Actions, n),
                Effect::Mana(n) => self.act(Action::Mana, n),
                Effect::Rage(n) => self.act(Action::Rage, n),
                Effect::Stun => self.foe.stunned = true,
            }
        }
        if card.is_spell() {
            self.fire(Trigger::Spell);
        }
        if rule.cost == 0 {
            self.fire(Trigger::FreeCard);
        }
        if !rule.once {
            self.played.push(card);
        }
        std::mem::take(&mut self.beats)
    }

    /// Poison works, the monster moves, and a new hand is dealt. Also says if the monster fled.
    pub fn end_round(&mut self) -> (Vec<Beat>, Option<Ending>) {
        self.fire(Trigger::RoundEnd);
        if self.foe.poison > 0 {
            self.wound(self.foe.poison, false);
            self.foe.poison -= 1;
        }
        self.foe.block = 0;
        if self.foe.health > 0 && !std::mem::take(&mut self.foe.stunned) {
            let intent = self.foe.intent();
            self.foe.moves_made += 1;
            match intent {
                Move::Hit(_) | Move::Hex(_) | Move::Drain(_) => self.suffer(intent),
                Move::Flurry(n, times) => (0..times).for_each(|_| self.suffer(Move::Hit(n))),
                Move::Guard(n) => self.foe.block = n,
                Move::Enrage(n) => self.foe.rage += n,
                Move::Escape => return (std::mem::take(&mut self.beats), Some(Ending::Escaped)),
            }
        }
        self.foe.rage += i32::from(self.round >= FRENZY);
        self.mana = (self.mana + 1).min(self.powers.max_mana.max(self.mana));
        if self.foe.health > 0 {
            self.deal_round();
            self.fire(Trigger::Round);
        }
        (std::mem::take(&mut self.beats), None)
    }

    fn deal_round(&mut self) {
        self.round += 1;
        self.actions = ACTIONS;
        self.block = self.powers.ward;
        self.foe.poison += self.powers.venom;
        self.discards.append(&mut self.hand);
        self.discards.append(&mut self.played);
        self.draw(HAND + usize::from(self.powers.big_hand));
    }

    /// Returns how many cards there were, and room for.
    fn draw(&mut self, cards: usize) -> usize {
        let before = self.hand.len();
        for _ in 0..cards.min(FULL_HAND.saturating_sub(before)) {
            if self.draw_pile.is_empty() {
                self.draw_pile.append(&mut self.discards);
                self.dice.shuffle(&mut self.draw_pile);
            }
            self.hand.extend(self.draw_pile.pop());
        }
        self.hand.len() - before
    }

    /// Lets each rule act that waits for this.
    fn fire(&mut self, trigger: Trigger) {
        let is_over = self.foe.health == 0 && trigger != Trigger::Kill;
        if is_over || (self.chain.len() >= LONGEST_CHAIN && trigger != Trigger::Kill) {
            return;
        }
        let tally = self.tallies.entry(trigger).or_default();
        *tally += 1;
        let tally = *tally;
        for place in 0..self.rules.len() {
            let rule = self.rules[place];
            if rule.on == trigger
                && tally.is_multiple_of(rule.every.max(1))
                && !self.chain.contains(&place)
                && rule.when.is_none_or(|condition| self.holds(condition))
            {
                self.chain.push(place);
                self.act(rule.then, self.amount_of(&rule));
                self.chain.pop();
            }
        }
    }

    fn holds(&self, condition: Condition) -> bool {
        match condition {
            Condition::FoePoisoned => self.foe.poison > 0,
            Condition::FoeBelowHalf => self.foe.health * 2 < self.foe.max_health,
            Condition::Blocking => self.block > 0,
        }
    }

    fn amount_of(&self, rule: &Rule) -> i32 {
        let whole = match rule.of {
            None => 100,
            Some(Measure::Block) => self.block,
            Some(Measure::Poison) => self.foe.poison,
            Some(Measure::Attack) => self.powers.attack,
        };
        (whole.clamp(0, MOST_POINTS) * i32::from(rule.amount) + 50) / 100
    }

    /// What a card and a rule can both do.
    fn act(&mut self, action: Action, amount: i32) {
        let raised = |points: i32| (points + amount).min(MOST_POINTS);
        match action {
            _ if amount <= 0 => {}
            Action::Damage => self.wound(amount, false),
            Action::Block => {
                self.block = raised(self.block);
                self.fire(Trigger::Block);
            }
            Action::Poison => {
                self.foe.poison = raised(self.foe.poison);
                self.fire(Trigger::Poison);
            }
            Action::Draw => (0..self.draw(amount as usize)).for_each(|_| self.fire(Trigger::Draw)),
            Action::Actions => self.actions = raised(self.actions),
            Action::Mana => self.mana = raised(self.mana),
            Action::Rage => {
                let gain = raised(self.rage) - self.rage;
                self.rage += gain;
                self.powers.attack += gain;
                self.beats.push(Beat::AttackUp(gain));
            }
            Action::Heal => self.beats.push(Beat::HeroHealed(amount)),
            Action::Bleed => self.beats.push(Beat::HeroBled(amount)),
        }
    }

    fn hit(&mut self, damage: i32, armor: i32) {
        let critical = self.dice.percent(self.powers.crit_chance);
        let damage = if critical {
            damage
                .saturating_mul(self.powers.crit_damage)
                .saturating_add(99)
                / 100
        } else {
            damage
        };
        let through = absorb(&mut self.foe.block, (damage - armor).max(1));
        self.wound(through, critical);
        self.fire(Trigger::Hit);
        if critical {
            self.fire(Trigger::Critical);
        }
    }

    fn wound(&mut self, amount: i32, critical: bool) {
        if self.foe.health == 0 {
            return;
        }
        self.foe.health = (self.foe.health - amount).max(0);
        self.beats.push(Beat::FoeHurt { amount, critical });
        if self.foe.health == 0 {
            self.fire(Trigger::Kill);
        }
    }

    fn suffer(&mut self, blow: Move) {
        if self.foe.health == 0 {
            return;
        }
        let through = absorb(&mut self.block, blow.damage(self.powers.armor));
        self.beats.push(Beat::HeroHurt(through));
        let healed = through.min(self.foe.max_health - self.foe.health);
        if matches!(blow, Move::Drain(_)) && healed > 0 {
            self.foe.health += healed;
            self.beats.push(Beat::FoeHealed(healed));
        }
        self.act(Action::Damage, self.powers.spikes);
        self.fire(Trigger::Struck);
    }
}

/// Spends `block` on `damage`, and returns what gets through.
fn absorb(block: &mut i32, damage: i32) -> i32 {
    let stopped = damage.min(*block);
    *block -= stopped;
    damage - stopped
}
