//! The kinds of game that are played.

use std::sync::LazyLock;

use reward_plugin::prelude::*;

pub struct Setup {
    pub tables: Tables,
    /// The same with other weights, for a reload.
    pub edited: Tables,
    /// Whether items and the main currencies are in a component of the game's own.
    pub has_own_store: bool,
}

/// A root file that adds full bags, a trader and recipes to a preset, whose `MONEY` they use.
const TRADE: &str = r#"(
    version: 1,
    include: ["game.rewards.ron"],
    inventory: (slots: 14),
    items: {
        "ore": (price: 4, stack: 5, kept: true),
        "pearl": (price: 25, max: 2, stats: {"max_hp": 2}),
        "nail": (price: 1, stack: 50),
    },
    loot: {"quarry": All([Item("ore", (min: 1, max: 12)), Chance(0.4, Item("pearl", 2))])},
    shops: {"trader": (
        currency: "MONEY",
        stock: All([Item("ore", 3), Item("pearl"), Item("nail", 20)]),
        prices: {"pearl": [Currency("MONEY", 5), Item("ore", 2)]},
        sale: (percent: 60),
        buys: (percent: 70, buy_back: 3),
    )},
    services: {"workbench": (currency: "MONEY", options: {
        "nails": (costs: [Item("ore", 2), Currency("MONEY", 1)], gives: Item("nail", 60)),
    })},
)"#;

pub fn is_money(currency: Id) -> bool {
    currency == "gold" || currency == "abyss_coins"
}

fn tables(preset: Preset, trades: bool, is_edited: bool) -> Tables {
    let edit = |text: &str| match is_edited {
        true => text.replace("(weight: 1", "(weight: 7"),
        false => text.to_owned(),
    };
    let money = preset
        .tables()
        .catalog()
        .currencies
        .ids()
        .find(|it| is_money(*it));
    let root = trades.then(|| ("trade.ron", TRADE.replace("MONEY", money.unwrap().as_str())));
    let files = preset
        .files()
        .iter()
        .map(|(name, text)| (*name, edit(text)));
    Tables::from_files(&root.into_iter().chain(files).collect::<Vec<_>>()).unwrap()
}

impl Setup {
    pub fn of(seed: u64) -> &'static Self {
        static ALL: LazyLock<Vec<Setup>> = LazyLock::new(|| {
            let kinds = [(false, false), (true, false), (true, true)].into_iter();
            let setups = kinds.flat_map(|(trades, has_own_store)| {
                Preset::ALL.iter().map(move |preset| Setup {
                    tables: tables(*preset, trades, false),
                    edited: tables(*preset, trades, true),
                    has_own_store,
                })
            });
            setups.collect()
        });
        &ALL[seed as usize % ALL.len()]
    }
}
