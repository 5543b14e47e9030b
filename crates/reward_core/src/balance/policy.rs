//! How a simulated looter picks and spends.

use std::{
    cmp::Reverse,
    collections::{BTreeMap, BTreeSet},
};

use serde::Deserialize;

use crate::{
    holdings::{catalog::Catalog, holder::Holdings},
    reading::{
        checker::{Checker, Noun},
        spanned::{Map, Name, Raw, Span},
    },
    rules::{
        building::SERVICE,
        door::Door,
        offer::{Choice, Offer},
        shop::Ware,
        transaction::Payment,
    },
    tables::Tables,
    words::{id::Id, reward::Reward, stream::Stream, subject::RewardKind},
};

#[derive(Default, Deserialize)]
#[serde(rename = "Policy", default, deny_unknown_fields)]
pub(super) struct WrittenPolicy {
    pick: Pick,
    buy: Buy,
    prefer: Vec<Name>,
    wares: Option<Raw>,
    paid_uses: Option<Raw>,
    keep: Option<Raw>,
    options: Map<Name>,
    avoid: Vec<Name>,
    sell: Map<Raw>,
}

/// Which choice to take from an offer that has nothing in `prefer`.
#[derive(Clone, Copy, Default, Deserialize)]
enum Pick {
    #[default]
    Rarest,
    First,
    Random,
    Skip,
}

/// Which wares to buy first, after those in `prefer`. `Nothing` buys preferred wares only.
#[derive(Clone, Copy, Default, PartialEq, Deserialize)]
enum Buy {
    #[default]
    Nothing,
    Cheapest,
    Dearest,
}

#[derive(Clone)]
pub(super) struct Policy {
    pick: Pick,
    buy: Buy,
    /// The ids of the token kinds, patrons and rewards to choose before any other, best first.
    prefer: Vec<Id>,
    /// The most wares bought in one shop.
    pub(super) wares: u64,
    /// The most paid uses of one building.
    pub(super) paid_uses: u64,
    /// The amount of each currency that is held back from spending.
    keep: u64,
    /// The option chosen at each service; its first, if absent.
    pub(super) options: BTreeMap<Id, Id>,
    /// Buildings that are not used when a table drops them.
    pub(super) avoid: Vec<Id>,
    /// The items and kinds of gear that are sold to each shop that buys, with how many are kept.
    sell: Vec<(Id, u64)>,
}

impl WrittenPolicy {
    pub(super) fn read(&self, check: &mut Checker, tables: &Tables) -> Policy {
        const REWARD: Noun = Noun("token kind or reward");
        const OPTION: Noun = Noun("option");
        let name = |id| Name {
            id,
            span: Span::default(),
        };
        let kinds = tables.tokens().into_iter().flat_map(|it| it.kinds.ids());
        let drops = tables.loot().subjects().iter().filter_map(|it| it.id);
        let doors = tables.doors().into_iter();
        let doors = doors.flat_map(|it| it.rewards.ids().chain(it.patrons.ids()));
        let known: BTreeSet<_> = kinds.chain(drops).chain(doors).collect();
        check.declare(REWARD, known.into_iter().map(name));

        let mut options = BTreeMap::new();
        for (service, option) in check.pairs(SERVICE, &self.options) {
            if let Some(info) = tables.services().get(check.refer(SERVICE, *service)) {
                check.declare(OPTION, info.options.ids().map(name));
                options.insert(service.id, check.refer(OPTION, *option));
            }
        }
        let sell = check.pairs(REWARD, &self.sell).iter();
        let sell =
            sell.map(|(id, kept)| (check.refer(REWARD, *id), check.count("what is kept", *kept)));
        let sell = sell.collect();
        let avoid = self.avoid.iter();
        Policy {
            sell,
            pick: self.pick,
            buy: self.buy,
            prefer: self
                .prefer
                .iter()
                .map(|it| check.refer(REWARD, *it))
                .collect(),
            wares: self
                .wares
                .map_or(u64::MAX, |raw| check.count("`wares`", raw)),
            paid_uses: self
                .paid_uses
                .map_or(0, |raw| check.count("`paid_uses`", raw)),
            keep: self.keep.map_or(0, |raw| check.count("`keep`", raw)),
            avoid: avoid.map(|it| check.refer(Noun::BUILDING, *it)).collect(),
            options,
        }
    }
}

impl Policy {
    /// The best position in `prefer` of any of `ids`, where 0 is best; `None` if none is listed.
    fn rank(&self, ids: impl Iterator<Item = Id>) -> Option<usize> {
        let rank = |id| self.prefer.iter().position(|liked| *liked == id);
        ids.filter_map(rank).min()
    }

    /// The choice that is most preferred, if any is.
    pub(super) fn preferred(&self, choices: &[Choice]) -> Option<usize> {
        let liked = choices.iter().enumerate().filter_map(|(at, it)| {
            let ids = it.rewards.iter().filter_map(Reward::id);
            let rank = self.rank(ids.chain(it.token.map(|token| token.kind)))?;
            Some((rank, Reverse(it.token.map(|token| token.rarity)), at))
        });
        liked.min().map(|(.., at)| at)
    }

    /// The choice to take; `None` skips the offer.
    pub(super) fn choose(&self, offer: &Offer, stream: &mut Stream) -> Option<usize> {
        self.preferred(offer.choices()).or_else(|| match self.pick {
            Pick::Rarest => Some(offer.rarest()),
            Pick::First => Some(0),
            Pick::Random => Some(stream.below(offer.choices().len() as u64) as usize),
            Pick::Skip => None,
        })
    }

    /// The door that shows what is most preferred, or else the leftmost.
    pub(super) fn door<'d>(&self, doors: &'d [Door]) -> Option<&'d Door> {
        doors.iter().min_by_key(|door| {
            let shown = door.patrons.iter().copied().chain(door.reward);
            self.rank(shown).unwrap_or(usize::MAX)
        })
    }

    /// Whether the looter has all of these costs, and still has what it keeps after paying them.
    pub(super) fn can_pay(&self, costs: &[Reward], looter: &Holdings, catalog: &Catalog) -> bool {
        let is_money = |cost: &&Reward| cost.kind() == RewardKind::Currency && cost.amount() > 0;
        let spent: BTreeSet<_> = costs
            .iter()
            .filter(is_money)
            .filter_map(Reward::id)
            .collect();
        let kept = spent.into_iter().map(|id| Reward::currency(id, self.keep));
        let needed = costs.iter().cloned().chain(kept).collect();
        Payment::check(catalog, looter, needed, []).is_ok()
    }

    /// What the looter has to sell. Worn gear stays.
    pub(super) fn goods_to_sell(&self, looter: &Holdings) -> Vec<Reward> {
        let gear = looter.inventory.gear();
        let mut goods = Vec::new();
        for &(id, kept) in &self.sell {
            let spare = looter.inventory.count(id).saturating_sub(kept);
            goods.extend(Reward::item(id, 1).part(spare));
            let pieces = (gear.pieces()).filter(|it| it.kind() == id && !gear.is_equipped(it.id()));
            let spare = pieces.skip(usize::try_from(kept).unwrap_or(usize::MAX));
            goods.extend(spare.cloned().map(Reward::gear));
        }
        goods
    }

    /// The ware to buy next among `wares`, which are those that the looter can pay for, with their
    /// prices.
    pub(super) fn ware<'w>(
        &self,
        wares: impl Iterator<Item = (&'w Ware, u64)>,
    ) -> Option<&'w Ware> {
        let wanted = wares.filter_map(|(ware, price)| {
            let rank = self.rank(ware.reward.id().into_iter());
            // The lowest key wins, and `!price` reverses the order of prices.
            let cost = if self.buy == Buy::Dearest {
                !price
            } else {
                price
            };
            let order = (rank.unwrap_or(usize::MAX), cost);
            (rank.is_some() || self.buy != Buy::Nothing).then_some((order, ware))
        });
        wanted.min_by_key(|(order, _)| *order).map(|(_, ware)| ware)
    }
}
