//! The Looters tab: the selected looter's wallet, level, stats, items, curios, pity and variables,
//! with forms to grant rewards and set variables. Where there are several, a page lists them all.

mod goods;
mod grant;
mod players;
mod variables;

use bevy_egui::egui::{ProgressBar, Ui};
use reward_core::{
    Id,
    holdings::{Counts, Holder, Lifespan, Modifier, Stat, StatKind, catalog::Label},
    loot::PityScope,
};

use self::{goods::Goods, grant::GrantForm, players::PlayerRows, variables::VariableForm};
use crate::{
    memo::Memo,
    tab::InspectorTab,
    view::{Revision, View},
    widgets::{
        self,
        sheet::{Cell, Column, Sheet},
        theme,
    },
};

#[derive(Default)]
pub(super) struct LootersTab {
    page: Page,
    rows: Memo<Revision, LooterRows>,
    players: Memo<Revision, PlayerRows>,
    grant_form: GrantForm,
    variable_form: VariableForm,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Page {
    #[default]
    Stats,
    Inventory,
    Curios,
    Pity,
    Variables,
    Players,
}

/// The looter's holdings as text, rebuilt at each new revision.
struct LooterRows {
    wallet: Vec<(&'static str, String)>,
    stats: Vec<[Cell; 3]>,
    inventory: Vec<[Cell; 3]>,
    curios: Vec<[Cell; 3]>,
    pity: Vec<[Cell; 4]>,
}

impl InspectorTab for LootersTab {
    fn title(&self) -> &str {
        "Looters"
    }

    fn ui(&mut self, ui: &mut Ui, view: &View) {
        let players = self.players.get(view.revision(), || PlayerRows::of(view));
        let Some((looter, holder)) = view.looter().zip(view.holder()) else {
            widgets::notice(ui, widgets::NO_LOOTER);
            if players.len() > 0 {
                players.ui(ui);
            }
            return;
        };
        let rows = self
            .rows
            .get(view.revision(), || LooterRows::of(view, holder));
        widgets::figure_cards(ui, &rows.wallet);
        draw_experience(ui, holder);
        self.grant_form.ui(ui, view, looter);
        ui.add_space(4.0);
        ui.horizontal_wrapped(|ui| {
            for (page, name) in [
                (Page::Stats, "Stats".into()),
                (
                    Page::Inventory,
                    format!("Inventory ({})", rows.inventory.len()),
                ),
                (Page::Curios, format!("Curios ({})", rows.curios.len())),
                (Page::Pity, format!("Pity ({})", rows.pity.len())),
                (Page::Variables, "Variables".into()),
            ] {
                ui.selectable_value(&mut self.page, page, name);
            }
            if players.len() > 1 || view.peek().run.has_player(holder.id()) {
                let name = format!("Players ({})", players.len());
                ui.selectable_value(&mut self.page, Page::Players, name);
            }
        });
        let name = |title| Column::text(title, 1.0);
        let count = |title| Column::number(title, 60.0);
        let about = |title| Column::text(title, 2.2);
        match self.page {
            Page::Stats => draw_page(
                ui,
                [name("Stat"), count("Value"), about("From")],
                &rows.stats,
                "It has no stats.",
            ),
            Page::Inventory => draw_page(
                ui,
                [name("Item"), count("Count"), about("About")],
                &rows.inventory,
                "It holds no items.",
            ),
            Page::Curios => draw_page(
                ui,
                [name("Curio"), count("Rank"), about("About")],
                &rows.curios,
                "It holds no curios.",
            ),
            Page::Pity => {
                let columns = [
                    name("Counter"),
                    about("Rule"),
                    count("Misses"),
                    Column::number("Next try", 76.0),
                ];
                draw_page(ui, columns, &rows.pity, "The tables have no pity counters.");
            }
            Page::Variables => self.variable_form.ui(ui, view, looter, holder),
            Page::Players => players.ui(ui),
        }
    }
}

fn draw_page<const N: usize>(
    ui: &mut Ui,
    columns: [Column; N],
    rows: &[[Cell; N]],
    empty_notice: &str,
) {
    if rows.is_empty() {
        return widgets::notice(ui, empty_notice);
    }
    Sheet::new("holdings", columns)
        .max_height(ui.available_height())
        .show_all(ui, rows);
}

fn draw_experience(ui: &mut Ui, holder: &dyn Holder) {
    let experience = holder.experience();
    let level = experience.level();
    let progress = experience.progress();
    let (share, mut text) = match experience.next_cost() {
        Some(cost) => (
            progress as f32 / cost.max(1) as f32,
            format!("Level {level}: {progress} of {cost} exp"),
        ),
        None => (0.0, format!("Level {level}, the highest")),
    };
    let mut fill = theme::SELECTED;
    if experience.is_level_up_pending() {
        text += ", and a level-up waits for the fight to end";
        fill = theme::GOLD.gamma_multiply(0.4);
    }
    ui.add(
        ProgressBar::new(share)
            .text(text)
            .fill(fill)
            .corner_radius(4),
    );
}

impl LooterRows {
    fn of(view: &View, holder: &dyn Holder) -> Self {
        let catalog = view.tables().catalog();
        let goods = Goods::of(view.tables(), holder);
        let gear = holder.inventory().gear();
        let pieces = gear.pieces().map(|piece| {
            let worn = if gear.is_equipped(piece.id()) {
                "worn"
            } else {
                "1"
            };
            [
                Cell::new(piece.name()).color(theme::RARE),
                Cell::new(worn),
                Cell::weak(widgets::comma_list(
                    piece.implicits().iter().chain(piece.affixes()),
                )),
            ]
        });
        let curios = (holder.curios().iter())
            .map(|(id, rank)| holding_row(id, rank, catalog.curios.get(id).map(|it| &it.label)));
        Self {
            wallet: goods.figures(),
            stats: holder
                .stats()
                .iter()
                .flat_map(|(id, it)| stat_rows(id, it))
                .collect(),
            inventory: goods.item_rows().chain(pieces).collect(),
            curios: curios.collect(),
            pity: pity_rows(view, holder),
        }
    }
}

/// The row of an item with its count, or of a curio with its rank.
fn holding_row(id: Id, count: impl ToString, label: Option<&Label>) -> [Cell; 3] {
    let about = label.map(|it| {
        if it.about.is_empty() {
            &it.name
        } else {
            &it.about
        }
    });
    [
        Cell::new(id),
        Cell::new(count),
        Cell::weak(about.map_or("", String::as_str)),
    ]
}

/// A stat's row, and under it one for each source that changes it.
fn stat_rows(id: Id, stat: &Stat) -> impl Iterator<Item = [Cell; 3]> {
    let unit = if stat.kind() == StatKind::Ratio {
        "%"
    } else {
        ""
    };
    let total = [
        Cell::new(id),
        Cell::new(format!("{}{unit}", stat.exact_value())).color(theme::BRIGHT),
        Cell::weak(format!("base {}{unit}", stat.exact_base())),
    ];
    std::iter::once(total).chain(stat.modifiers().iter().flat_map(modifier_rows))
}

/// A row for the modifier's flat part and a row for its percentage, leaving out a part that is 0.
fn modifier_rows(modifier: &Modifier) -> impl Iterator<Item = [Cell; 3]> {
    let life = if modifier.life == Lifespan::NextFight {
        ", for the next fight"
    } else {
        ""
    };
    let parts = [(modifier.exact_flat(), ""), (modifier.exact_percent(), "%")];
    parts
        .into_iter()
        .filter(|(amount, _)| *amount != 0.into())
        .map(move |(amount, unit)| {
            [
                Cell::new("").indent(1),
                Cell::new(format!("{amount:+}{unit}")).color(if amount > 0.into() {
                    theme::GOOD
                } else {
                    theme::BAD
                }),
                Cell::new(format!("{}{life}", modifier.source)),
            ]
        })
}

fn pity_rows(view: &View, holder: &dyn Holder) -> Vec<[Cell; 4]> {
    let account = view.peek().profile.account(holder.id());
    let counters = view.tables().loot().pity().iter().map(|(id, pity)| {
        let counts: Option<&Counts> = match pity.scope {
            PityScope::Profile => account.map(reward_core::holdings::Account::pity),
            _ => Some(holder.history().pity()),
        };
        let misses = counts.map_or(0, |counts| counts.get(id));
        [
            Cell::new(id),
            Cell::weak(pity.rule),
            Cell::new(misses),
            Cell::chance(pity.rule.chance_after(misses)),
        ]
    });
    counters.collect()
}
