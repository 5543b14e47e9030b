//! Rolls the properties of the drops under a `Props` node.

use super::Roller;
use crate::{
    loot::{
        node::NodeId,
        properties::{Property, PropertyValue, WeightedText},
        trace::Step,
        weights::scan,
    },
    words::props::Prop,
};

impl Roller<'_> {
    /// Rolls `node`, and then each property for each of its drops that can have one. A property that
    /// an inner `Props` has set stays. Each one that is tried counts as a visit.
    #[inline(never)]
    pub(super) fn props(&mut self, properties: &[Property], node: NodeId) {
        let first = self.out.drops.len();
        self.visit(node);
        for at in first..self.out.drops.len() {
            for property in properties {
                self.visits_left -= 1;
                if self.visits_left < 0 {
                    return;
                }
                let props = self.out.drops[at].props_mut();
                if props.is_some_and(|it| it.get(property.name).is_none())
                    && let Some(value) = self.property(property, at)
                    && let Some(props) = self.out.drops[at].props_mut()
                {
                    props.set(property.name, value);
                }
            }
        }
    }

    /// Draws one property for the drop at this index.
    fn property(&mut self, property: &Property, drop: usize) -> Option<Prop> {
        if let Some(trace) = &mut self.out.trace {
            let subject = self.out.drops[drop].subject();
            let words = format_args!("{} of {subject}", property.name);
            trace.push(|| Step::new(self.depth + 1, words));
        }
        let value = match &property.value {
            PropertyValue::Amount(amount) => {
                let number = self.amount(amount);
                self.note(|_| (number.to_string(), amount.chance_of_each()));
                Some(Prop::Number(number))
            }
            PropertyValue::Pick(texts) => self.pick(texts),
        };
        self.note_formulas();
        value
    }

    fn pick(&mut self, texts: &[WeightedText]) -> Option<Prop> {
        let from = self.out.weights.len();
        for text in texts {
            let weight = text.weight + text.per.sum(&self.view());
            self.out.weights.push(weight.max(0.0));
        }
        self.count_weighings(texts.len());
        let picked = scan(&self.out.weights[from..], self.stream.unit());
        if let Some(at) = picked.filter(|_| self.out.trace.is_some()) {
            let chance = self.share(from, at);
            self.note(|_| (texts[at].text.to_string(), Some(chance)));
        }
        self.out.weights.truncate(from);
        picked.map(|at| Prop::Text(texts[at].text))
    }
}
