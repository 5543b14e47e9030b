//! Exact odds for a looter as it stands. Ask its [`LooterView`].

pub use reward_core::loot::{
    PityRule, PityScope,
    odds::{
        Distribution, DropOdds, DropSource, DroppedAffix, Forecast, Goal, Interval, Intervals,
        Odds, PityOdds, Total, Unanswered, Wait,
    },
};
use reward_core::{
    Id, Progress, Refusal, Subject,
    loot::Context,
    rules::{door::DoorOdds, token::OfferOdds},
};

use crate::view::LooterView;

/// A table with very many states takes far longer than a frame, so keep an answer while it is
/// shown. To add a chest's own variables, ask [`Loot`](reward_core::loot::Loot) with
/// [`context`](Self::context) and [`with_vars`](reward_core::loot::Context::with_vars).
impl LooterView<'_> {
    /// Each drop's chance and mean in its next roll of a table or kill of `monsters.ID`, and where its
    /// pity stands. For a table that reads `monster:level`, see [`odds_at_level`](Self::odds_at_level).
    ///
    /// ```
    /// # use bevy::prelude::*;
    /// # use reward_plugin::prelude::*;
    /// fn tooltip(rewards: Rewards, hero: Single<Entity, With<Looter>>) {
    ///     let Some(hero) = rewards.of(*hero) else { return };
    ///     if let Ok(odds) = hero.odds("chest") {
    ///         info!("{:.0}%", 100.0 * odds.chance(Subject::item("slash")));
    ///     }
    /// }
    /// ```
    ///
    /// # Errors
    ///
    /// There is no such table, or its roll would be refused.
    pub fn odds(&self, table: impl Into<Id>) -> Result<Odds, Refusal> {
        self.odds_in(table.into(), &self.context())
    }

    /// As [`odds`](Self::odds), for the kill of a monster of this level.
    ///
    /// ```
    /// # use bevy::prelude::*;
    /// # use reward_plugin::prelude::*;
    /// fn gem_chance(rewards: Rewards, hero: Single<Entity, With<Looter>>, wolf: Single<&Monster>) -> Option<f64> {
    ///     let odds = rewards.of(*hero)?.odds_at_level(wolf.loot?, wolf.level).ok()?;
    ///     Some(odds.chance(Subject::item("gem")))
    /// }
    /// # let tables = r#"(version: 1, loot: {"wolf": Chance("monster:level / 8", Item("gem"))})"#;
    /// # let mut app = App::new();
    /// # let world = app.add_plugins(RewardPlugin::from_ron(tables)).world_mut();
    /// # world.spawn(Looter::default());
    /// # world.spawn(Monster::new(2).with_loot("wolf"));
    /// # let chance: Option<f64> = world.run_system_cached(gem_chance).unwrap();
    /// # assert_eq!(chance, Some(0.25));
    /// ```
    ///
    /// # Errors
    ///
    /// As for [`odds`](Self::odds).
    pub fn odds_at_level(&self, table: impl Into<Id>, level: u32) -> Result<Odds, Refusal> {
        self.odds_in(table.into(), &self.context().with_monster_level(level))
    }

    fn odds_in(&self, table: Id, context: &Context) -> Result<Odds, Refusal> {
        (self.peek.tables.loot_for(table, context)).odds(table, context)
    }

    /// As [`odds`](Self::odds), for what its next offer from a table would show.
    ///
    /// # Errors
    ///
    /// As for [`odds`](Self::odds).
    pub fn choice_odds(&self, table: impl Into<Id>) -> Result<Odds, Refusal> {
        self.peek.tables.loot().choice_odds(table, &self.context())
    }

    /// How likely each total of `subject` is in its next roll of a table.
    ///
    /// # Errors
    ///
    /// As for [`odds`](Self::odds).
    pub fn distribution(
        &self,
        table: impl Into<Id>,
        subject: impl Into<Subject>,
    ) -> Result<Distribution, Refusal> {
        let table = table.into();
        let context = self.context();
        let loot = self.peek.tables.loot_for(table, &context);
        loot.distribution(table, subject, &context)
    }

    /// Every table that can give it `subject`, with the highest chance first.
    pub fn sources_of(&self, subject: impl Into<Subject>) -> Vec<DropSource> {
        self.peek.tables.loot().sources_of(subject, &self.context())
    }

    /// The odds over its next `rolls` rolls of a table, or kills of `monsters.ID`, and its wait for
    /// each drop. Its pity and the run's limits are carried from where they stand.
    ///
    /// # Errors
    ///
    /// There is no such table, its roll would be refused, or the rolls are too many.
    pub fn forecast(&self, table: impl Into<Id>, rolls: u64) -> Result<Forecast, Unanswered> {
        let table = table.into();
        let context = self.context();
        let loot = self.peek.tables.loot_for(table, &context);
        loot.forecast(table, rolls, &context, &Progress::new())
    }

    /// How many more rolls of a table, or kills of `monsters.ID`, it needs to meet a goal.
    ///
    /// ```
    /// # use bevy::prelude::*;
    /// # use reward_plugin::{odds::Goal, prelude::*};
    /// fn banner(rewards: Rewards, hero: Single<Entity, With<Looter>>) {
    ///     let Some(hero) = rewards.of(*hero) else { return };
    ///     let wait = hero.until("wish", &Goal::any([Subject::item("featured")]));
    ///     if let Some(most) = wait.ok().and_then(|wait| wait.most()) {
    ///         info!("guaranteed within {most} wishes");
    ///     }
    /// }
    /// ```
    ///
    /// # Errors
    ///
    /// There is no such table, its roll would be refused, or the goal passes a limit.
    pub fn until(&self, table: impl Into<Id>, goal: &Goal) -> Result<Wait, Unanswered> {
        let table = table.into();
        let context = self.context();
        let loot = self.peek.tables.loot_for(table, &context);
        loot.until(table, goal, &context, &Progress::new())
    }

    /// The odds of its next offer from the token pool. Tokens in open offers count as drawn.
    ///
    /// # Errors
    ///
    /// The tables have no `tokens` section.
    pub fn offer_odds(&self) -> Result<OfferOdds, Refusal> {
        self.peek.offer_odds(Some(self.holder()))
    }

    /// The chance of each store and reward, if doors to these kinds of room were shown to it now.
    ///
    /// # Errors
    ///
    /// Why [`ShowDoors`](crate::door::ShowDoors) could not draw them.
    pub fn door_odds(
        &self,
        region: impl Into<Id>,
        rooms: impl IntoIterator<Item = impl Into<Id>>,
    ) -> Result<DoorOdds, Refusal> {
        let rooms: Vec<_> = rooms.into_iter().map(Into::into).collect();
        self.peek.door_odds(region, &rooms, &self.context())
    }
}

#[cfg(test)]
mod tests {
    use bevy::{ecs::system::RunSystemOnce, prelude::*};

    use super::Goal;
    use crate::{prelude::*, view::LooterView};

    const TABLES: &str = r#"(version: 1, loot: {"box": All([
        Chance((base: 0.1, per: {"stat:luck": 0.2}), Item("gem")),
        Pity(id: "p", rule: Hard(chance: 0, at: 2), hit: Item("crown")),
    ])})"#;

    fn start(plugin: RewardPlugin) -> (App, Entity) {
        let mut app = App::new();
        app.add_plugins((MinimalPlugins, plugin.with_seed(7)));
        let hero = app.world_mut().spawn(Looter::default()).id();
        app.update();
        (app, hero)
    }

    fn ask<T: 'static>(app: &mut App, hero: Entity, question: fn(LooterView) -> T) -> T {
        let system = move |rewards: Rewards| vec![question(rewards.of(hero).unwrap())];
        let mut answers: Vec<T> = app.world_mut().run_system_once(system).unwrap();
        answers.remove(0)
    }

    #[test]
    fn odds_follow_the_looters_luck_and_pity() {
        let (mut app, hero) = start(RewardPlugin::from_ron(TABLES));
        let percentages = |hero: LooterView| {
            let odds = hero.odds("box").unwrap();
            ["gem", "crown"].map(|id| (100.0 * odds.chance(Reward::item(id, 1).subject())).round())
        };
        assert_eq!(ask(&mut app, hero, percentages), [10.0, 0.0]);
        let world = app.world_mut();
        world.trigger(Grant::new(hero, Reward::stat("luck", 2)));
        world.trigger(RollTable::new("box").granted_to(hero));
        app.update();
        assert_eq!(ask(&mut app, hero, percentages), [50.0, 100.0]);
    }

    #[test]
    fn a_wait_goes_on_from_the_looters_pity() {
        let (mut app, hero) = start(RewardPlugin::from_ron(TABLES));
        let most = |hero: LooterView| {
            let crown = Goal::any([Subject::item("crown")]);
            hero.until("box", &crown).unwrap().most()
        };
        assert_eq!(ask(&mut app, hero, most), Some(2));
        let world = app.world_mut();
        world.trigger(RollTable::new("box").granted_to(hero));
        app.update();
        assert_eq!(ask(&mut app, hero, most), Some(1));
    }

    #[test]
    fn asking_changes_nothing() {
        let play = |asks: bool| {
            let (mut app, hero) = start(RewardPlugin::default());
            for _ in 0..5 {
                if asks {
                    ask(&mut app, hero, |hero| {
                        let slash = Reward::item("slash", 1).subject();
                        assert!(hero.odds("chest").unwrap().chance(slash) > 0.0);
                        assert!(hero.distribution("chest", slash).unwrap().exact);
                        assert!(!hero.sources_of(slash).is_empty());
                        assert!(hero.offer_odds().unwrap().tier("common") > 0.9);
                    });
                }
                let world = app.world_mut();
                world.trigger(RollTable::new("chest").granted_to(hero));
                world.trigger(Grant::new(hero, Reward::token_offer()));
                app.update();
            }
            let world = app.world();
            (
                world.resource::<Run>().clone(),
                world.resource::<TokenPool>().clone(),
            )
        };
        let unasked = play(false);
        assert_ne!(unasked.0.digest(), 0);
        assert_eq!(play(true), unasked);
    }
}
