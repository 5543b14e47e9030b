//! Times the requests that would never end without a limit, and prints `name seconds refusal`.
//!
//! Arguments, if any, choose the rows whose names contain them.

use std::time::Instant;

use bevy::prelude::*;
use reward_core::{Stream, loot::Roll};
use reward_plugin::{prelude::*, view::Context};

fn tables(sections: &str) -> Tables {
    Tables::from_ron(&format!("(version: 1, {sections})")).unwrap()
}

/// Grants the table `t` in a game that observes its grants, and returns the first refusal.
fn grant(sections: &str, prepare: fn(&mut App)) -> Option<Refusal> {
    #[derive(Resource, Default)]
    struct First(Option<Refusal>);

    let mut app = App::new();
    app.add_plugins(RewardPlugin::new(tables(sections)).with_seed(7))
        .init_resource::<First>()
        .add_observer(|_: On<Granted>| {})
        .add_observer(|refused: On<Refused>, mut first: ResMut<First>| {
            first.0.get_or_insert_with(|| refused.reason.clone());
        });
    prepare(&mut app);
    let hero = app.world_mut().spawn(Looter::default()).id();
    let request = RollTable::new("t").with_var("n", 1_000_000);
    app.world_mut().trigger(request.granted_to(hero));
    app.update();
    app.world_mut().resource_mut::<First>().0.take()
}

fn answer_grants(app: &mut App) {
    app.add_observer(|granted: On<Granted>, mut commands: Commands| {
        commands.trigger(RollTable::new("t").granted_to(granted.looter));
    });
}

fn pick_offers(app: &mut App) {
    app.add_observer(|opened: On<OfferOpened>, mut commands: Commands| {
        commands.trigger(PickChoice::new(opened.offer, 0));
    });
}

fn unique_draws(draws: u32, entries: u32, limit: &str) -> Tables {
    let entry = |at| format!(r#"(weight: 1, {limit} drop: Item("i{at}")),"#);
    let entries: String = (0..entries).map(entry).collect();
    tables(&format!(
        r#"loot: {{"t": Unique(Repeat({draws}, OneOf([{entries}])))}}"#
    ))
}

fn odds(tables: &Tables) -> Option<Refusal> {
    tables.loot().odds("t", &Context::new()).err()
}

fn main() {
    let rows: [(&str, fn() -> Option<Refusal>); _] = [
        ("levels", || {
            let levels = r#"levels: (then: 1, gives: Repeat(1000, Item("x")))"#;
            grant(&format!(r#"{levels}, loot: {{"t": Exp(100000)}}"#), |_| {})
        }),
        ("curio", || {
            let curios = r#"curios: {"urn": (gives: Repeat(1000, Item("x")))}"#;
            grant(
                &format!(r#"{curios}, loot: {{"t": Curio("urn", (per: {{"n": 1}}))}}"#),
                |_| {},
            )
        }),
        ("answers_10", || {
            grant(r#"loot: {"t": Repeat(10, Item("x"))}"#, answer_grants)
        }),
        ("answers_900000", || {
            grant(r#"loot: {"t": Repeat(900000, Item("x"))}"#, answer_grants)
        }),
        ("endless_offers", || {
            let levels = r#"levels: (then: 1, gives: Repeat(2, Offer("more")))"#;
            grant(
                &format!(r#"{levels}, loot: {{"t": Exp(1), "more": Exp(1)}}"#),
                pick_offers,
            )
        }),
        ("odds_400000", || odds(&unique_draws(400_000, 100, ""))),
        ("odds_90000", || odds(&unique_draws(90_000, 100, ""))),
        ("odds_limited", || {
            odds(&unique_draws(400_000, 5_000, "limit: 1,"))
        }),
        ("roll_limited", || {
            let tables = unique_draws(400_000, 5_000, "limit: 1,");
            let loot = tables.loot();
            (loot.roll("t", &Context::new(), &mut Stream::new(7), &mut Roll::new())).err()
        }),
    ];
    let filter = std::env::args().skip(1).find(|arg| !arg.starts_with('-'));
    for (name, row) in rows {
        if filter.as_ref().is_none_or(|it| name.contains(it)) {
            let start = Instant::now();
            let refusal = row().map_or("none".into(), |refusal| refusal.to_string());
            println!("{name} {:.2} {refusal}", start.elapsed().as_secs_f64());
        }
    }
}
