//! Reads and checks the `shops` section.

use std::collections::{BTreeMap, BTreeSet};

use serde::Deserialize;

use super::{BuyRules, Price, PriceList, Sale, ShopInfo, price_key};
use crate::{
    holdings::catalog::{Catalog, Label},
    loot::{
        amount::{Amount, Probability},
        compile::Compiler,
        condition::{Condition, WrittenCondition},
        context::Context,
        leaves::Leaves,
        node::Loot,
        written::WrittenNode,
    },
    reading::{
        checker::{Checker, Noun},
        spanned::{Map, Name, Raw, Span},
    },
    words::{id::Id, subject::Subject},
};

/// How many wares are searched for a "did you mean" hint. Comparing every unmatched price with
/// every ware would be quadratic, and a real shop has few wares.
const MOST_COMPARED: usize = 64;

#[derive(Deserialize)]
#[serde(rename = "Shop", deny_unknown_fields)]
pub(crate) struct WrittenShop {
    name: Option<String>,
    about: Option<String>,
    pub(crate) stock: WrittenNode,
    currency: Option<Name>,
    #[serde(default)]
    prices: Map<Raw>,
    sale: Option<WrittenSale>,
    discount: Option<Name>,
    free_when: Option<WrittenCondition>,
    buys: Option<WrittenBuys>,
}

#[derive(Deserialize)]
#[serde(rename = "Buys", deny_unknown_fields)]
struct WrittenBuys {
    percent: Raw,
    buy_back: Option<Raw>,
    #[serde(default)]
    tags: Vec<Name>,
}

impl WrittenBuys {
    fn read(&self, check: &mut Checker) -> BuyRules {
        let tags = self.tags.iter().map(|tag| check.refer(Noun("tag"), *tag));
        BuyRules {
            tags: tags.collect(),
            percent: (check.within("`percent`", self.percent, 1..=100)).unsigned_abs(),
            buy_back: self
                .buy_back
                .map_or(0, |raw| check.count("`buy_back`", raw)),
            ware_sizes: BTreeMap::new(),
        }
    }
}

#[derive(Deserialize)]
#[serde(rename = "Sale", deny_unknown_fields)]
struct WrittenSale {
    percent: Raw,
    wares: Option<Raw>,
    chance: Option<Raw>,
}

impl WrittenShop {
    pub(crate) fn read(&self, compiler: &mut Compiler, Name { id, span }: Name) -> ShopInfo {
        let stock = compiler.inline(format_args!("shops.{id}.stock"), span, &self.stock);
        let check = &mut compiler.check;
        let prices = check.pairs(Noun("price of"), &self.prices).iter();
        // A shop that only barters needs no `gold`.
        let is_listed = |(_, raw): &(Name, Raw)| check.is_list(*raw);
        let barters = self.buys.is_none() && prices.len() > 0 && prices.clone().all(is_listed);
        let currency = check.currency(self.currency, (!barters).then_some(span));
        ShopInfo {
            label: Label::new(id, self.name.as_deref(), self.about.as_deref()),
            prices: prices
                .map(|(name, raw)| (name.id, Price::read(check, *raw, currency)))
                .collect(),
            currency,
            buys: self.buys.as_ref().map(|buys| buys.read(check)),
            sale: self.sale.as_ref().map(|sale| Sale {
                percent: check.within("a sale's percent", sale.percent, 0..=100),
                wares: sale
                    .wares
                    .map_or(Amount::Fixed(1), |raw| Amount::read(check, raw)),
                chance: sale.chance.map(|raw| Probability::read(check, raw)),
            }),
            discount: self.discount.map(|stat| check.mention(Noun::STAT, stat)),
            free_when: Condition::read_if(check, self.free_when.as_ref()),
            stock,
        }
    }

    /// Warns of a ware that would have no price, and of a price that is for no ware.
    pub(crate) fn check_prices(
        &self,
        shop: &ShopInfo,
        span: Span,
        wares: &Leaves,
        catalog: &Catalog,
        loot: &Loot,
        check: &mut Checker,
    ) {
        let scope = &Context::new();
        let prices = PriceList {
            catalog,
            loot,
            scope,
            piece: None,
        };
        if let Some(ware) = wares
            .keys()
            .find(|it| prices.full_price(shop, **it, 1).is_none())
        {
            check
                .warn(
                    span,
                    format_args!("this shop can stock {ware}, which has no price"),
                )
                .help("give it one in its catalogue or in `prices`, or stocking it is refused");
        }
        let keys: BTreeSet<_> = wares.keys().copied().map(price_key).collect();
        let is_good = |id: Id| {
            let is_piece = loot
                .gear
                .as_ref()
                .is_some_and(|it| it.name_of_kind(id).is_some());
            let subjects = [Subject::item(id), Subject::custom(id)];
            let exists = |it: &Subject| {
                catalog.label(*it).is_some() || loot.subjects().binary_search(it).is_ok()
            };
            is_piece || subjects.iter().any(exists)
        };
        for (name, _) in &self.prices.0 {
            // A shop that buys may list a price only to pay a share of it.
            if keys.contains(&name.id) || (shop.buys.is_some() && is_good(name.id)) {
                continue;
            }
            let warning = check.warn(
                name.span,
                format_args!("this shop never stocks `{}`", name.id),
            );
            if let Some(near) = name.id.nearest(keys.iter().copied().take(MOST_COMPARED)) {
                warning.help(format_args!("did you mean `{near}`?"));
            }
        }
    }
}
