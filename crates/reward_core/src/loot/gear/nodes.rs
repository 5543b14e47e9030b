//! Compiles a `Gear` node. A slot or rarity that is not written becomes a `OneOf` over all of them,
//! so that odds, traces and offers only ever see a leaf with both known.

use super::{
    GearLeaf, GearRules,
    section::{RARITY, SLOT},
};
use crate::{
    loot::{
        compile::Compiler,
        node::{Entries, Entry, Node},
        variable::Per,
    },
    reading::spanned::Name,
};

impl Compiler {
    #[inline(never)]
    pub(in crate::loot) fn gear(&mut self, slot: Option<Name>, rarity: Option<Name>) -> Node {
        let Some(rules) = self.loot.gear.clone() else {
            let span = self.here();
            self.check.error(
                span,
                "this has a `Gear`, but the tables have no `gear` section",
            );
            return Node::Nothing;
        };
        let slot = slot.map(|name| rules.slots.position(self.check.refer(SLOT, name)));
        let rarity = rarity.map(|name| rules.rarities.position(self.check.refer(RARITY, name)));
        // An unknown slot or rarity, which `refer` has reported.
        if slot == Some(None) || rarity == Some(None) {
            return Node::Nothing;
        }
        let key = (slot.flatten(), rarity.flatten());
        if !self.gear_nodes.contains_key(&key) {
            let node = self.expand(&rules, key.0, key.1);
            self.gear_nodes.insert(key, node);
        }
        self.gear_nodes[&key].clone()
    }

    /// The leaf for a slot and a rarity, given by index. If one is `None`, a `OneOf` over its
    /// values instead; if both are, the rarity is drawn first.
    fn expand(&mut self, rules: &GearRules, slot: Option<usize>, rarity: Option<usize>) -> Node {
        let ways: Vec<_> = match (slot, rarity) {
            (Some(slot), Some(rarity)) => {
                let template = slot * rules.rarities.ids().len() + rarity;
                let kind = rules.templates[template].kind;
                return Node::Gear(GearLeaf { template, kind });
            }
            (_, None) => (rules.rarities.iter().enumerate())
                .map(|(at, (_, it))| (it.weight, it.per.clone(), slot, Some(at)))
                .collect(),
            (None, _) => (rules.slots.iter().enumerate())
                .map(|(at, (_, it))| (it.weight, Per::default(), Some(at), rarity))
                .collect(),
        };
        let entry = |(weight, per, slot, rarity)| {
            let node = self.expand(rules, slot, rarity);
            Entry {
                subject: node.subject(),
                node: self.push(node),
                when: None,
                limit: None,
                max_rank: None,
                weight,
                per,
            }
        };
        let list = ways.into_iter().map(entry).collect();
        Node::OneOf(Box::new(Entries {
            list,
            fixed: None,
            is_written: false,
        }))
    }
}
