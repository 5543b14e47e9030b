//! Makes rows of RON text.
//!
//! Each node is a row, and so is each member of a list or a map that is more than a few plain
//! values. All else is a field of the row that it stands in. So this knows no section, and of a node
//! only what its values without names are called.

use std::ops::Range;

use super::{Field, FieldKind, List, Member, Membership, Row, Target};
use crate::{
    edit::{
        file::DraftFile,
        ids::IdKind,
        outline::Occurrence,
        value::{Value, is_string, unquoted},
    },
    reading::{notation::ron_number, scan::Bracket},
    words::limit,
};

/// A bracket of more plain values than this gets a row for each.
const MOST_FIELDS_OF_A_BRACKET: usize = 8;

/// No tables that load have rows this deep. The rest of a deeper text is one field.
const DEEPEST_ROW: u32 = 2 * limit::TABLE_DEPTH;

const QUANTITIES: [&str; 10] = [
    "weight", "chance", "amount", "count", "price", "min", "max", "mean", "base", "limit",
];

/// The names of a node's values that are written without one.
fn names_in(node: &str) -> &'static [&'static str] {
    match node {
        "Exp" | "Heal" | "HealPercent" => &["amount"],
        "Distinct" | "Repeat" | "First" => &["count"],
        "Chance" => &["chance", "", "miss"],
        "If" => &["when", "", "otherwise"],
        "AddCounter" | "SetCounter" => &["counter", "amount"],
        _ if IdKind::of_node(node).is_some() => &["id", "amount"],
        _ => &[],
    }
}

pub(super) fn read<'a>(
    file: &DraftFile,
    source: usize,
    brackets: &mut Vec<Bracket>,
    occurrences: impl Iterator<Item = &'a Occurrence>,
) -> Vec<Row> {
    let mut reader = Reader {
        file,
        text: file.text(),
        source,
        brackets,
        rows: Vec::new(),
    };
    for it in occurrences {
        let key = if it.is_patch { "patch" } else { "" };
        let has_price = ["items", "curios", "customs"].contains(&it.part.section.as_str());
        let optional: &[_] = if has_price { &["price"] } else { &[] };
        reader.row(0, key, Value::at(file.text(), it.bytes.clone()), optional);
    }
    reader.rows
}

struct Reader<'a> {
    file: &'a DraftFile,
    text: &'a str,
    source: usize,
    brackets: &'a mut Vec<Bracket>,
    rows: Vec<Row>,
}

impl<'a> Reader<'a> {
    /// Adds a row and those under it, and returns its index. It offers the `optional` fields.
    fn row(&mut self, depth: u32, key: &str, value: Value<'a>, optional: &[&str]) -> usize {
        let index = self.rows.len();
        self.rows.push(Row {
            key: key.to_owned(),
            ..Row::new(self.file, self.source, depth, value.bytes.clone())
        });
        self.fill(index, value, optional);
        index
    }

    fn fill(&mut self, row: usize, value: Value<'a>, optional: &[&str]) {
        let is_node = is_node(&value);
        match value.bracket {
            None if is_node => value.name.clone_into(&mut self.rows[row].node),
            Some(bracket) if self.rows[row].depth < DEEPEST_ROW => match bracket.opener {
                '(' => self.fill_from_round(row, value.name, bracket, optional),
                _ => _ = self.members_as_rows(row, bracket),
            },
            _ => {
                let field = self.field("value", "", value.bytes, None);
                self.rows[row].fields.push(field);
            }
        }
    }

    fn fill_from_round(&mut self, row: usize, node: &str, bracket: Bracket, optional: &[&str]) {
        let text = self.text;
        let members = bracket.members.clone();
        let key_of = |at: usize| match members[at].key.clone() {
            Some(key) => &text[key],
            None => names_in(node).get(at).copied().unwrap_or_default(),
        };
        let has = |key: &str| (0..members.len()).any(|at| key_of(at) == key);
        let is_entry = has("drop") && self.rows[row].node.is_empty();
        let optional = match node {
            _ if is_entry => &["when", "limit"],
            "Item" | "Curio" | "Custom" | "Building" => &["amount"][..],
            _ => optional,
        };
        let bracket = self.keep(bracket);
        node.clone_into(&mut self.rows[row].node);
        for (position, member) in members.iter().enumerate() {
            let key = key_of(position);
            let value = Value::at(text, member.value.clone());
            let place = (optional.contains(&key)).then_some(Member { bracket, position });
            if let Some(fields) = self.as_fields(key, node, &value, place) {
                self.rows[row].fields.extend(fields);
            } else if is_entry && key == "drop" && !value.name.is_empty() {
                self.fill(row, value, &[]);
            } else if matches!(node, "All" | "OneOf" | "Distinct") && value.name.is_empty() {
                let list = value.bracket.map(|it| self.members_as_rows(row, it));
                self.rows[row].list = list.map(|bracket| List::Ron {
                    bracket,
                    is_weighted: node != "All",
                });
            } else {
                self.row(self.rows[row].depth + 1, key, value, &[]);
            }
        }
        for name in optional.iter().filter(|name| !has(name)) {
            self.rows[row].fields.push(Field {
                name: (*name).to_owned(),
                text: String::new(),
                number: None,
                kind: kind_of(name, node, ""),
                source: self.source,
                target: Target::Absent {
                    bracket,
                    is_named: !names_in(node).contains(name),
                },
            });
        }
    }

    /// Returns the bracket's index.
    fn members_as_rows(&mut self, row: usize, bracket: Bracket) -> usize {
        let members = bracket.members.clone();
        let bracket = self.keep(bracket);
        for (position, member) in members.into_iter().enumerate() {
            let key = unquoted(&self.text[member.key.unwrap_or_default()]);
            let value = Value::at(self.text, member.value);
            let added = self.row(self.rows[row].depth + 1, &key, value, &[]);
            self.rows[added].membership = Some(Membership::Ron(Member { bracket, position }));
        }
        bracket
    }

    fn keep(&mut self, bracket: Bracket) -> usize {
        self.brackets.push(bracket);
        self.brackets.len() - 1
    }

    /// The fields that a value comes to. `None` if it needs a row of its own.
    fn as_fields(
        &self,
        name: &str,
        node: &str,
        value: &Value,
        optional: Option<Member>,
    ) -> Option<Vec<Field>> {
        /// No bracket of a few plain values is longer, and this bounds the recursion.
        const LONGEST: usize = 200;
        let is_condition = kind_of(name, node, "") == FieldKind::Condition;
        if is_node(value) && !is_condition {
            return None;
        }
        let Some(bracket) = value.bracket.as_ref().filter(|_| !is_condition) else {
            return Some(vec![self.field(name, node, value.bytes.clone(), optional)]);
        };
        let is_list_of_drops = bracket.opener == '[' && name.is_empty();
        if value.bytes.len() > LONGEST || is_list_of_drops {
            return None;
        }
        let mut fields = Vec::new();
        for member in &bracket.members {
            let inner = Value::at(self.text, member.value.clone());
            // The members of a list or a map are alike, so each that has parts is a row.
            if bracket.opener != '(' && inner.bracket.is_some() {
                return None;
            }
            let key = unquoted(&self.text[member.key.clone().unwrap_or_default()]);
            let is_range = name == "amount" && bracket.opener == '(';
            let name = match name.is_empty() || key.is_empty() || is_range {
                true if key.is_empty() => name.to_owned(),
                true => key,
                false => format!("{name}.{key}"),
            };
            fields.extend(self.as_fields(&name, "", &inner, None)?);
        }
        (fields.len() <= MOST_FIELDS_OF_A_BRACKET).then_some(fields)
    }

    fn field(&self, name: &str, node: &str, bytes: Range<usize>, place: Option<Member>) -> Field {
        let written = &self.text[bytes.clone()];
        Field {
            name: name.to_owned(),
            text: unquoted(written),
            number: number(written),
            kind: kind_of(name, node, written),
            source: self.source,
            target: Target::Value(bytes, place),
        }
    }
}

fn number(written: &str) -> Option<f64> {
    let may_be_one = written.starts_with(|c: char| c.is_ascii_digit() || "+-.".contains(c));
    may_be_one.then(|| ron_number(written))?
}

fn is_node(value: &Value) -> bool {
    match value.bracket {
        Some(_) => !matches!(value.name, "" | "Ramp" | "Hard" | "Even" | "Pick"),
        None => matches!(value.name, "Nothing" | "TokenOffer"),
    }
}

fn kind_of(name: &str, node: &str, written: &str) -> FieldKind {
    let own_name = name.rsplit('.').next().unwrap_or(name);
    let id_kind = match own_name {
        "when" | "free_when" => return FieldKind::Condition,
        "id" => IdKind::of_node(node),
        "loot" | "table" => Some(IdKind::Table),
        "currency" => Some(IdKind::Currency),
        _ => None,
    };
    if QUANTITIES.contains(&own_name) || number(written).is_some() {
        FieldKind::Quantity
    } else if is_string(written) {
        id_kind.map_or(FieldKind::Text, FieldKind::Id)
    } else {
        FieldKind::Word
    }
}
