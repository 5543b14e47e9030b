//! Works out each kind of piece that the `gear` section allows, and checks that it can be rolled.

use std::collections::{BTreeMap, BTreeSet};

use super::{
    GearRules,
    pool::{AffixPool, Candidate, PoolKey},
};
use crate::{
    reading::{
        checker::Checker,
        spanned::{Name, Span},
    },
    words::{id::Id, limit},
};

/// All that decides one kind of piece. Its `usize` fields are places in the lists of `GearRules`.
#[derive(Clone, Debug)]
pub(super) struct PieceTemplate {
    /// The id by which odds and subjects name such a piece: a unique's own, or else `RARITY_BASE`,
    /// or `RARITY_SLOT` without a base.
    pub(super) kind: Id,
    pub(super) name: String,
    pub(super) slot: usize,
    pub(super) rarity: usize,
    pub(super) base: Option<usize>,
    pub(super) unique: Option<usize>,
    /// `None` if it draws no affixes.
    pub(super) pool: Option<usize>,
    /// Multiplies the prices of its rarity.
    pub(super) worth: f64,
    /// Not so for a bare slot that has bases, or in a rarity that has uniques. Such a template is
    /// for the pieces that dropped before an edit added those.
    pub(super) can_drop: bool,
}

/// Where the entries of the section are written, in the order of their lists.
pub(super) struct Names {
    pub(super) rarities: Vec<Name>,
    pub(super) bases: Vec<Name>,
    pub(super) uniques: Vec<Name>,
}

struct Builder<'a> {
    rules: &'a mut GearRules,
    names: &'a Names,
    check: &'a mut Checker,
    candidates: Vec<Candidate>,
    /// The tags that any affix asks about.
    asked_tags: BTreeSet<Id>,
    pools: BTreeMap<PoolKey, usize>,
    checked_pools: BTreeSet<usize>,
    has_too_many_pools: bool,
}

/// Fills in the `templates`, `kinds` and `pools` of rules that have no mistake so far.
pub(super) fn build(rules: &mut GearRules, names: &Names, check: &mut Checker) {
    let affixes = rules.affixes.iter().map(|(_, affix)| affix);
    let mut builder = Builder {
        asked_tags: (affixes
            .flat_map(|it| it.tags.iter().chain(&it.not_tags))
            .copied())
        .collect(),
        candidates: Candidate::all(&rules.affixes),
        pools: BTreeMap::new(),
        checked_pools: BTreeSet::new(),
        has_too_many_pools: false,
        rules,
        names,
        check,
    };
    let ordinary = builder.rarities_without_uniques();
    builder.add_slots(&ordinary);
    builder.add_bases(&ordinary);
    builder.add_uniques();
}

impl Builder<'_> {
    fn rarities_without_uniques(&mut self) -> Vec<usize> {
        let of_uniques: BTreeSet<_> = self.rules.uniques.iter().map(|(_, it)| it.rarity).collect();
        let mut ordinary = Vec::new();
        for (at, (id, rarity)) in self.rules.rarities.iter().enumerate() {
            if !of_uniques.contains(&id) {
                ordinary.push(at);
            } else if *rarity.affixes.end() > 0 {
                let message = format_args!("rarity `{id}` has uniques, so it draws no `affixes`");
                self.check
                    .error(self.names.rarities[at].span, message)
                    .help("remove its `affixes`, or give the uniques a rarity of their own");
            }
        }
        ordinary
    }

    fn add_slots(&mut self, ordinary: &[usize]) {
        let with_bases: BTreeSet<_> = self.rules.bases.iter().map(|(_, it)| it.slot).collect();
        for slot in 0..self.rules.slots.len() {
            for rarity in 0..self.rules.rarities.len() {
                let id = self.rules.slots.id_at(slot);
                let mut template = self.template(slot, rarity, None, 1.0);
                template.can_drop = !with_bases.contains(&id) && ordinary.contains(&rarity);
                self.check_pool(
                    &template,
                    format_args!("slot `{id}`"),
                    self.names.rarities[rarity].span,
                );
                let at = self.rules.templates.len();
                self.rules.kinds.entry(template.kind).or_insert(at);
                self.rules.templates.push(template);
            }
        }
    }

    fn add_bases(&mut self, ordinary: &[usize]) {
        for (at, name) in self.names.bases.iter().enumerate() {
            let base = self.rules.bases.at(at);
            let slot = self.rules.slots.position(base.slot).unwrap_or(0);
            let worth = base.worth;
            let rarities = base.rarities.clone();
            for rarity in ordinary.iter().filter(|it| rarities.contains(it)) {
                let template = self.template(slot, *rarity, Some(at), worth);
                self.check_pool(&template, format_args!("base `{}`", name.id), name.span);
                self.add(template, name.span);
            }
        }
    }

    fn add_uniques(&mut self) {
        for (at, name) in self.names.uniques.iter().enumerate() {
            let rules = &*self.rules;
            let unique = rules.uniques.at(at);
            let slot = rules.slots.position(unique.slot).unwrap_or(0);
            let rarity = rules.rarities.position(unique.rarity).unwrap_or(0);
            let base = unique.base.and_then(|base| rules.bases.position(base));
            let worth = unique.worth;
            let template = PieceTemplate {
                kind: name.id,
                name: unique.label.name.clone(),
                unique: Some(at),
                ..self.template(slot, rarity, base, worth)
            };
            self.add(template, name.span);
        }
    }

    /// Adds the template of a base or a unique, whose kind no other that can drop may have.
    fn add(&mut self, template: PieceTemplate, span: Span) {
        let templates = &mut self.rules.templates;
        let earlier = self.rules.kinds.insert(template.kind, templates.len());
        if earlier.is_some_and(|earlier| templates[earlier].can_drop) {
            let message = format_args!("two kinds of piece would be called `{}`", template.kind);
            self.check
                .error(span, message)
                .help("give this one another id");
        }
        templates.push(template);
    }

    fn template(
        &mut self,
        slot: usize,
        rarity: usize,
        base: Option<usize>,
        worth: f64,
    ) -> PieceTemplate {
        let pool = self.pool(slot, rarity, base);
        let rules = &*self.rules;
        let info = rules.rarities.at(rarity);
        let (id, label) = match base {
            Some(base) => (rules.bases.id_at(base), &rules.bases.at(base).label),
            None => (rules.slots.id_at(slot), &rules.slots.at(slot).label),
        };
        PieceTemplate {
            kind: format!("{}_{}", rules.rarities.id_at(rarity).as_str(), id.as_str()).into(),
            name: format!("{} {}", info.label.name, label.name),
            worth,
            unique: None,
            can_drop: true,
            slot,
            rarity,
            base,
            pool,
        }
    }

    /// The place of a template's pool. Bases that no affix tells apart share one.
    fn pool(&mut self, slot: usize, rarity: usize, base: Option<usize>) -> Option<usize> {
        let rules = &mut *self.rules;
        let info = rules.rarities.at(rarity);
        if *info.affixes.end() == 0 || self.has_too_many_pools {
            return None;
        }
        let tags = base.iter().flat_map(|base| &rules.bases.at(*base).tags);
        let key = PoolKey {
            slot: rules.slots.id_at(slot),
            tags: (tags.copied().filter(|tag| self.asked_tags.contains(tag))).collect(),
            rarity,
        };
        if let Some(known) = self.pools.get(&key) {
            return Some(*known);
        }
        if rules.pools.len() == limit::AFFIX_POOLS {
            self.has_too_many_pools = true;
            let span = base
                .map_or(self.names.rarities[rarity], |at| self.names.bases[at])
                .span;
            let message = format_args!(
                "`gear` passes the limit of {} pools of affixes",
                limit::AFFIX_POOLS
            );
            self.check.error(span, message).help(
                "each rarity has one for each set of tags, so let more bases have the same tags",
            );
            return None;
        }
        self.pools.insert(key.clone(), rules.pools.len());
        (rules.pools).push(AffixPool::new(&self.candidates, &rules.affixes, &key, info));
        Some(rules.pools.len() - 1)
    }

    /// Checks that a template's pool has enough affix groups, and its affixes enough levels.
    fn check_pool(&mut self, template: &PieceTemplate, owner: impl std::fmt::Display, span: Span) {
        let is_due = |pool: &usize| template.can_drop && self.checked_pools.insert(*pool);
        let Some(pool) = template.pool.filter(is_due) else {
            return;
        };
        let pool = &self.rules.pools[pool];
        let rarity = self.rules.rarities.id_at(template.rarity);
        let info = self.rules.rarities.at(template.rarity);
        let needed = *info.affixes.end();
        let open = pool.room(info);
        if open < needed as usize {
            let message = format_args!(
                "rarity `{rarity}` needs up to {needed} affixes, and {owner} has {open} for it"
            );
            self.check.error(span, message).help(
                "open more affixes to it, or lower `affixes`; a group counts as one, and \
                 `prefixes` and `suffixes` cap the rest",
            );
        }
        let levels = info.levels.len();
        let mut affixes =
            (pool.candidates.iter()).map(|it| self.rules.affixes.at(it.affix as usize));
        if let Some(short) = affixes.find(|it| it.has_list_of_levels && it.tiers.len() < levels) {
            let affix = short.id;
            let has = short.tiers.len();
            let message = format_args!(
                "rarity `{rarity}` rolls {levels} levels, and affix `{affix}` has {has}"
            );
            self.check
                .error(span, message)
                .help("give the affix a value for each level");
        }
    }
}
