//! What a roll gives.

use std::{fmt, iter::once_with};

use serde::{Deserialize, Serialize};

use super::{
    decimal::Decimal,
    id::Id,
    offer_vars::OfferVars,
    piece::Piece,
    props::Props,
    stream::mix,
    subject::{RewardKind, Subject},
};

/// One drop, with its amount.
///
/// Variants may gain fields, so match them with `..` and make them with the constructors.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "bevy", derive(bevy_reflect::Reflect))]
#[non_exhaustive]
#[serde(deny_unknown_fields)]
pub enum Reward {
    /// Goes to the inventory.
    #[non_exhaustive]
    Item {
        /// Which item.
        id: Id,
        /// How many.
        count: u64,
        /// What a `Props` node rolled for it.
        #[serde(default)]
        #[cfg_attr(feature = "bevy", reflect(default))]
        props: Props,
    },
    /// Something for the game to place. It changes none of the looter's holdings.
    #[non_exhaustive]
    Building {
        /// Which building.
        id: Id,
        /// How many.
        count: u64,
    },
    /// Something that only the game understands. Only a store of the game's own can hold it.
    #[non_exhaustive]
    Custom {
        /// The game's name for it.
        id: Id,
        /// How many.
        count: u64,
        /// What a `Props` node rolled for it.
        #[serde(default)]
        #[cfg_attr(feature = "bevy", reflect(default))]
        props: Props,
    },
    /// Goes to the wallet.
    #[non_exhaustive]
    Currency {
        /// Which currency.
        id: Id,
        /// How much.
        amount: u64,
    },
    /// Experience points.
    #[non_exhaustive]
    Exp {
        /// How many.
        amount: u64,
    },
    /// Health points.
    #[non_exhaustive]
    Heal {
        /// How many.
        amount: u64,
    },
    /// A share of maximum health. A looter with health is granted the [`Heal`](Self::Heal) that
    /// this comes to.
    #[non_exhaustive]
    HealPercent {
        /// 20 means 20%.
        percent: u64,
    },
    /// A flat modifier to a stat, for the rest of the run.
    #[non_exhaustive]
    Stat {
        /// Which stat.
        id: Id,
        /// How much; may be negative.
        amount: i64,
        /// How many of the digits of `amount` are decimals: with 1, an `amount` of 25 is 2.5.
        #[serde(default)]
        #[cfg_attr(feature = "bevy", reflect(default))]
        decimals: u8,
    },
    /// A percentage modifier to a stat, for the rest of the run.
    #[non_exhaustive]
    StatPercent {
        /// Which stat.
        id: Id,
        /// 20 means 20%; may be negative.
        percent: i64,
        /// How many of the digits of `percent` are decimals: with 1, a `percent` of 25 is 2.5%.
        #[serde(default)]
        #[cfg_attr(feature = "bevy", reflect(default))]
        decimals: u8,
    },
    /// A relic, boon or upgrade that lasts for the run. Gaining it again raises its rank.
    #[non_exhaustive]
    Curio {
        /// Which curio.
        id: Id,
        /// How many ranks.
        ranks: u64,
    },
    /// Opens a choice.
    #[non_exhaustive]
    Offer {
        /// The loot table that gives the choices, or `None` for the token pool.
        table: Option<Id>,
        #[doc(hidden)]
        #[serde(default)]
        #[cfg_attr(feature = "bevy", reflect(ignore, clone))]
        vars: OfferVars,
    },
    /// A piece of gear. It goes to the inventory, and is not equipped.
    #[non_exhaustive]
    Gear {
        /// The piece.
        piece: Piece,
    },
}

// Rolls move rewards by value, so a larger `Reward` would slow every roll.
const _: () = assert!(size_of::<Reward>() <= 32);

impl Reward {
    /// `count` of an item.
    pub fn item(id: impl Into<Id>, count: u64) -> Self {
        Self::Item {
            id: id.into(),
            count,
            props: Props::new(),
        }
    }

    /// `count` of a building.
    pub fn building(id: impl Into<Id>, count: u64) -> Self {
        Self::Building {
            id: id.into(),
            count,
        }
    }

    /// `count` of something that only the game understands.
    pub fn custom(id: impl Into<Id>, count: u64) -> Self {
        Self::Custom {
            id: id.into(),
            count,
            props: Props::new(),
        }
    }

    /// An amount of a currency.
    pub fn currency(id: impl Into<Id>, amount: u64) -> Self {
        Self::Currency {
            id: id.into(),
            amount,
        }
    }

    /// Experience points.
    pub fn exp(amount: u64) -> Self {
        Self::Exp { amount }
    }

    /// Health points.
    pub fn heal(amount: u64) -> Self {
        Self::Heal { amount }
    }

    /// A percentage of maximum health.
    pub fn heal_percent(percent: u64) -> Self {
        Self::HealPercent { percent }
    }

    /// A flat modifier to a stat.
    pub fn stat(id: impl Into<Id>, amount: i64) -> Self {
        Self::Stat {
            id: id.into(),
            amount,
            decimals: 0,
        }
    }

    /// A percentage modifier to a stat.
    pub fn stat_percent(id: impl Into<Id>, percent: i64) -> Self {
        Self::StatPercent {
            id: id.into(),
            percent,
            decimals: 0,
        }
    }

    /// The same change to a stat, with the last `decimals` digits of its amount after the point. Any
    /// other reward stays as it is.
    ///
    /// ```
    /// # use reward_core::Reward;
    /// let crit = Reward::stat("crit", 25).with_decimals(1);
    /// assert_eq!(crit.to_string(), "+2.5 crit");
    /// assert_eq!(crit.exact_amount().to_f64(), 2.5);
    /// ```
    #[must_use]
    pub fn with_decimals(mut self, decimals: u8) -> Self {
        if let Self::Stat { decimals: own, .. } | Self::StatPercent { decimals: own, .. } =
            &mut self
        {
            *own = decimals;
        }
        self
    }

    /// How many of the digits of [`amount`](Self::amount) are decimals. Only a stat can have any.
    pub(crate) fn decimals(&self) -> u8 {
        match *self {
            Self::Stat { decimals, .. } | Self::StatPercent { decimals, .. } => decimals,
            _ => 0,
        }
    }

    /// The [`amount`](Self::amount) with its point in place, for a stat that has `decimals`.
    pub fn exact_amount(&self) -> Decimal {
        Decimal::new(self.amount(), self.decimals())
    }

    /// One rank of a curio.
    pub fn curio(id: impl Into<Id>) -> Self {
        Self::Curio {
            id: id.into(),
            ranks: 1,
        }
    }

    /// An offer whose choices come from a loot table.
    pub fn offer(table: impl Into<Id>) -> Self {
        Self::Offer {
            table: Some(table.into()),
            vars: OfferVars::default(),
        }
    }

    /// An offer from the token pool.
    pub fn token_offer() -> Self {
        Self::Offer {
            table: None,
            vars: OfferVars::default(),
        }
    }

    /// A piece of gear.
    pub fn gear(piece: Piece) -> Self {
        Self::Gear { piece }
    }

    /// The piece, if this is gear.
    pub fn piece(&self) -> Option<&Piece> {
        match self {
            Self::Gear { piece } => Some(piece),
            _ => None,
        }
    }

    /// The properties of an item or a custom reward. Other rewards have none.
    #[inline]
    pub fn props(&self) -> &Props {
        static NONE: Props = Props::new();
        match self {
            Self::Item { props, .. } | Self::Custom { props, .. } => props,
            _ => &NONE,
        }
    }

    pub(crate) fn props_mut(&mut self) -> Option<&mut Props> {
        match self {
            Self::Item { props, .. } | Self::Custom { props, .. } => Some(props),
            _ => None,
        }
    }

    /// The same item or custom reward with these properties. Any other reward stays as it is.
    #[must_use]
    pub fn with_props(mut self, props: Props) -> Self {
        if let Some(own) = self.props_mut() {
            *own = props;
        }
        self
    }

    /// Which variant this is.
    #[inline]
    pub fn kind(&self) -> RewardKind {
        self.subject().kind
    }

    /// The id, for the kinds that have one.
    #[inline]
    pub fn id(&self) -> Option<Id> {
        self.subject().id
    }

    /// The kind and the id.
    #[inline]
    pub fn subject(&self) -> Subject {
        let (kind, id) = match *self {
            Self::Item { id, .. } => (RewardKind::Item, Some(id)),
            Self::Building { id, .. } => (RewardKind::Building, Some(id)),
            Self::Custom { id, .. } => (RewardKind::Custom, Some(id)),
            Self::Currency { id, .. } => (RewardKind::Currency, Some(id)),
            Self::Exp { .. } => (RewardKind::Exp, None),
            Self::Heal { .. } => (RewardKind::Heal, None),
            Self::HealPercent { .. } => (RewardKind::HealPercent, None),
            Self::Stat { id, .. } => (RewardKind::Stat, Some(id)),
            Self::StatPercent { id, .. } => (RewardKind::StatPercent, Some(id)),
            Self::Curio { id, .. } => (RewardKind::Curio, Some(id)),
            Self::Offer { table, .. } => (RewardKind::Offer, table),
            Self::Gear { ref piece } => (RewardKind::Gear, Some(piece.kind())),
        };
        Subject { kind, id }
    }

    /// The count, amount, percentage or ranks, saturating; 1 for an offer or a piece of gear. For a
    /// stat with `decimals` it is the digits without the point; see [`Self::exact_amount`].
    #[inline]
    pub fn amount(&self) -> i64 {
        match *self {
            Self::Item { count: n, .. }
            | Self::Building { count: n, .. }
            | Self::Custom { count: n, .. }
            | Self::Currency { amount: n, .. }
            | Self::Exp { amount: n }
            | Self::Heal { amount: n }
            | Self::HealPercent { percent: n }
            | Self::Curio { ranks: n, .. } => i64::try_from(n).unwrap_or(i64::MAX),
            Self::Stat { amount: n, .. } | Self::StatPercent { percent: n, .. } => n,
            Self::Offer { .. } | Self::Gear { .. } => 1,
        }
    }

    /// The same reward in another amount. Only stats can be negative; the others stop at 0.
    #[inline]
    #[must_use]
    pub fn with_amount(mut self, amount: i64) -> Self {
        match &mut self {
            Self::Item { count: n, .. }
            | Self::Building { count: n, .. }
            | Self::Custom { count: n, .. }
            | Self::Currency { amount: n, .. }
            | Self::Exp { amount: n }
            | Self::Heal { amount: n }
            | Self::HealPercent { percent: n }
            | Self::Curio { ranks: n, .. } => *n = amount.max(0).unsigned_abs(),
            Self::Stat { amount: n, .. } | Self::StatPercent { percent: n, .. } => *n = amount,
            Self::Offer { .. } | Self::Gear { .. } => {}
        }
        self
    }

    /// The size of [`amount`](Self::amount), which does not saturate.
    #[inline]
    pub(crate) fn quantity(&self) -> u64 {
        match *self {
            Self::Item { count: n, .. }
            | Self::Custom { count: n, .. }
            | Self::Currency { amount: n, .. }
            | Self::Exp { amount: n }
            | Self::Curio { ranks: n, .. } => n,
            _ => self.amount().unsigned_abs(),
        }
    }

    /// So much of this reward; `None` for none. A piece of gear or an offer stays whole.
    pub(crate) fn part(&self, quantity: u64) -> Option<Self> {
        (quantity > 0).then(|| match *self {
            Self::Item { id, .. } => Self::item(id, quantity).with_props(self.props().clone()),
            Self::Custom { id, .. } => Self::custom(id, quantity).with_props(self.props().clone()),
            Self::Currency { id, .. } => Self::currency(id, quantity),
            _ => {
                let size = i64::try_from(quantity).unwrap_or(i64::MAX);
                self.clone().with_amount(size * self.amount().signum())
            }
        })
    }

    /// Whether it has what version 1 of the save format has no field for.
    pub(crate) fn outgrows_version_1(&self) -> bool {
        self.decimals() > 0
            || !self.props().is_empty()
            || self.piece().is_some_and(Piece::outgrows_version_1)
    }

    /// A hash that is the same on every platform, for digests.
    #[inline]
    pub(crate) fn portable_hash(&self) -> u64 {
        let Subject { kind, id } = self.subject();
        let name = kind.portable_hash() ^ id.map_or(0, Id::portable_hash);
        let amount = self.amount().cast_unsigned();
        let hash = mix(name, self.piece().map_or(amount, |piece| piece.0.seed));
        self.props().mix_into(hash)
    }

    /// As `drops.push(self.clone())`. The commonest drops are made only once there is room, and so in
    /// place: copying one that was just stored field by field stalls for a fifth of a small roll.
    #[inline]
    pub(crate) fn push_copy_to(&self, drops: &mut Vec<Self>) {
        match *self {
            Self::Item {
                id,
                count,
                ref props,
            } if props.is_empty() => drops.extend(once_with(|| Self::item(id, count))),
            Self::Currency { id, amount } => drops.extend(once_with(|| Self::currency(id, amount))),
            _ => drops.push(self.clone()),
        }
    }
}

impl From<&Reward> for Subject {
    fn from(reward: &Reward) -> Self {
        reward.subject()
    }
}

impl fmt::Display for Reward {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Item { id, count, .. }
            | Self::Building { id, count }
            | Self::Custom { id, count, .. }
            | Self::Curio { id, ranks: count } => {
                match count {
                    1 => write!(f, "{id}")?,
                    _ => write!(f, "{count} x {id}")?,
                }
                match self.props() {
                    props if props.is_empty() => Ok(()),
                    props => write!(f, " ({props})"),
                }
            }
            Self::Currency { id, amount } => write!(f, "{amount} {id}"),
            Self::Exp { amount } => write!(f, "{amount} exp"),
            Self::Heal { amount } => write!(f, "heal {amount}"),
            Self::HealPercent { percent } => write!(f, "heal {percent}%"),
            Self::Stat { id, .. } => write!(f, "{:+} {id}", self.exact_amount()),
            Self::StatPercent { id, .. } => write!(f, "{:+}% {id}", self.exact_amount()),
            Self::Offer {
                table: Some(table), ..
            } => write!(f, "an offer from {table}"),
            Self::Offer { table: None, .. } => f.write_str("an offer of tokens"),
            Self::Gear { piece } => piece.fmt(f),
        }
    }
}
