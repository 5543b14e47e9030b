//! The `patch` section, which adds to the lists of tables beneath and removes from them.
//!
//! An edit goes to the first list of its table that it fits, in written order: an entry with a
//! weight to a `OneOf` or a `Distinct`, a bare node to an `All`, and a `Remove` to one that has the id.

use std::iter;

use serde::Deserialize;

use super::named::NamedTables;
use crate::{
    loot::written::{NodeKind, WrittenEntry, WrittenNode},
    reading::{
        checker::Checker,
        spanned::{Map, Name, Raw},
    },
    words::{
        diagnostic::{Severity, cut_short},
        id::{Id, IdIndex},
        limit,
        lookalike::SpeltOut,
    },
};

#[derive(Deserialize)]
#[serde(rename = "Edit")]
pub(crate) enum WrittenEdit {
    /// An entry or a node, which is read once it is known which.
    Add(Raw),
    Remove(Name),
}

/// Makes the edits of one layer.
pub(super) fn apply(check: &mut Checker, mut tables: NamedTables, patch: &Map<Vec<WrittenEdit>>) {
    let mut edit_counts = IdIndex::<usize>::default();
    for (name, edits) in &patch.0 {
        let Some(table) = tables.get_mut(&name.id) else {
            let message = format_args!("there is no table `{}` to patch", SpeltOut(name.id));
            let otherwise =
                "lay this file over the set or the layer that has it, or define it under `loot`";
            let known = || tables.keys().copied().collect();
            report_absent(check, Severity::Error, *name, message, known, otherwise);
            continue;
        };
        let count = edit_counts.entry(name.id).or_default();
        *count += edits.len();
        if *count > limit::PATCH_EDITS {
            let most = limit::PATCH_EDITS;
            check
                .error(
                    name.span,
                    format_args!("this passes the limit of {most} edits to one table"),
                )
                .help("replace the whole table under `loot`");
        } else if first(table, &is_list).is_none() {
            let message = format_args!(
                "table `{}` has no `OneOf`, `Distinct` or `All` to patch",
                name.id
            );
            check
                .error(name.span, message)
                .help("replace the whole table, by writing it again in this file; or patch one that it rolls");
        } else {
            for edit in edits {
                match *edit {
                    WrittenEdit::Add(raw) => _ = add(check, table, raw),
                    WrittenEdit::Remove(id) => remove(check, table, name.id, id),
                }
            }
        }
    }
}

/// Reports a `name` that is not among the `known`, with the nearest of those or `otherwise`.
fn report_absent(
    check: &mut Checker,
    severity: Severity,
    name: Name,
    message: impl std::fmt::Display,
    known: impl FnOnce() -> Vec<Id>,
    otherwise: &str,
) {
    check.record(severity, |check| {
        let help = match name.id.nearest(known()) {
            Some(near) => format!("did you mean `{}`?", SpeltOut(near)),
            None => otherwise.to_owned(),
        };
        check.at(name.span, message).with_help(help)
    });
}

/// `None` after an error.
fn add(check: &mut Checker, table: &mut WrittenNode, raw: Raw) -> Option<()> {
    let text = check.text(raw.0);
    if !text
        .trim_start_matches("Entry")
        .trim_start()
        .starts_with('(')
    {
        let shown = cut_short(text, 80);
        let node = check.deep_value(raw)?;
        match first_all(table) {
            Some(NodeKind::All(nodes)) => nodes.push(node),
            _ => check
                .error(raw.0, "each entry of this table's list needs a weight")
                .help(format_args!("write `(weight: 1, drop: {shown})`")),
        }
        return Some(());
    }
    let entry: WrittenEntry = check.deep_value(raw)?;
    if let Some(NodeKind::OneOf(entries) | NodeKind::Distinct(_, entries)) =
        first(table, &is_weighted)
    {
        entries.push(entry);
    } else if let Some(NodeKind::All(nodes)) = first(table, &is_all) {
        let help =
            "add the node alone, as in `Add(Item(\"opal\"))` or `Add(Chance(0.1, Item(\"opal\")))`";
        match entry.limit {
            Some(limit) => check.error(
                limit.0,
                "this table's list is an `All`, which has no limits",
            ),
            None => check.warn(
                entry.weight.0,
                "this table's list is an `All`, so this always drops, whatever its weight",
            ),
        }
        .help(help);
        nodes.push(match entry.when {
            Some(when) => WrittenNode {
                name: entry.drop.name,
                kind: NodeKind::If(when, Box::new(entry.drop), None),
            },
            None => entry.drop,
        });
    }
    Some(())
}

/// An id that is absent is only a warning, since two mods may well remove the same drop.
fn remove(check: &mut Checker, table: &mut WrittenNode, table_name: Id, name: Name) {
    let is_named = |node: &mut WrittenNode| sole_id(node) == Some(name.id);
    match first(table, &|node| is_list(node) && children(node).any(is_named)) {
        Some(NodeKind::All(nodes)) => nodes.retain_mut(|node| !is_named(node)),
        Some(NodeKind::OneOf(entries) | NodeKind::Distinct(_, entries)) => {
            entries.retain_mut(|entry| !is_named(&mut entry.drop));
        }
        _ => {
            let message = format_args!(
                "no list of table `{table_name}` has `{}` to remove",
                SpeltOut(name.id)
            );
            let known = || {
                let mut ids = Vec::new();
                for_each_node(table, &mut |node| {
                    if is_list(node) {
                        ids.extend(children(node).filter_map(sole_id));
                    }
                });
                ids
            };
            let otherwise = "delete this edit, or make it to the table that lists the drop itself";
            report_absent(check, Severity::Warning, name, message, known, otherwise);
        }
    }
}

/// Turns each list that has lost all of its entries into `Nothing`. This waits for the last layer,
/// which may still add to the list.
pub(super) fn drop_empty_lists(table: &mut WrittenNode) {
    for_each_node(table, &mut |node| {
        if is_list(node) && children(node).next().is_none() {
            node.kind = NodeKind::Nothing;
        }
    });
}

fn is_all(node: &mut WrittenNode) -> bool {
    matches!(node.kind, NodeKind::All(_))
}

fn is_weighted(node: &mut WrittenNode) -> bool {
    matches!(node.kind, NodeKind::OneOf(_) | NodeKind::Distinct(..))
}

fn is_list(node: &mut WrittenNode) -> bool {
    is_all(node) || is_weighted(node)
}

/// The first node that `is_wanted`, in written order.
fn first<'a>(
    node: &'a mut WrittenNode,
    is_wanted: &dyn Fn(&mut WrittenNode) -> bool,
) -> Option<&'a mut NodeKind> {
    if is_wanted(node) {
        return Some(&mut node.kind);
    }
    children(node).find_map(|child| first(child, is_wanted))
}

/// The first `All` that is no part of a weighted entry. A node that is added there would drop only
/// with that entry.
fn first_all(node: &mut WrittenNode) -> Option<&mut NodeKind> {
    if is_all(node) {
        Some(&mut node.kind)
    } else if is_weighted(node) {
        None
    } else {
        children(node).find_map(first_all)
    }
}

fn for_each_node(node: &mut WrittenNode, visit: &mut dyn FnMut(&mut WrittenNode)) {
    visit(node);
    children(node).for_each(|child| for_each_node(child, visit));
}

/// The id by which `Remove` knows a member of a list: that of its one drop or table, also under a
/// `Chance` or the like. A drop without an id goes by its kind.
fn sole_id(node: &mut WrittenNode) -> Option<Id> {
    use NodeKind as Node;
    let kind = match &node.kind {
        Node::Item(name, _)
        | Node::Building(name, _)
        | Node::Custom(name, _)
        | Node::Curio(name, _)
        | Node::Currency(name, _)
        | Node::Stat(name, _)
        | Node::StatPercent(name, _)
        | Node::Offer(name)
        | Node::Table(name)
        | Node::AtDepth(name) => return Some(name.id),
        Node::Nothing => "nothing",
        Node::Exp(_) => "exp",
        Node::Heal(_) => "heal",
        Node::HealPercent(_) => "heal_percent",
        Node::Gear { .. } => "gear",
        Node::Find { .. } => "find",
        Node::TokenOffer => "token_offer",
        Node::All(_) | Node::OneOf(_) | Node::Distinct(..) => return None,
        _ => {
            let mut inner = children(node).filter(|child| !matches!(child.kind, Node::Nothing));
            return inner
                .next()
                .filter(|_| inner.next().is_none())
                .and_then(sole_id);
        }
    };
    Some(Id::new(kind))
}

fn children(node: &mut WrittenNode) -> Box<dyn Iterator<Item = &mut WrittenNode> + '_> {
    use NodeKind as Node;
    match &mut node.kind {
        Node::All(nodes) => Box::new(nodes.iter_mut()),
        Node::OneOf(entries) | Node::Distinct(_, entries) => {
            Box::new(entries.iter_mut().map(|entry| &mut entry.drop))
        }
        Node::Chance(_, hit, miss) | Node::If(_, hit, miss) | Node::Pity { hit, miss, .. } => {
            Box::new(iter::once(&mut **hit).chain(miss.as_deref_mut()))
        }
        Node::Repeat(_, inner)
        | Node::Shuffle(inner)
        | Node::With(_, inner)
        | Node::Props(_, inner)
        | Node::Unique(inner)
        | Node::First(_, inner) => Box::new(iter::once(&mut **inner)),
        Node::Nothing
        | Node::Item(..)
        | Node::Building(..)
        | Node::Custom(..)
        | Node::Curio(..)
        | Node::Currency(..)
        | Node::Exp(_)
        | Node::Heal(_)
        | Node::HealPercent(_)
        | Node::Stat(..)
        | Node::StatPercent(..)
        | Node::Offer(_)
        | Node::TokenOffer
        | Node::Find { .. }
        | Node::Gear { .. }
        | Node::Table(_)
        | Node::AtDepth(_)
        | Node::AddCounter(..)
        | Node::SetCounter(..) => Box::new(iter::empty()),
    }
}
