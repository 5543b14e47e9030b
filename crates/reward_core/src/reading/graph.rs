//! Sorts things that refer to each other, such as tables or included files, and finds their cycles.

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
    /// The indices along the cycle. At most `CYCLE_SHOWN + 1` are stored, which is enough to tell
    /// that some are left out.
    members: Vec<usize>,
    /// The reference that closes it.
    pub(crate) span: Span,
}

impl Cycle {
    /// Formats the cycle as `a -> b -> a`, with `...` for the members past `CYCLE_SHOWN`.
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

/// The most members of a cycle that a message names.
const CYCLE_SHOWN: usize = 8;

/// Sorts the indices of `edges` so that each comes after all that it refers to, or returns the
/// cycles that prevent such an order. `edges[i]` holds the references that `i` makes.
///
/// The search is depth-first with an explicit stack, so a long chain cannot overflow the call
/// stack.
pub(crate) fn leaves_first(edges: &[Vec<Edge>]) -> Result<Vec<usize>, Vec<Cycle>> {
    #[derive(Clone, Copy)]
    enum Visit {
        Unseen,
        /// Being searched, at this position in `path`. An edge to it closes a cycle.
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
