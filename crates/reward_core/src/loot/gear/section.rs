//! Reads and checks the `gear` section.

use serde::Deserialize;

use super::{
    DrawWeight, GearRules, GearSlotInfo,
    affix::WrittenAffix,
    base::{WrittenBase, WrittenUnique},
    chances::ChanceCache,
    rarity::WrittenRarity,
    templates::{self, Names},
    usable,
};
use crate::{
    holdings::catalog::{Label, Listing},
    loot::{
        inputs::Inputs,
        variable::{Per, Variable},
    },
    reading::{
        checker::{Checker, Noun},
        spanned::{Map, Name, Raw, Span},
    },
    words::{
        id::{Id, IdIndex},
        limit,
    },
};

pub(super) const SLOT: Noun = Noun("gear slot");
pub(super) const RARITY: Noun = Noun("rarity");
pub(super) const AFFIX: Noun = Noun("affix");
pub(super) const BASE: Noun = Noun("base");
pub(super) const UNIQUE: Noun = Noun("unique");
pub(super) const TAG: Noun = Noun("base tag");

#[derive(Deserialize)]
#[serde(rename = "Gear", deny_unknown_fields)]
pub(crate) struct WrittenGear {
    slots: Map<WrittenSlot>,
    rarities: Map<WrittenRarity>,
    #[serde(default)]
    affixes: Map<WrittenAffix>,
    #[serde(default)]
    bases: Map<WrittenBase>,
    #[serde(default)]
    uniques: Map<WrittenUnique>,
    item_level: Option<Name>,
    currency: Option<Name>,
    #[serde(default)]
    pub(crate) kept: bool,
}

#[derive(Default, Deserialize)]
#[serde(rename = "Slot", default, deny_unknown_fields)]
struct WrittenSlot {
    name: Option<String>,
    about: Option<String>,
    weight: Option<Raw>,
}

/// Reads the entries of the section, and notes what they need of the whole.
pub(super) struct SectionReader<'a> {
    pub(super) check: &'a mut Checker,
    /// Lowest first.
    pub(super) rarities: Vec<Id>,
    /// What the values of stats and the prices read.
    pub(super) inputs: Inputs,
    /// What decides which affixes and tiers a piece gets, but for its item level.
    pub(super) draw_inputs: Inputs,
    /// Where the first entry has an `item_level`.
    pub(super) first_item_level: Option<Span>,
}

impl WrittenGear {
    pub(crate) fn read(&self, check: &mut Checker, span: Span) -> GearRules {
        let errors = check.errors();
        self.declare(check);
        let slots = at_most(check, &self.slots, limit::GEAR_KINDS, "slots");
        let rarities = at_most(check, &self.rarities, limit::GEAR_KINDS, "rarities");
        let affixes = at_most(check, &self.affixes, limit::AFFIXES, "affixes");
        let bases = at_most(check, &self.bases, limit::GEAR_BASES, "bases");
        let uniques = at_most(check, &self.uniques, limit::GEAR_BASES, "uniques");
        let first_price = (rarities.iter()).find_map(|(_, it)| Some(it.reforge.or(it.sell)?.0));
        let mut reader = SectionReader {
            rarities: rarities.iter().map(|(name, _)| name.id).collect(),
            inputs: Inputs::default(),
            draw_inputs: Inputs::default(),
            first_item_level: None,
            check,
        };
        let base_infos = reader.each(bases, SectionReader::base);
        let mut rules = GearRules {
            slots: reader.each(slots, SectionReader::slot),
            rarities: reader.each(rarities, SectionReader::rarity),
            affixes: reader.each(affixes, SectionReader::affix),
            uniques: reader.each(uniques, |reader, name, it| {
                reader.unique(name, it, &base_infos)
            }),
            bases: base_infos,
            currency: reader.check.currency(self.currency, first_price),
            item_level: reader.item_level_variable(self.item_level),
            value_variables: Vec::new(),
            inputs: reader.inputs,
            draw_inputs: reader.draw_inputs,
            templates: Vec::new(),
            kinds: IdIndex::default(),
            pools: Vec::new(),
            chances: ChanceCache::default(),
        };
        rules.inputs.add(&rules.draw_inputs);
        let item_level = rules.item_level_variable();
        let others = (rules.inputs.variables.iter()).filter(|name| Some(**name) != item_level);
        rules.value_variables = others.filter_map(|name| Variable::parse(*name)).collect();
        rules.inputs.variables.extend(item_level);
        rules.chances = ChanceCache::new(&rules.affixes);
        if rules.slots.iter().all(|(_, it)| it.weight.is_always_0()) {
            check.error(span, "`gear` needs a slot with a weight above 0");
        }
        if rules.rarities.iter().all(|(_, it)| it.weight.is_always_0()) {
            check.error(span, "`gear` needs a rarity with a weight above 0");
        }
        check_groups(check, &rules, affixes);
        // A misspelt slot or rarity can empty a pool, and would be reported twice. So after an error
        // there are no templates, and `Gear` nodes check only their names.
        if check.errors() == errors {
            let names = Names {
                rarities: names(rarities),
                bases: names(bases),
                uniques: names(uniques),
            };
            templates::build(&mut rules, &names, check);
        }
        rules
    }

    fn declare(&self, check: &mut Checker) {
        check.declare_keys(SLOT, Some(&self.slots));
        check.declare_keys(RARITY, Some(&self.rarities));
        check.declare_keys(AFFIX, Some(&self.affixes));
        check.declare_keys(BASE, Some(&self.bases));
        check.declare_keys(UNIQUE, Some(&self.uniques));
        let tags = self.bases.0.iter().flat_map(|(_, base)| &base.tags);
        let tags: IdIndex<_> = tags.map(|tag| (tag.id, *tag)).collect();
        check.declare(TAG, tags.into_values());
    }
}

fn names<T>(entries: &[(Name, T)]) -> Vec<Name> {
    entries.iter().map(|(name, _)| *name).collect()
}

/// The first `most` entries of `map`, with an error if it has more.
fn at_most<'m, T>(
    check: &mut Checker,
    map: &'m Map<T>,
    most: usize,
    what: &str,
) -> &'m [(Name, T)] {
    if let Some((name, _)) = map.0.get(most) {
        check.error(
            name.span,
            format_args!("`gear` passes the limit of {most} {what}"),
        );
    }
    &map.0[..map.0.len().min(most)]
}

/// Checks that the affixes of a group are of one kind. The odds rest on that, as they treat a group
/// as one draw that counts toward one cap.
fn check_groups(check: &mut Checker, rules: &GearRules, written: &[(Name, WrittenAffix)]) {
    let mut firsts = IdIndex::default();
    for ((id, affix), (_, written)) in rules.affixes.iter().zip(written) {
        let Some(group) = written.group else { continue };
        let first = *firsts.entry(group.id).or_insert(affix);
        if first.kind != affix.kind {
            let message = format_args!(
                "`{id}` and `{}` share a group, and differ in `kind`",
                first.id
            );
            check
                .error(group.span, message)
                .help("give both the same `kind`, or each a group of its own");
        }
    }
}

impl SectionReader<'_> {
    fn each<W, T>(
        &mut self,
        entries: &[(Name, W)],
        read: impl Fn(&mut Self, Name, &W) -> T,
    ) -> Listing<T> {
        (entries.iter())
            .map(|(name, written)| (name.id, read(self, *name, written)))
            .collect()
    }

    fn slot(&mut self, name: Name, written: &WrittenSlot) -> GearSlotInfo {
        GearSlotInfo {
            label: Label::new(name.id, written.name.as_deref(), written.about.as_deref()),
            weight: self.draw_weight(written.weight, &Map::default()),
        }
    }

    /// Reads the section's own `item_level`, once all its entries are read.
    fn item_level_variable(&mut self, name: Option<Name>) -> Option<Variable> {
        if let Some(span) = self.first_item_level.filter(|_| name.is_none()) {
            self.check
                .error(span, "`gear` does not say which variable is the item level")
                .help("beside `slots`, write `item_level: \"monster:level\"`, or a variable of your own");
        }
        name.map(|name| Variable::read(self.check, name))
    }

    /// The ids of `names`, which must be declared.
    pub(super) fn ids(&mut self, noun: Noun, names: &[Name]) -> Vec<Id> {
        (names.iter().map(|name| self.check.refer(noun, *name))).collect()
    }

    /// Reads the weight of an affix, a tier or a level, which is worked out for each piece.
    pub(super) fn affix_weight(&mut self, raw: Option<Raw>) -> DrawWeight {
        let weight = self.draw_weight(raw, &Map::default());
        self.draw_inputs.note(weight.per.reads());
        weight
    }

    /// Reads a weight that may be a formula, and is 1 if it is not written.
    pub(super) fn draw_weight(&mut self, raw: Option<Raw>, per: &Map<Raw>) -> DrawWeight {
        let (fixed, per) = match raw {
            Some(raw) => Per::read_weight(self.check, raw, per),
            None => (1.0, Per::read(self.check, per)),
        };
        let fixed = usable(fixed);
        DrawWeight { fixed, per }
    }
}
