//! Ordering things that refer to each other.

use std::fmt::Display;

use super::spanned::Span;

/// A reference to the thing with index `to`.
#[derive(Clone, Copy)]
pub(crate) struct Edge {
    pub(crate) to: usize,
    pub(crate) span: Span,
}

/// References that lead back to where they started.
pub(crate) struct Cycle {
    members: Vec<usize>,
    /// The reference that closes it.
    pub(crate) span: Span,
}

impl Cycle {
    /// Spells it out as `a -> b -> a`, leaving out the middle of a long one.
    pub(crate) fn spell<N: Display>(&self, name: impl Fn(usize) -> N) -> String {
        let around = self
            .members
            .iter()
            .take(CYCLE_SHOWN)
            .chain(self.members.first());
        let mut names: Vec<_> = around.map(|member| name(*member).to_string()).collect();
        if self.members.len() > CYCLE_SHOWN {
            names.insert(CYCLE_SHOWN, "...".into());
        }
        names.join(" -> ")
    }
}

const CYCLE_SHOWN: usize = 8;

/// The indices, each after all that it refers to; or the cycles that prevent such an order.
pub(crate) fn leaves_first(edges: &[Vec<Edge>]) -> Result<Vec<usize>, Vec<Cycle>> {
    #[derive(Clone, Copy)]
    enum Visit {
        Unseen,
        OnPath(usize),
        Done,
    }
    let mut visits = vec![Visit::Unseen; edges.len()];
    let mut order = Vec::new();
    let mut cycles = Vec::new();
    for start in 0..edges.len() {
        if !matches!(visits[start], Visit::Unseen) {
            continue;
        }
        visits[start] = Visit::OnPath(0);
        let mut path = vec![(start, edges[start].iter())];
        while let Some((at, rest)) = path.last_mut() {
            match rest.next().map(|edge| (edge, visits[edge.to])) {
                Some((edge, Visit::Unseen)) => {
                    visits[edge.to] = Visit::OnPath(path.len());
                    path.push((edge.to, edges[edge.to].iter()));
                }
                Some((edge, Visit::OnPath(from))) => {
                    let members = path[from..].iter().take(CYCLE_SHOWN + 1);
                    let members = members.map(|(member, _)| *member).collect();
                    cycles.push(Cycle {
                        members,
                        span: edge.span,
                    });
                }
                Some((_, Visit::Done)) => {}
                None => {
                    visits[*at] = Visit::Done;
                    order.push(*at);
                    path.pop();
                }
            }
        }
    }
    if cycles.is_empty() {
        Ok(order)
    } else {
        Err(cycles)
    }
}
