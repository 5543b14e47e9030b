//! Reads and checks the `shops` section.

use std::collections::BTreeSet;

use serde::Deserialize;

use super::{Sale, ShopInfo, price_key};
use crate::{
    holdings::catalog::{Catalog, Label},
    loot::{
        amount::{Amount, Probability},
        compile::Compiler,
        condition::{Condition, WrittenCondition},
        leaves::Leaves,
        written::WrittenNode,
    },
    reading::{
        checker::{Checker, Noun},
        spanned::{Map, Name, Raw, Span},
    },
};

/// How many wares are searched for a "did you mean" hint. Comparing every unmatched price with
/// every ware would be quadratic, and a real shop has few wares.
const MOST_COMPARED: usize = 64;

#[derive(Deserialize)]
#[serde(rename = "Shop", deny_unknown_fields)]
pub(crate) struct WrittenShop {
    name: Option<String>,
    about: Option<String>,
    stock: WrittenNode,
    currency: Option<Name>,
    #[serde(default)]
    prices: Map<Raw>,
    sale: Option<WrittenSale>,
    discount: Option<Name>,
    free_when: Option<WrittenCondition>,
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
        ShopInfo {
            label: Label::new(id, self.name.as_deref(), self.about.as_deref()),
            prices: prices
                .map(|(name, raw)| (name.id, check.count("a price", *raw)))
                .collect(),
            currency: check.currency(self.currency, Some(span)),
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
        check: &mut Checker,
    ) {
        if let Some(ware) = wares
            .keys()
            .find(|it| shop.full_price(catalog, **it, 1).is_none())
        {
            check
                .warn(
                    span,
                    format_args!("this shop can stock {ware}, which has no price"),
                )
                .help("give it one in its catalogue or in `prices`, or stocking it is refused");
        }
        let keys: BTreeSet<_> = wares.keys().copied().map(price_key).collect();
        for (name, _) in self
            .prices
            .0
            .iter()
            .filter(|(it, _)| !keys.contains(&it.id))
        {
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
