//! The properties of a `Props` node: how they are written, and how each is drawn.

use std::fmt;

use serde::Deserialize;

use super::{
    amount::Amount,
    compile::Compiler,
    node::{Node, NodeId},
    variable::{Per, Reads, Supplier},
};
use crate::{
    reading::{
        checker::{Checker, Noun},
        spanned::{Map, Name, Raw},
    },
    words::{id::Id, reward::Reward},
};

#[derive(Clone, Debug)]
pub(crate) struct Property {
    pub(crate) name: Id,
    pub(crate) value: PropertyValue,
}

#[derive(Clone, Debug)]
pub(crate) enum PropertyValue {
    Amount(Amount),
    /// One text, by weight. If no weight is above 0, the drop does not get the property.
    Pick(Box<[WeightedText]>),
}

#[derive(Clone, Debug)]
pub(crate) struct WeightedText {
    pub(crate) text: Id,
    pub(crate) weight: f64,
    /// Added to `weight`.
    pub(crate) per: Per,
}

#[derive(Deserialize)]
#[serde(rename = "Property")]
enum WrittenPick {
    Pick(Map<Raw>),
}

impl Property {
    pub(super) fn reads(&self) -> Reads {
        match &self.value {
            PropertyValue::Amount(amount) => amount.reads(),
            PropertyValue::Pick(texts) => {
                (texts.iter().map(|it| it.per.reads())).fold(Reads::default(), Reads::and)
            }
        }
    }
}

fn read_pick(check: &mut Checker, raw: Raw) -> Box<[WeightedText]> {
    let Some(WrittenPick::Pick(written)) = check.fields(raw) else {
        return Box::default();
    };
    let pairs = check.pairs(Noun("text"), &written).iter();
    let texts: Box<[_]> = pairs
        .map(|(Name { id, .. }, raw)| {
            let (weight, per) = Per::read_weight(check, *raw, &Map::default());
            WeightedText {
                text: *id,
                weight,
                per,
            }
        })
        .collect();
    if texts.iter().all(|it| it.weight == 0.0 && it.per.is_empty()) {
        (check.error(raw.0, "this `Pick` has no text with a weight above 0"))
            .help(r#"write `Pick({"oak": 3, "yew": 1})`"#);
    }
    texts
}

impl Compiler {
    /// The `Props` node around a compiled `child`.
    #[inline(never)]
    pub(super) fn props(&mut self, written: &Map<Raw>, child: NodeId) -> Node {
        if let Some((name, _)) = written.0.first().filter(|_| !self.may_take_props(child)) {
            (self
                .check
                .warn(name.span, "nothing under this `Props` can have properties"))
            .help("only an `Item`, a `Custom` or what a `Find` gives can");
        }
        let pairs = self.check.pairs(Noun("property"), written).iter();
        let properties = pairs.map(|(name, raw)| Property {
            name: name.id,
            value: self.property_value(*raw),
        });
        Node::Props(properties.collect(), child)
    }

    fn property_value(&mut self, raw: Raw) -> PropertyValue {
        let check = &mut self.check;
        let text = check.text(raw.0);
        let is_amount = text.starts_with("Amount") || check.is_formula(raw);
        if text.starts_with(char::is_alphabetic) && !is_amount {
            return PropertyValue::Pick(read_pick(check, raw));
        }
        let word = Id::new(text.trim_matches('"'));
        let is_new = !check.inputs.contains(&(Noun::VARIABLE, word));
        let amount = Amount::read_signed(check, raw);
        let mut variables = amount.reads().variables().collect::<Vec<_>>().into_iter();
        if is_new && variables.any(|it| it.name == word && it.supplier == Supplier::Game) {
            check.inputs.remove(&(Noun::VARIABLE, word));
            self.lone_words.push(Name {
                id: word,
                span: raw.0,
            });
        }
        PropertyValue::Amount(amount)
    }

    /// `"wood": "oak"` reads a variable. If nothing else names it, a text was likely meant.
    pub(super) fn warn_of_lone_words(&mut self) {
        for Name { id, span } in std::mem::take(&mut self.lone_words) {
            let is_free_form = self.check.knows(Noun::VARIABLE, id).is_none();
            if self.check.inputs.insert((Noun::VARIABLE, id)) && is_free_form {
                let message =
                    format_args!("`{id}` is read as a variable, which nothing else names");
                let help = format_args!(
                    "for a text, write `Pick({{\"{id}\": 1}})`; for the variable, `\"({id})\"`"
                );
                self.check.warn(span, message).help(help);
            }
        }
    }

    /// Another table may not be compiled yet, so a reference is taken to give such a drop.
    fn may_take_props(&self, id: NodeId) -> bool {
        let node = self.loot.node(id);
        let leaf = matches!(
            node,
            Node::Fixed(Reward::Item { .. } | Reward::Custom { .. })
                | Node::Varying(Reward::Item { .. } | Reward::Custom { .. }, _)
                | Node::Find(_)
                | Node::Table(_)
                | Node::Props(..)
        );
        leaf || node
            .children()
            .into_iter()
            .any(|it| self.may_take_props(it))
    }
}

impl fmt::Display for Property {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let texts = match &self.value {
            PropertyValue::Amount(amount) => return write!(f, "{} = {amount}", self.name),
            PropertyValue::Pick(texts) => texts.iter(),
        };
        let texts = texts.map(|it| format!("{} (weight {})", it.text, it.per.after(it.weight)));
        write!(
            f,
            "{} = {}",
            self.name,
            texts.collect::<Vec<_>>().join(" or ")
        )
    }
}
