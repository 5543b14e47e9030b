//! The lower part of the Gear tab: the odds of each affix and tier, for one kind of piece at one
//! item level.

use bevy_egui::egui::{ComboBox, DragValue, Ui};
use reward_core::{
    Id,
    loot::{Context, Inputs},
    rules::gear::{AffixInfo, AffixKind, AffixOdds, GearRules, Piece},
};

use crate::{
    memo::{Memo, TablesVersion},
    view::View,
    widgets::{
        self,
        sheet::{Cell, Column, Sheet},
        theme,
    },
};

#[derive(Default)]
pub(super) struct AffixOddsView {
    slot: Option<Id>,
    rarity: Option<Id>,
    kind: Option<Id>,
    /// `None` follows the game's variable.
    item_level: Option<u32>,
    /// Keyed by the tables, the slot and the rarity.
    kinds: Memo<(TablesVersion, Id, Id), Vec<Id>>,
    /// Keyed by the tables, the kind, the item level and the values that the section's formulas read.
    rows: Memo<(TablesVersion, Id, u32, Vec<i64>), Vec<Row>>,
}

/// An affix, or one of its tiers.
struct Row {
    name: String,
    is_tier: bool,
    values: String,
    chance: f64,
    reforge_cost: Option<f64>,
}

impl AffixOddsView {
    /// Turns to the odds of a reforge of this piece.
    pub(super) fn choose_as(&mut self, piece: &Piece) {
        self.slot = Some(piece.slot());
        self.rarity = Some(piece.rarity());
        self.kind = Some(piece.kind());
        self.item_level = piece.item_level();
    }

    pub(super) fn ui(&mut self, ui: &mut Ui, view: &View, rules: &GearRules) {
        widgets::heading(ui, "Affix odds, for a drop and a reforge alike");
        let Some(slot) = draw_id_picker(ui, &mut self.slot, rules.slots.ids()) else {
            return;
        };
        let has_piece = |rarity: &Id| rules.kinds(slot, *rarity).next().is_some();
        let rarities = rules.rarities.ids().filter(has_piece);
        let Some(rarity) = draw_id_picker(ui, &mut self.rarity, rarities) else {
            return widgets::notice(ui, "No piece has this slot.");
        };
        let version = TablesVersion::of(view.tables());
        let kinds = (self.kinds).get((version.clone(), slot, rarity), || {
            rules.kinds(slot, rarity).collect()
        });
        let chosen = self.kind.filter(|kind| kinds.contains(kind));
        let Some(mut kind) = chosen.or(kinds.first().copied()) else {
            return;
        };
        let of_game = |variable| view.context().get(variable).clamp(1, u32::MAX.into()) as u32;
        let mut item_level =
            (self.item_level.or(rules.item_level_variable().map(of_game))).unwrap_or(1);
        ui.horizontal_wrapped(|ui| {
            if !(rules.bases.is_empty() && rules.uniques.is_empty()) {
                draw_kind_picker(ui, rules, kinds, &mut kind);
            }
            if rules.item_level_variable().is_some() {
                ui.label("at item level");
                let field = ui.add(DragValue::new(&mut item_level).range(1..=u32::MAX));
                if widgets::with_accessible_name(field, "Item level").changed() {
                    self.item_level = Some(item_level);
                }
            }
        });
        self.kind = Some(kind);
        let context = view.context();
        let Inputs {
            variables, flags, ..
        } = rules.inputs();
        let values = (variables.iter().map(|it| context.get(*it)))
            .chain(flags.iter().map(|it| context.is_on(*it).into()));
        let rows = (self.rows).get((version, kind, item_level, values.collect()), || {
            rows(rules, kind, item_level, &context)
        });
        if rows.is_empty() {
            return widgets::notice(ui, "Such a piece has no affixes.");
        }
        let columns = [
            Column::text("Affix", 1.0),
            Column::text("Values", 1.2),
            Column::number("Chance", 90.0),
            Column::number("Reforging for it", 120.0),
        ];
        Sheet::new("affixes", columns).show(ui, rows.len(), |at| {
            let row = &rows[at];
            let cost = row.reforge_cost.map(|cost| format!("{cost:.0}"));
            [
                Cell::new(&row.name).indent(row.is_tier.into()),
                Cell::weak(&row.values),
                Cell::chance(row.chance),
                Cell::new(cost.unwrap_or("-".into())).color(theme::GOLD),
            ]
        });
    }
}

/// A row for each affix, likeliest first. Where several of its tiers can be drawn, theirs follow it.
fn rows(rules: &GearRules, kind: Id, item_level: u32, context: &Context) -> Vec<Row> {
    let mut all = rules.affix_odds_at(kind, item_level, context);
    all.sort_by(|a, b| b.chance.total_cmp(&a.chance));
    let mut rows = Vec::new();
    for AffixOdds {
        id,
        chance,
        reforge_cost,
        ..
    } in all
    {
        let Some(info) = rules.affixes.get(id) else {
            continue;
        };
        let shares = rules.tier_shares(kind, item_level, id, context);
        let tiers = (1..).zip(info.tiers.iter().zip(shares));
        let open: Vec<_> = tiers.filter(|(_, (_, share))| *share > 0.0).collect();
        rows.push(Row {
            name: affix_name(id, info),
            is_tier: false,
            values: widgets::comma_list(open.iter().map(|(_, (tier, _))| tier)),
            chance,
            reforge_cost,
        });
        for &(number, (tier, share)) in open.iter().filter(|_| open.len() > 1) {
            let own_title = (tier.title.as_ref())
                .filter(|_| info.tiers.iter().any(|it| it.title != tier.title));
            rows.push(Row {
                name: own_title
                    .cloned()
                    .unwrap_or_else(|| format!("tier {number}")),
                is_tier: true,
                values: tier.to_string(),
                chance: chance * share,
                reforge_cost: reforge_cost.map(|cost| cost / share),
            });
        }
    }
    rows
}

fn affix_name(id: Id, info: &AffixInfo) -> String {
    match info.kind {
        Some(AffixKind::Prefix) => format!("{id} (prefix)"),
        Some(AffixKind::Suffix) => format!("{id} (suffix)"),
        _ => id.to_string(),
    }
}

fn draw_kind_picker(ui: &mut Ui, rules: &GearRules, kinds: &[Id], chosen: &mut Id) {
    let name = |kind: Id| rules.name_of_kind(kind).unwrap_or_default();
    let picker = ComboBox::from_id_salt("kind of piece").selected_text(name(*chosen));
    let picker = picker.show_ui(ui, |ui| {
        for kind in kinds {
            ui.selectable_value(chosen, *kind, name(*kind));
        }
    });
    widgets::with_accessible_name(picker.response, "Kind of piece");
}

/// Draws a button for each id, and returns the highlighted one: `chosen` if that is among `ids`, or
/// else the last id.
fn draw_id_picker(
    ui: &mut Ui,
    chosen: &mut Option<Id>,
    ids: impl Iterator<Item = Id> + Clone,
) -> Option<Id> {
    let shown = ids
        .clone()
        .find(|id| Some(*id) == *chosen)
        .or(ids.clone().last());
    ui.horizontal_wrapped(|ui| {
        for id in ids {
            if widgets::tab_button(ui, &id.to_string(), Some(id) == shown).clicked() {
                *chosen = Some(id);
            }
        }
    });
    shown
}
