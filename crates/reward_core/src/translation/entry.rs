//! The definitions in the tables that have a name and a description.

use std::fmt;

use crate::{
    holdings::catalog::Label,
    tables::Tables,
    words::{
        id::Id,
        subject::{RewardKind, Subject},
    },
};

/// Takes a variant, its word in a key, and the path from a table set to its `Listing`.
macro_rules! entries {
    ($tables:ident; $($variant:ident $word:literal $listing:expr;)*) => {
        /// A definition in the tables that has a [`Label`].
        ///
        /// It displays as its kind and its id, such as `curio.viper_ring` or
        /// `service_option.smith.upgrade`. That spelling is stable.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum Entry {
            $(#[doc = concat!("Displays as `", $word, ".ID`.")] $variant(Id),)*
            /// A service, and one of its options. Displays as `service_option.SERVICE.OPTION`.
            ServiceOption(Id, Id),
        }

        impl Entry {
            /// Its own id.
            pub fn id(self) -> Id {
                match self {
                    $(Self::$variant(id))|* | Self::ServiceOption(_, id) => id,
                }
            }
        }

        impl fmt::Display for Entry {
            fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
                match self {
                    $(Self::$variant(id) => write!(f, "{}.{}", $word, id.as_str()),)*
                    Self::ServiceOption(service, option) => {
                        write!(f, "service_option.{}.{}", service.as_str(), option.as_str())
                    }
                }
            }
        }

        impl Tables {
            /// The name and description of any definition.
            pub fn label(&self, entry: Entry) -> Option<&Label> {
                let $tables = self;
                match entry {
                    $(Entry::$variant(id) => Some(&$listing?.get(id)?.label),)*
                    Entry::ServiceOption(service, option) => {
                        Some(&self.services().get(service)?.options.get(option)?.label)
                    }
                }
            }

            pub(super) fn entries(&self) -> Vec<Entry> {
                let $tables = self;
                let mut entries = Vec::new();
                $(entries.extend($listing.iter().flat_map(|it| it.ids()).map(Entry::$variant));)*
                for (service, info) in self.services().iter() {
                    let options = info.options.ids();
                    entries.extend(options.map(|option| Entry::ServiceOption(service, option)));
                }
                entries
            }
        }
    };
}

entries! {
    tables;
    Currency "currency" Some(&tables.catalog().currencies);
    Stat "stat" Some(&tables.catalog().stats);
    Item "item" Some(&tables.catalog().items);
    Curio "curio" Some(&tables.catalog().curios);
    Custom "custom" Some(&tables.catalog().customs);
    Variable "variable" Some(tables.variables());
    Flag "flag" Some(tables.flags());
    Building "building" Some(tables.buildings());
    Monster "monster" Some(tables.monsters());
    Achievement "achievement" Some(tables.achievements());
    Milestone "milestone" Some(tables.milestones());
    Quest "quest" Some(tables.quests());
    TokenKind "token_kind" tables.tokens().map(|it| &it.kinds);
    Region "region" tables.doors().map(|it| &it.regions);
    DoorStore "door_store" tables.doors().map(|it| &it.stores);
    DoorReward "door_reward" tables.doors().map(|it| &it.rewards);
    Patron "patron" tables.doors().map(|it| &it.patrons);
    Room "room" tables.doors().map(|it| &it.rooms);
    GearSlot "gear_slot" tables.gear().map(|it| &it.slots);
    Rarity "rarity" tables.gear().map(|it| &it.rarities);
    Affix "affix" tables.gear().map(|it| &it.affixes);
    Base "base" tables.gear().map(|it| &it.bases);
    Unique "unique" tables.gear().map(|it| &it.uniques);
    Shop "shop" Some(tables.shops());
    Service "service" Some(tables.services());
}

impl Entry {
    /// The definition that names a reward or a subject. The tables do not name experience, heals or
    /// offers, and gear has a [`PieceName`](super::PieceName).
    pub fn of(subject: impl Into<Subject>) -> Option<Self> {
        let Subject { kind, id } = subject.into();
        match kind {
            RewardKind::Building => id.map(Self::Building),
            RewardKind::Curio => id.map(Self::Curio),
            RewardKind::Currency => id.map(Self::Currency),
            RewardKind::Custom => id.map(Self::Custom),
            RewardKind::Item => id.map(Self::Item),
            RewardKind::Stat | RewardKind::StatPercent => id.map(Self::Stat),
            RewardKind::Exp
            | RewardKind::Gear
            | RewardKind::Heal
            | RewardKind::HealPercent
            | RewardKind::Offer => None,
        }
    }
}
