//! `check` sees a broken economy.

use crate::game::tables;

/// Checks that a set has one warning with these words while `N` in it stands for `broken`, and none
/// while it stands for `sound`.
#[track_caller]
fn assert_warned(sections: &str, [broken, sound]: [&str; 2], words: &str) {
    let warnings = |value| {
        let catalog = r#"currencies: {"gold": (max: 100), "gems": (), "keys": ()}"#;
        let tables = tables(&format!("{catalog}, {}", sections.replace('N', value)));
        (
            tables.warnings().iter().len(),
            tables.warnings().to_string(),
        )
    };
    let (count, text) = warnings(broken);
    assert!(count == 1 && text.contains(words), "{text}");
    assert_eq!(warnings(sound), (0, String::new()));
}

const GEAR: &str = r#"gear: (slots: {"ring": ()}, rarities: {"plain": (sell: 4)}, affixes: {})"#;

#[test]
fn gear_that_sells_for_more_than_it_can_cost_is_a_warning() {
    let shop = |terms| format!(r#"{GEAR}, shops: {{"shop": (stock: Gear(), {terms})}}"#);
    let words = "can cost 3 gold, and sells for 4 gold";
    assert_warned(&shop(r#"prices: {"plain_ring": N}"#), ["3", "4"], words);
    let sale = r#"prices: {"plain_ring": 6}, sale: (percent: N)"#;
    assert_warned(&shop(sale), ["50", "30"], words);
    let discount = shop(r#"prices: {"plain_ring": 6}, discount: "off""#);
    let discount = format!(r#"{discount}, stats: {{"off": (max: N)}}"#);
    assert_warned(&discount, ["50", "30"], words);
    let service = r#"services: {"s": (price: N, options: {"o": (gives: Gear())})}"#;
    assert_warned(&format!("{GEAR}, {service}"), ["3", "4"], words);
}

#[test]
fn a_currency_that_buys_more_of_itself_is_a_warning_also_by_way_of_others() {
    let gamble =
        r#"services: {"s": (price: 5, options: {"o": (gives: Chance(N, Currency("gold", 20)))})}"#;
    assert_warned(
        gamble,
        ["0.5", "0.25"],
        "can cost 5 gold, and sells for 10 gold",
    );
    let ring = r#"shops: {
        "a": (stock: Currency("gems", 2), prices: {"gems": 10}),
        "b": (currency: "gems", stock: Currency("keys", 1), prices: {"keys": 1})},
        services: {"c": (currency: "keys", price: 2, options: {"o": (gives: Currency("gold", N))})}"#;
    assert_warned(
        ring,
        ["15", "10"],
        "can cost 2 keys, and sells for 3 keys by way of gold",
    );
    let refund = r#"services: {"s": (price: 5, options: {
        "o": (gives: All([Currency("gold", N), Currency("gems", 1)]))})}"#;
    assert_warned(refund, ["5", "4"], "pays its price back");
    let free_heal = refund.replace(r#"Currency("gems", 1)"#, "Heal(6)");
    assert_warned(&free_heal, ["5", "4"], "pays its price back");
}

#[test]
fn a_price_that_no_wallet_can_hold_is_a_warning() {
    for sections in [
        r#"shops: {"s": (stock: Item("a"), prices: {"a": N})}"#,
        r#"items: {"a": (price: 1)}, shops: {"s": (stock: Item("a", N))}"#,
        r#"services: {"s": (options: {"o": (price: N, gives: Item("a"))})}"#,
        r#"gear: (slots: {"ring": ()}, rarities: {"plain": (sell: N)}, affixes: {})"#,
        r#"gear: (slots: {"ring": ()}, rarities: {"plain": (reforge: N)}, affixes: {})"#,
        r#"depth: (floors_per_tier: 1, ranks: {"r": ()}, skip_cost: Currency("gold", N),
            tiers: [(tier: 1, health: 1, attack: 1)])"#,
    ] {
        assert_warned(
            sections,
            ["101", "100"],
            "is 101 gold, and a wallet holds 100",
        );
    }
}

#[test]
fn two_pity_nodes_with_one_id_and_two_rules_are_a_warning() {
    let sections = r#"loot: {
        "a": Pity(id: "rare", rule: Hard(chance: 0.1, at: 10), hit: Item("a")),
        "b": Pity(id: "rare", rule: Hard(chance: 0.1, at: N), hit: Item("b"))}"#;
    assert_warned(
        sections,
        ["20", "10"],
        "pity `rare` has another rule elsewhere",
    );
}
