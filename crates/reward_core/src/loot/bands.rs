//! Compiles an `AtDepth` node into `If` and `With` nodes, which odds and traces already know.

use super::{
    amount::Amount, compile::Compiler, condition::Condition, node::Node, variable::Variable,
};
use crate::reading::{checker::Noun, spanned::Name};

/// Divides the values of `variable` into consecutive bands, each of which sets its own variables.
#[derive(Clone)]
pub(crate) struct Bands {
    pub(crate) variable: Variable,
    /// How many values each band but the last spans. The first band ends at this value.
    pub(crate) width: i64,
    /// For each band: the variables that it sets.
    pub(crate) bindings: Vec<Box<[(Variable, Amount)]>>,
}

impl Compiler {
    #[inline(never)]
    pub(super) fn at_depth(&mut self, table: Name) -> Node {
        self.check.refer(Noun::TABLE, table);
        let Some(bands) = self.bands.clone() else {
            let message = "this is an `AtDepth`, but the tables have no `depth` section";
            self.check.error(table.span, message);
            return Node::Nothing;
        };
        let table = self.add_reference(table).map_or(Node::Nothing, Node::Table);
        self.split(&bands, 0, bands.bindings.len(), &table)
    }

    /// Builds a binary search of `If` nodes over the bands `first..end`. Each branch ends in a
    /// `With` that sets its band's variables around `table`.
    fn split(&mut self, bands: &Bands, first: usize, end: usize, table: &Node) -> Node {
        if end - first <= 1 {
            let bindings = bands.bindings.get(first).cloned().unwrap_or_default();
            return Node::With(bindings, self.push(table.clone()));
        }
        let middle = first.midpoint(end);
        let [low, high] = [(first, middle), (middle, end)].map(|(first, end)| {
            let node = self.split(bands, first, end, table);
            self.push(node)
        });
        let top = bands.width.saturating_mul(middle as i64);
        Node::If(Condition::AtMost(bands.variable, top), low, high)
    }
}
