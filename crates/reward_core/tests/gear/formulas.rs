//! Formulas as the weights, chances and prices of the `gear` section.

use reward_core::{
    Refusal, Reward, Stream, Tables, Vars,
    loot::{Context, Roll},
    rules::{Site, gear::Piece},
    session::Request,
};

use crate::{assert_near, at_level, odds, pieces, play::Game, read};

/// At `zeal` z and item level L: a piece has an affix with the chance z / 4. That is `life` by the
/// weight z, in its second tier by the weight L against 3, or `fire` by the weight 2 from level 5.
const ZEALOUS: &str = r#"gear: (
    item_level: "ilvl",
    slots: {"ring": ()},
    rarities: {"magic": (affixes: 1, affix_chance: "zeal / 4")},
    affixes: {
        "life": (weight: "zeal", tiers: [(flat: 1, weight: 3), (flat: 2, weight: "ilvl")]),
        "fire": (weight: 2, tiers: [(flat: 1, weight: "ilvl - 4")]),
    },
)"#;

fn zealous(node: &str) -> Tables {
    read(&format!(r#"{ZEALOUS}, loot: {{"t": {node}}}"#))
}

fn affix_chances(tables: &Tables, vars: &Vars) -> [f64; 2] {
    let rows = odds(tables, vars).affixes;
    assert!(rows.iter().all(|it| it.exact));
    ["life", "fire"].map(|id| {
        rows.iter()
            .find(|it| it.id == id)
            .map_or(0.0, |it| it.chance)
    })
}

#[test]
fn the_weights_of_affixes_and_tiers_and_their_chance_follow_variables_in_odds_and_in_rolls() {
    let tables = zealous("Gear()");
    for (level, zeal, life, fire) in [
        (4, 2, 0.5, 0.0),
        (9, 2, 0.25, 0.25),
        (9, 6, 0.75, 0.25),
        (9, 0, 0.0, 0.0),
    ] {
        let vars = at_level(level).with("zeal", zeal);
        let rolled = pieces(&tables, &vars, 10_000);
        let share = |id: &str, least| {
            let has = |piece: &&Piece| piece.affix(id).is_some_and(|it| it.level >= least);
            rolled.iter().filter(has).count() as f64 / 10_000.0
        };
        for ((id, expected), got) in [("life", life), ("fire", fire)]
            .into_iter()
            .zip(affix_chances(&tables, &vars))
        {
            assert_near(got, expected, 1e-12);
            assert_near(share(id, 1), expected, 0.02);
        }
        let second_tier = life * level as f64 / (3 + level) as f64;
        let context = Context::new().with_vars(&vars);
        let tiers = tables.loot().tier_odds("t", "life", &context).unwrap();
        assert_near(tiers.get(1).map_or(0.0, |it| it.chance), second_tier, 1e-12);
        assert_near(share("life", 2), second_tier, 0.02);
    }
}

#[test]
fn the_odds_of_affixes_follow_a_variable_that_the_roll_itself_sets() {
    let vars = at_level(9);
    let thrown = affix_chances(&zealous(r#"With({"zeal": "2 * 1d2"}, Gear())"#), &vars);
    assert_near(thrown[0], (0.25 + 4.0 / 6.0) / 2.0, 1e-12);
    assert_near(thrown[1], (0.25 + 2.0 / 6.0) / 2.0, 1e-12);

    let counted = r#"Repeat(2, All([AddCounter("n", 2), With({"zeal": "counter:n"}, Gear())]))"#;
    let [life, _] = affix_chances(&zealous(counted), &vars);
    assert_near(life, 1.0 - 0.75 * (2.0 / 6.0), 1e-12);
}

#[test]
fn a_reforge_has_the_odds_that_the_piece_dropped_with() {
    let tables = zealous("Gear()");
    let piece = &pieces(&tables, &at_level(9).with("zeal", 6), 1)[0];
    let odds = tables.gear().unwrap().reforge_odds(piece);
    assert_near(odds[0].chance, 0.75, 1e-12);
    assert_near(odds[1].chance, 0.25, 1e-12);
}

#[test]
fn the_weights_of_a_raritys_levels_follow_variables() {
    let tables = read(
        r#"loot: {"t": Gear()}, gear: (
            slots: {"ring": ()}, affixes: {"life": (flat: [1, 2])},
            rarities: {"magic": (affixes: 1, levels: ["1 - zeal", "zeal"])},
        )"#,
    );
    for zeal in [0, 1] {
        let rolled = pieces(&tables, &Vars::new().with("zeal", zeal), 20);
        assert!(rolled.iter().all(|it| it.affixes()[0].flat == 1 + zeal));
    }
}

#[test]
fn a_weight_that_comes_to_no_number_refuses_the_roll_and_its_odds() {
    let tables = read(
        r#"loot: {"t": Gear()}, gear: (
            slots: {"ring": ()}, rarities: {"magic": (affixes: 1)},
            affixes: {"life": (flat: 1, weight: "1 / zeal"), "fire": (flat: 1)},
        )"#,
    );
    let (loot, context) = (tables.loot(), Context::new());
    let rolled = loot.roll("t", &context, &mut Stream::new(1), &mut Roll::new());
    for refusal in [rolled.unwrap_err(), loot.odds("t", &context).unwrap_err()] {
        assert!(matches!(refusal, Refusal::BadFormula { formula, .. } if formula == "1 / zeal"));
    }
}

#[test]
fn a_trace_shows_the_formulas_of_a_pieces_draws() {
    let vars = at_level(9).with("zeal", 4);
    let mut roll = Roll::traced();
    let context = Context::new().with_vars(&vars);
    (zealous("Gear()")
        .loot()
        .roll("t", &context, &mut Stream::new(1), &mut roll))
    .unwrap();
    let trace = roll.trace().unwrap().to_string();
    for line in [
        "zeal / 4 = 1 (zeal = 4)",
        "zeal = 4 (zeal = 4)",
        "ilvl - 4 = 5 (ilvl = 9)",
    ] {
        assert!(trace.contains(line), "{line}\n{trace}");
    }
}

#[test]
fn the_prices_of_a_piece_follow_the_item_level_that_it_dropped_at() {
    let mut game = Game::new(
        r#"gear: (
            item_level: "ilvl", slots: {"ring": ()}, affixes: {"life": (flat: 1)},
            bases: {"band": (slot: "ring", worth: 2)},
            rarities: {"magic": (affixes: 1, price: "10 * ilvl", reforge: "ilvl + 1", sell: "ilvl")},
        ),
        loot: {"t": With({"ilvl": 30}, Gear())},
        shops: {"smith": (stock: With({"ilvl": 5}, Gear()), buys: (percent: 50))}"#,
    );
    let smith = Site::new(1, "smith");
    game.grant(Reward::currency("gold", 1000));
    game.serve(Request::stock_shop(smith));
    game.serve(Request::buy(smith.key, 0));
    game.save_and_load();
    assert_eq!(game.hero.wallet.get("gold"), 1000 - 100);
    game.serve(Request::reforge_gear(game.newest().id()));
    assert_eq!(game.hero.wallet.get("gold"), 900 - 12);
    game.serve(Request::sell_gear(game.newest().id()));
    assert_eq!(game.hero.wallet.get("gold"), 888 + 10);
    game.roll("t");
    game.serve(Request::sell(smith, Reward::gear(game.newest())));
    assert_eq!(game.hero.wallet.get("gold"), 898 + 30);
}
