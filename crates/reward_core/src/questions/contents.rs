//! What a set holds and reads, for tools that take names from their users.

use std::{borrow::Cow, collections::BTreeSet};

use crate::{
    loot::{context::Context, inputs::Inputs, node::Loot},
    tables::Tables,
    words::{
        id::Id,
        refusal::Refusal,
        subject::{RewardKind, Subject},
    },
};

impl Tables {
    /// The loot tables, and a table `monsters.ID` for a whole kill of each monster: its level's
    /// payout or its own table, after its multipliers and the context's gains, and its bonus.
    ///
    /// The level is the context's, or else drawn from the monster's own. A stored chest belongs to
    /// an entity, and is left out. Ask the result in the same context.
    ///
    /// ```
    /// use reward_core::{RewardKind, Tables, loot::Context};
    ///
    /// let tables = Tables::from_ron(r#"(version: 1,
    ///     kills: (levels: [(exp: 3, gold: 10)]),
    ///     monsters: {"boss": (exp_mult: 4)},
    /// )"#)?;
    /// let context = Context::new();
    /// let odds = tables.loot_with_kills(&context).odds("monsters.boss", &context)?;
    /// assert_eq!(odds.of(RewardKind::Exp).map(|exp| exp.mean), Some(12.0));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn loot_with_kills(&self, context: &Context) -> Cow<'_, Loot> {
        match self.monsters().is_empty() {
            true => Cow::Borrowed(self.loot()),
            false => Cow::Owned((self.0.kills).as_tables(self.monsters(), self.loot(), context)),
        }
    }

    /// The tables in which to ask about `table`: [`loot_with_kills`](Self::loot_with_kills), unless
    /// the set has that table itself and no copy is needed.
    pub fn loot_for(&self, table: impl Into<Id>, context: &Context) -> Cow<'_, Loot> {
        match self.loot().contains(table) {
            true => Cow::Borrowed(self.loot()),
            false => self.loot_with_kills(context),
        }
    }

    /// The variables and flags that any section reads, but for the variables that a `With` sets.
    pub fn inputs(&self) -> Inputs {
        let mut inputs = self.loot().inputs_of_all(&self.0.named_inputs);
        if !self.monsters().is_empty() {
            inputs.variables.extend(self.0.kills.variables());
        }
        inputs
    }

    /// The drops that go by a name: an id, a kind that has none such as `exp`, or both as in
    /// `item:gold`. What a catalogue lists is among them even if no table gives it.
    ///
    /// # Errors
    ///
    /// Nothing has that name.
    pub fn drops_named(&self, name: impl Into<Id>) -> Result<Vec<Subject>, Refusal> {
        let name = name.into();
        let catalog = self.catalog();
        let of_kind = |kind| move |id| Subject::new(kind, id);
        let known = (self.loot().subjects().iter().copied())
            .chain(self.0.kills.level_subjects())
            .chain(catalog.items.ids().map(Subject::item))
            .chain(catalog.customs.ids().map(Subject::custom))
            .chain(catalog.curios.ids().map(Subject::curio))
            .chain(catalog.currencies.ids().map(Subject::currency))
            .chain(catalog.stats.ids().map(of_kind(RewardKind::Stat)))
            .chain(self.buildings().ids().map(of_kind(RewardKind::Building)));
        let known: Vec<_> = known.collect();
        let prefixed = name.as_str().split_once(':');
        let has_name = |it: &&Subject| it.name() == name.as_str();
        let has_kind_and_name = |it: &&Subject| prefixed == Some((it.kind.name(), it.name()));
        let mut found: BTreeSet<_> = known.iter().filter(has_name).copied().collect();
        if found.is_empty() {
            found.extend(known.iter().filter(has_kind_and_name));
        }
        match found.is_empty() {
            true => Err(Refusal::unknown(
                "drop",
                name,
                known.iter().map(|it| it.name().into()),
            )),
            false => Ok(found.into_iter().collect()),
        }
    }
}
