//! Small random table sets with every way to pay, wear and choose.

use reward_core::Stream;

/// Writes a set with two shops `a` and `b`, two such services, and the table `t` for offers.
pub fn write(seed: u64) -> String {
    let mut writer = Writer(Stream::new(seed));
    let [amulet, vigour, frailty, ward] = [(); 4].map(|()| writer.effect());
    let [shop_a, shop_b] = ["gold", "gems"].map(|currency| writer.shop(currency));
    let [service_a, service_b] = ["gold", "gems"].map(|currency| writer.service(currency));
    format!(
        r#"(version: 1,
        currencies: {{"gold": (start: 150, max: 160), "gems": (start: 60, max: 64), "rerolls": (start: 99)}},
        stats: {{"max_hp": (base: 50), "luck": (max: 2), "pacts": (base: {pacts})}},
        items: {{"amulet": ({amulet}), "pie": ()}},
        curios: {{"vigour": ({vigour}), "frailty": ({frailty}), "ward": (max_rank: 3, {ward})}},
        contracts: (curios: ["vigour", "frailty"], slots: "pacts"),
        gear: (slots: {{"ring": ()}}, rarities: {{"fine": (affixes: 1, sell: {sell})}},
            affixes: {{"hale": (stat: "max_hp", flat: [20]), "vast": (stat: "max_hp", percent: [50])}}),
        offers: (reroll_shows_new: {shows_new}),
        shops: {{"a": {shop_a}, "b": {shop_b}}},
        services: {{"a": {service_a}, "b": {service_b}}},
        loot: {{"t": Distinct(3, {entries})}})"#,
        pacts = writer.0.between(1, 2),
        sell = writer.0.between(0, 4),
        shows_new = writer.0.chance(0.5),
        entries = writer.entries(5, 2),
    )
}

/// Each leaf, and its key among a shop's prices.
const LEAVES: [(&str, &str); 10] = [
    (r#"Currency("gold", 4)"#, "gold"),
    (r#"Currency("gems", 2)"#, "gems"),
    (r#"Item("pie")"#, "pie"),
    (r#"Item("amulet")"#, "amulet"),
    (r#"Curio("ward", 2)"#, "ward"),
    (r#"Curio("vigour")"#, "vigour"),
    (r#"Curio("frailty")"#, "frailty"),
    (r#"Stat("luck", 1)"#, "luck"),
    ("Heal(6)", "heal"),
    ("Gear()", "fine_ring"),
];

struct Writer(Stream);

impl Writer {
    fn leaf(&mut self) -> (&'static str, &'static str) {
        LEAVES[self.0.below(LEAVES.len() as u64) as usize]
    }

    /// A change to maximum health, up or down, flat or in percent.
    fn effect(&mut self) -> String {
        let field = if self.0.chance(0.5) {
            "stats"
        } else {
            "percent"
        };
        format!(r#"{field}: {{"max_hp": {}}}"#, self.0.between(-45, 60))
    }

    fn entries(&mut self, count: u32, depth: u32) -> String {
        let entry = |_| format!("(weight: 1, drop: {}),", self.node(depth));
        format!("[{}]", (0..count).map(entry).collect::<String>())
    }

    fn node(&mut self, depth: u32) -> String {
        match (depth.checked_sub(1), self.0.below(7)) {
            (Some(depth), 0 | 1) => format!("All([{}, {}])", self.node(depth), self.node(depth)),
            (Some(depth), 2) => format!("OneOf({})", self.entries(2, depth)),
            (Some(depth), 3) => format!("Chance(0.5, {})", self.node(depth)),
            (Some(depth), 4) => format!("Repeat(2, {})", self.node(depth)),
            _ => self.leaf().0.into(),
        }
    }

    fn shop(&mut self, currency: &str) -> String {
        let wares: std::collections::BTreeSet<_> = (0..4).map(|_| self.leaf()).collect();
        let stock: String = wares.iter().map(|(leaf, _)| format!("{leaf},")).collect();
        let price = |(_, key): &(_, &str)| format!(r#""{key}": {},"#, self.0.between(1, 7));
        let prices: String = wares.iter().map(price).collect();
        format!(
            r#"(currency: "{currency}", stock: All([{stock}]), prices: {{{prices}}}, sale: (percent: 30))"#
        )
    }

    fn service(&mut self, currency: &str) -> String {
        let price = self.0.between(1, 7);
        let gives = self.node(2);
        format!(r#"(currency: "{currency}", price: {price}, options: {{"o": (gives: {gives})}})"#)
    }
}
