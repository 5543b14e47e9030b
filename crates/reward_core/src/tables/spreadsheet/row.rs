//! Reads one row of a spreadsheet as a drop.

use super::{
    Report,
    cells::{Filled, RowCells},
    grid::as_plain,
    header::Column,
    quantity::{Meaning, Notation, formula},
};
use crate::{
    reading::{
        notation::{LocalNumber, quoted},
        text::CellPlace,
    },
    words::{diagnostic::cut_short, id::nearest, lookalike::as_seen},
};

/// What the `kind` column may say.
pub(super) struct Kind {
    name: &'static str,
    /// The node that it stands for.
    pub(super) node: &'static str,
    pub(super) has_id: bool,
    /// What its `min` and `max` mean. `None` if the node has no amount, and so is repeated.
    pub(super) amount: Option<Meaning>,
}

const fn kind(
    name: &'static str,
    node: &'static str,
    has_id: bool,
    amount: Option<Meaning>,
) -> Kind {
    Kind {
        name,
        node,
        has_id,
        amount,
    }
}

/// The first is the default.
const KINDS: &[Kind] = &[
    kind("item", "Item", true, Some(Meaning::Amount)),
    kind("currency", "Currency", true, Some(Meaning::Amount)),
    kind("table", "Table", true, None),
    kind("custom", "Custom", true, Some(Meaning::Amount)),
    kind("curio", "Curio", true, Some(Meaning::Amount)),
    kind("building", "Building", true, Some(Meaning::Amount)),
    kind("stat", "Stat", true, Some(Meaning::Amount)),
    kind("stat_percent", "StatPercent", true, Some(Meaning::Percent)),
    kind("offer", "Offer", true, None),
    kind("exp", "Exp", false, Some(Meaning::Amount)),
    kind("heal", "Heal", false, Some(Meaning::Amount)),
    kind("heal_percent", "HealPercent", false, Some(Meaning::Percent)),
    kind("nothing", "Nothing", false, None),
];

/// A cell, written as RON.
pub(super) struct Value {
    pub(super) ron: String,
    pub(super) place: CellPlace,
}

/// A row, with each of its cells as RON.
pub(super) struct DropRow {
    pub(super) table: Value,
    pub(super) kind: &'static Kind,
    pub(super) id: Option<Value>,
    pub(super) weight: Option<Value>,
    pub(super) chance: Option<Value>,
    pub(super) min: Option<Value>,
    pub(super) max: Option<Value>,
    pub(super) when: Option<Value>,
}

impl DropRow {
    /// `None` if the row has no table. After any other mistake it has a harmless stand-in, so that
    /// its table still exists and its other cells are checked.
    pub(super) fn read(cells: RowCells, notation: &Notation, report: &mut Report) -> Option<Self> {
        let Some(table) = cells.get(Column::Table) else {
            let help = "name the table in every row, with no merged cells; or delete a row of totals or units";
            report.error(&cells.table_place, "this row has no table", help);
            return None;
        };
        let nothing = KINDS.last()?;
        let written_kind = cells.get(Column::Kind);
        let mut kind = written_kind
            .map_or(KINDS.first(), |cell| read_kind(cell, report))
            .unwrap_or(nothing);
        let id = cells.get(Column::Id).filter(|_| kind.has_id);
        // Words there may be a note, but a number was meant as the amount.
        if let Some(cell) = cells.get(Column::Id)
            && !kind.has_id
            && kind.amount.is_some()
            && LocalNumber::read(as_plain(&cell.text).trim_end_matches('%')).is_some()
        {
            let message = format_args!("`{}` has no id, so this number is not read", kind.name);
            report.warn(&cell.place, message, "put the amount under `min`");
        }
        if kind.has_id && id.is_none() {
            let help = "name the drop, or write the `kind` `nothing`; or delete a heading or a row of totals";
            report.error(&cells.id_place, "this row has no id", help);
            kind = nothing;
        }
        let chance = cells.get(Column::Chance);
        if let Some(chance) = chance.filter(|_| cells.get(Column::Weight).is_some()) {
            let help = "empty one of them: rows with a weight share one draw, and a row with a chance rolls by itself";
            report.error(
                &chance.place,
                "this row has both a weight and a chance",
                help,
            );
        }
        let when = cells.get(Column::When).and_then(|cell| {
            Some(Value {
                ron: formula(cell, report)?,
                place: cell.place.clone(),
            })
        });
        let mut quantity = |column, meaning| {
            let cell = cells.get(column)?;
            Some(Value {
                ron: notation.quantity(cell, meaning, report)?,
                place: cell.place.clone(),
            })
        };
        let amount = kind.amount.unwrap_or(Meaning::Amount);
        Some(Self {
            table: read_id(table),
            kind,
            id: id.map(read_id),
            weight: quantity(Column::Weight, Meaning::Decimal),
            chance: quantity(Column::Chance, Meaning::Decimal),
            min: quantity(Column::Min, amount),
            max: quantity(Column::Max, amount),
            when,
        })
    }
}

/// An id as it would be typed, however the spreadsheet stored its accents and spaces. Joiners stay,
/// since some scripts spell with them.
pub(super) fn seen_id(text: &str) -> String {
    let is_joiner = |c| matches!(c, '\u{200c}' | '\u{200d}');
    text.split_inclusive(is_joiner)
        .map(|part| as_seen(part).into_owned() + part.matches(is_joiner).next().unwrap_or_default())
        .collect()
}

fn read_id(cell: &Filled) -> Value {
    Value {
        ron: quoted(&seen_id(&cell.text)),
        place: cell.place.clone(),
    }
}

fn read_kind(cell: &Filled, report: &mut Report) -> Option<&'static Kind> {
    let word = as_plain(&cell.text).replace([' ', '_', '-'], "");
    let found = KINDS
        .iter()
        .find(|kind| kind.node.eq_ignore_ascii_case(&word));
    if found.is_none() {
        let names: Vec<_> = KINDS.iter().map(|kind| kind.name).collect();
        let help = match nearest(&word, names.iter().copied()) {
            Some(near) => format!("did you mean `{near}`?"),
            None => format!("expected one of: {}", names.join(", ")),
        };
        report.error(
            &cell.place,
            format_args!("unknown kind `{}`", cut_short(&cell.text, 40)),
            help,
        );
    }
    found
}
