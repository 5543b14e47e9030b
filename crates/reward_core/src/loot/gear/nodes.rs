//! Compiles a `Gear` node. What it leaves open becomes `OneOf` lists, whose conditions are the item
//! levels. So odds, traces and offers only ever see a leaf whose kind of piece is known.

use std::collections::BTreeMap;

use super::{
    DrawWeight, GearLeaf, GearRules,
    item_levels::{EVERY_LEVEL, ItemLevels},
    section::{BASE, RARITY, SLOT, TAG, UNIQUE},
    templates::PieceTemplate,
};
use crate::{
    loot::{
        compile::Compiler,
        node::{Entries, Entry, Node},
    },
    reading::{checker::Noun, spanned::Name},
    words::{id::Id, limit},
};

/// The fields of a `Gear` node. They are borrowed, to keep the stack frame of compiling a node small.
pub(in crate::loot) struct WrittenFilter<'a> {
    pub(in crate::loot) slot: &'a Option<Name>,
    pub(in crate::loot) rarity: &'a Option<Name>,
    pub(in crate::loot) base: &'a Option<Name>,
    pub(in crate::loot) unique: &'a Option<Name>,
    pub(in crate::loot) tags: &'a [Name],
}

/// What a `Gear` node asks for, by places in the lists of `GearRules`.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Filter {
    slot: Option<usize>,
    rarity: Option<usize>,
    base: Option<usize>,
    unique: Option<usize>,
    /// Sorted.
    tags: Vec<Id>,
}

/// The `Gear` nodes compiled so far.
#[derive(Default)]
pub(in crate::loot) struct GearNodes {
    by_filter: BTreeMap<Filter, Node>,
    /// How many kinds they draw among, all added up.
    leaves: usize,
}

/// One thing that a `Gear` node draws.
#[derive(Clone, Copy)]
enum Draw {
    Rarity,
    Slot,
    Base,
    Unique,
}

/// A node, and the item levels at which it has anything to draw.
struct Branch {
    node: Node,
    item_levels: ItemLevels,
}

impl Filter {
    fn allows(&self, template: &PieceTemplate, rules: &GearRules) -> bool {
        let tags = template.base.map_or(&[][..], |at| &rules.bases.at(at).tags);
        template.can_drop
            && self.slot.is_none_or(|slot| slot == template.slot)
            && self.rarity.is_none_or(|rarity| rarity == template.rarity)
            && (self.base.is_none() || self.base == template.base)
            && (self.unique.is_none() || self.unique == template.unique)
            && self.tags.iter().all(|tag| tags.binary_search(tag).is_ok())
    }

    /// The draws that lead to a template, in order. What the filter names is not drawn.
    fn draws(&self, template: &PieceTemplate) -> &'static [Draw] {
        let all: &[Draw] = match (template.unique, template.base) {
            _ if self.unique.is_some() => return &[],
            (Some(_), _) => &[Draw::Rarity, Draw::Unique],
            _ if self.base.is_some() => &[Draw::Rarity],
            (None, Some(_)) if self.slot.is_some() => &[Draw::Rarity, Draw::Base],
            (None, Some(_)) => &[Draw::Rarity, Draw::Slot, Draw::Base],
            (None, None) if self.slot.is_some() => &[Draw::Rarity],
            (None, None) => &[Draw::Rarity, Draw::Slot],
        };
        &all[usize::from(self.rarity.is_some())..]
    }
}

impl Draw {
    /// The place of what this draw must give for `template` to follow.
    fn place(self, template: &PieceTemplate) -> usize {
        match self {
            Self::Rarity => template.rarity,
            Self::Slot => template.slot,
            Self::Base => template.base.unwrap_or(0),
            Self::Unique => template.unique.unwrap_or(0),
        }
    }

    fn weight(self, place: usize, rules: &GearRules) -> &DrawWeight {
        match self {
            Self::Rarity => &rules.rarities.at(place).weight,
            Self::Slot => &rules.slots.at(place).weight,
            Self::Base => &rules.bases.at(place).weight,
            Self::Unique => &rules.uniques.at(place).weight,
        }
    }

    /// The item levels that what is at `place` asks for itself.
    fn item_levels(self, place: usize, rules: &GearRules) -> Option<ItemLevels> {
        let levels = match self {
            Self::Rarity | Self::Slot => return None,
            Self::Base => &rules.bases.at(place).item_levels,
            Self::Unique => &rules.uniques.at(place).item_levels,
        };
        Some(ItemLevels(vec![levels.clone()]))
    }
}

impl Compiler {
    #[inline(never)]
    pub(in crate::loot) fn gear(&mut self, written: &WrittenFilter) -> Node {
        let Some(rules) = self.loot.gear.clone() else {
            let span = self.here();
            self.check.error(
                span,
                "this has a `Gear`, but the tables have no `gear` section",
            );
            return Node::Nothing;
        };
        let errors = self.check.errors();
        let filter = self.gear_filter(&rules, written);
        // Either a name is unknown or the section has a mistake, and that has been reported.
        if self.check.errors() > errors || rules.templates.is_empty() {
            return Node::Nothing;
        }
        if let Some(known) = self.gear_nodes.by_filter.get(&filter) {
            return known.clone();
        }
        if self.gear_nodes.leaves > limit::GEAR_CHOICES {
            return Node::Nothing;
        }
        let allowed = |at: &usize| filter.allows(&rules.templates[*at], &rules);
        let mut templates: Vec<_> = (0..rules.templates.len()).filter(allowed).collect();
        self.gear_nodes.leaves += templates.len();
        let names = [
            *written.unique,
            *written.base,
            written.tags.first().copied(),
            *written.rarity,
        ];
        let span = names
            .iter()
            .flatten()
            .next()
            .map_or(self.here(), |name| name.span);
        if templates.is_empty() {
            self.check
                .error(span, "no piece is all that this `Gear` asks for")
                .help("leave one of its fields out, or add such a base or unique");
            return Node::Nothing;
        }
        if self.gear_nodes.leaves > limit::GEAR_CHOICES {
            let most = limit::GEAR_CHOICES;
            let message =
                format_args!("the `Gear` nodes pass the limit of {most} kinds to draw among");
            self.check
                .error(span, message)
                .help("write fewer different ones");
            return Node::Nothing;
        }
        let node = self.branch(&rules, &filter, &mut templates, 0).node;
        self.gear_nodes.by_filter.insert(filter, node.clone());
        node
    }

    fn gear_filter(&mut self, rules: &GearRules, written: &WrittenFilter) -> Filter {
        let mut refer = |noun: Noun, name: Option<Name>| name.map(|it| self.check.refer(noun, it));
        let mut tags: Vec<_> =
            (written.tags.iter().filter_map(|tag| refer(TAG, Some(*tag)))).collect();
        tags.sort_unstable();
        tags.dedup();
        Filter {
            slot: refer(SLOT, *written.slot).and_then(|id| rules.slots.position(id)),
            rarity: refer(RARITY, *written.rarity).and_then(|id| rules.rarities.position(id)),
            base: refer(BASE, *written.base).and_then(|id| rules.bases.position(id)),
            unique: refer(UNIQUE, *written.unique).and_then(|id| rules.uniques.position(id)),
            tags,
        }
    }

    /// The node that draws one of `templates`, which are not none, and agree in the first `done` of
    /// their draws.
    fn branch(
        &mut self,
        rules: &GearRules,
        filter: &Filter,
        templates: &mut [usize],
        done: usize,
    ) -> Branch {
        let first = &rules.templates[templates[0]];
        let Some(draw) = filter.draws(first).get(done) else {
            let leaf = GearLeaf {
                template: templates[0],
                kind: first.kind,
            };
            return Branch {
                node: Node::Gear(leaf),
                item_levels: ItemLevels(vec![EVERY_LEVEL]),
            };
        };
        let place = |at: &usize| draw.place(&rules.templates[*at]);
        templates.sort_by_key(place);
        let mut list = Vec::new();
        let mut open = Vec::new();
        for alike in templates.chunk_by_mut(|a, b| place(a) == place(b)) {
            let place = place(&alike[0]);
            let Branch { node, item_levels } = self.branch(rules, filter, alike, done + 1);
            let item_levels = draw.item_levels(place, rules).unwrap_or(item_levels);
            let weight = draw.weight(place, rules);
            // A list whose weights are all 0 must give way to the others.
            if item_levels.0.is_empty() {
                continue;
            }
            let when = rules.item_level.and_then(|it| item_levels.condition(it));
            if !weight.is_always_0() {
                open.extend(item_levels.0);
            }
            list.push(Entry {
                subject: node.subject(),
                node: self.push(node),
                weight: weight.fixed,
                per: weight.per.clone(),
                limit: None,
                max_rank: None,
                when,
            });
        }
        let entries = Entries {
            list: list.into(),
            fixed: None,
            is_written: false,
        };
        Branch {
            node: Node::OneOf(Box::new(entries)),
            item_levels: ItemLevels::union(open.into_iter()),
        }
    }
}
