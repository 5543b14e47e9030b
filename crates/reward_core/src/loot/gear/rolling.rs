//! Rolls a piece of a known kind: its implicit stats, its affixes and its name.

use std::sync::Arc;

use super::{
    GearLeaf, GearRules,
    affix::{AffixInfo, AffixKind},
    bonus::Bonus,
    naming::NameParts,
    piece_inputs::PieceInputs,
    pool::{Candidate, SMALL_POOL},
    rarity::RarityInfo,
    templates::PieceTemplate,
};
use crate::{
    loot::{
        amount::Amount,
        trace::{Step, Trace},
        weights::scan,
    },
    words::{
        decimal::Decimal,
        piece::{Affix, Piece, PieceData, PieceId},
        stream::Stream,
    },
};

/// Where the steps of a piece go: into this trace, at this depth.
pub(in crate::loot) struct Explanation<'a> {
    pub(in crate::loot) trace: &'a mut Trace,
    pub(in crate::loot) depth: u32,
}

impl GearRules {
    /// What a leaf counts toward the limit on the entries that one roll may weigh. A small pool
    /// is a part of visiting its node.
    pub(in crate::loot) fn weighings(&self, leaf: GearLeaf) -> usize {
        let pool = self.templates[leaf.template].pool;
        let candidates = pool.map_or(0, |at| self.pools[at].candidates.len());
        candidates.saturating_sub(SMALL_POOL) + self.value_variables.len()
    }

    /// Rolls the piece that a leaf drops.
    pub(in crate::loot) fn roll_leaf(
        &self,
        leaf: GearLeaf,
        inputs: PieceInputs,
        stream: &mut Stream,
        explanation: Option<Explanation>,
    ) -> Piece {
        self.roll_piece(&self.templates[leaf.template], inputs, stream, explanation)
    }

    /// Whether two pieces of a template can differ in their stats.
    pub(super) fn has_anything_to_roll(&self, template: &PieceTemplate) -> bool {
        let varies = |bonuses: &[Bonus]| {
            bonuses
                .iter()
                .any(|it| !matches!(it.amount, Amount::Fixed(_)))
        };
        let base = template.base.map(|at| self.bases.at(at));
        let unique = template.unique.map(|at| self.uniques.at(at));
        let chance = &self.rarities.at(template.rarity).chance_of_affixes;
        (template.pool.is_some() && (chance.base > 0.0 || !chance.per.is_empty()))
            || base.is_some_and(|base| varies(&base.implicits))
            || unique.is_some_and(|unique| varies(&unique.implicits) || !unique.affixes.is_empty())
    }

    pub(super) fn roll_piece(
        &self,
        template: &PieceTemplate,
        inputs: PieceInputs,
        stream: &mut Stream,
        explanation: Option<Explanation>,
    ) -> Piece {
        let rarity = self.rarities.at(template.rarity);
        let seed = stream.next_u64();
        let &least = rarity.affixes.start();
        let &most = rarity.affixes.end();
        let chance = rarity.chance_of_affixes.value(&inputs);
        let count = match stream.chance(chance) {
            true => stream.between(least.into(), most.into()),
            false => 0,
        };
        let mut roll = PieceRoll {
            rules: self,
            inputs: &inputs,
            affixes: Vec::new(),
            prefix: None,
            suffix: None,
            weights: Vec::new(),
            rarity,
            stream,
            explanation,
        };
        if !rarity.chance_of_affixes.per.is_empty() {
            roll.explain(0, |depth| Step::new(depth, "affixes").chose(count, None));
        }
        let item_level = self.item_level.map(|_| inputs.item_level);
        if let Some(level) = item_level {
            roll.explain(0, |depth| Step::new(depth, "item level").chose(level, None));
        }
        let implicits = roll.implicits(template);
        roll.fixed_affixes(template);
        roll.drawn_affixes(template, count);
        let name = roll.name(template);
        Piece(Arc::new(PieceData {
            affixes: roll.affixes,
            id: PieceId::default(),
            kind: template.kind,
            slot: self.slots.id_at(template.slot),
            rarity: self.rarities.id_at(template.rarity),
            base: template.base.map(|at| self.bases.id_at(at)),
            is_unique: template.unique.is_some(),
            reforges: 0,
            vars: inputs.vars,
            name,
            seed,
            item_level,
            implicits,
        }))
    }
}

/// A piece that is being rolled.
struct PieceRoll<'a, 'e> {
    rules: &'a GearRules,
    rarity: &'a RarityInfo,
    inputs: &'a PieceInputs<'a>,
    stream: &'a mut Stream,
    explanation: Option<Explanation<'e>>,
    affixes: Vec<Affix>,
    /// Once a prefix is drawn: its title, if it has one.
    prefix: Option<Option<&'a str>>,
    /// The same for the first affix that is no prefix.
    suffix: Option<Option<&'a str>>,
    /// A buffer for the weights of each draw.
    weights: Vec<f64>,
}

impl<'a> PieceRoll<'a, '_> {
    /// In a traced roll, adds the step that `step` makes for a depth, `indent` below the first. It
    /// shows the formulas that were worked out since the last.
    fn explain(&mut self, indent: u32, step: impl FnOnce(u32) -> Step) {
        if let Some(Explanation { trace, depth }) = &mut self.explanation {
            let formulas = self.inputs.log.take_notes();
            trace.push(|| Step {
                formulas,
                ..step(*depth + indent)
            });
        }
    }

    fn implicits(&mut self, template: &PieceTemplate) -> Vec<Affix> {
        let GearRules { bases, uniques, .. } = self.rules;
        let of_base = (template.base).map(|at| (bases.id_at(at), &bases.at(at).implicits));
        let of_unique = (template.unique).map(|at| (uniques.id_at(at), &uniques.at(at).implicits));
        let mut implicits = Vec::new();
        for (id, bonuses) in of_base.into_iter().chain(of_unique) {
            implicits.extend(bonuses.iter().map(|it| it.rolled(id, 1, self.value(it, 0))));
        }
        implicits
    }

    fn fixed_affixes(&mut self, template: &PieceTemplate) {
        let rules = self.rules;
        let ids = template
            .unique
            .iter()
            .flat_map(|at| &rules.uniques.at(*at).affixes);
        for affix in ids.filter_map(|id| rules.affixes.get(*id)) {
            self.explain(0, |depth| {
                Step::new(depth, "fixed affix").chose(affix.id, None)
            });
            self.add(affix);
        }
    }

    /// Draws `count` affixes, or as many as are open to the piece.
    fn drawn_affixes(&mut self, template: &PieceTemplate, count: i64) {
        let Some(pool) = template.pool.filter(|_| count > 0) else {
            return;
        };
        let pool = self.rules.pools[pool].settled(&self.rules.affixes, self.inputs);
        let item_level = self.inputs.item_level;
        let mut drawn: Vec<Candidate> = Vec::new();
        let mut full_kinds = Vec::new();
        for number in 1..=count {
            let is_open = |it: &Candidate| {
                it.is_open_at(item_level)
                    && !full_kinds.contains(&it.kind)
                    && drawn.iter().all(|other| other.group != it.group)
            };
            let Some(next) = pool.draw(is_open, self.stream, &mut self.weights) else {
                break;
            };
            let affix = self.rules.affixes.at(next.affix as usize);
            self.explain(0, |depth| {
                let open = pool.candidates.iter().filter(|it| is_open(it));
                let chance = next.weight / open.map(|it| it.weight).sum::<f64>();
                Step::new(depth, format_args!("affix {number} of {count}"))
                    .chose(affix.id, Some(chance))
            });
            self.add(affix);
            if number < count {
                drawn.push(next);
                let of_its_kind = drawn.iter().filter(|it| it.kind == next.kind).count();
                full_kinds.extend((of_its_kind == self.rarity.cap(next.kind)).then_some(next.kind));
            }
        }
    }

    /// Draws an affix's tier and its values, and puts it on the piece.
    fn add(&mut self, affix: &'a AffixInfo) {
        affix.weigh_tiers(self.rarity, self.inputs, &mut self.weights);
        let at = scan(&self.weights, self.stream.unit()).unwrap_or(0);
        let level = at as u32 + 1;
        if !affix.has_list_of_levels && affix.tiers.len() > 1 {
            let chance = self.weights[at] / self.weights.iter().sum::<f64>();
            self.explain(1, |depth| {
                Step::new(depth, "tier").chose(level, Some(chance))
            });
        }
        let tier = &affix.tiers[at];
        for bonus in &tier.bonuses {
            let value = self.value(bonus, 1);
            self.affixes.push(bonus.rolled(affix.id, level, value));
        }
        let title = match affix.kind {
            Some(AffixKind::Prefix) => &mut self.prefix,
            Some(AffixKind::Suffix) | None => &mut self.suffix,
        };
        title.get_or_insert(tier.title.as_deref());
    }

    fn value(&mut self, bonus: &Bonus, indent: u32) -> i64 {
        if let Amount::Fixed(value) = bonus.amount {
            return value;
        }
        let value = bonus.amount.draw(self.inputs, self.stream);
        self.explain(indent, |depth| {
            let node = format!("{} ({})", bonus.stat, bonus.describe_amount());
            let value = Decimal::new(value, bonus.decimals);
            Step::new(depth, node).chose(value, bonus.amount.chance_of_each())
        });
        value
    }

    fn name(&self, template: &PieceTemplate) -> String {
        if template.unique.is_some() {
            return template.name.clone();
        }
        let base = match template.base {
            Some(at) => &self.rules.bases.at(at).label,
            None => &self.rules.slots.at(template.slot).label,
        };
        self.rarity.naming.fill(&NameParts {
            rarity: &self.rarity.label.name,
            prefix: self.prefix.flatten(),
            base: &base.name,
            suffix: self.suffix.flatten(),
        })
    }
}
