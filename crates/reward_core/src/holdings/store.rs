//! A game's own wallet or inventory, as the rules see it.
//!
//! The rules work on a copy of it. Each change is made on a further copy and checked before it is
//! kept, so a store that contradicts itself can neither pay twice nor hand out what it never took.

use std::{
    any::Any,
    fmt,
    panic::{RefUnwindSafe, UnwindSafe},
    sync::Arc,
};

#[cfg(feature = "bevy")]
use bevy_ecs::prelude::*;

use super::catalog::Catalog;
use crate::words::{good::Good, props::Props, refusal::Refusal};

/// A game's own wallet or inventory, which then holds the goods that it [`owns`](Self::owns) in
/// place of the looter's `Wallet` or `Inventory`.
///
/// Changes are tried on clones, so a clone must share no contents with its original. After
/// [`add`](Self::add) or [`remove`](Self::remove), the [`count`](Self::count) of that good must
/// differ by just that amount. A change that breaks this is undone, and refused as
/// [`FaultyStore`](Refusal::FaultyStore).
///
/// ```
/// use reward_core::{
///     Good,
///     holdings::{Store, catalog::Catalog},
/// };
///
/// #[derive(Clone)]
/// struct Purse(u64);
///
/// impl Store for Purse {
///     fn owns(good: Good) -> bool {
///         good == Good::Currency("gold".into())
///     }
///
///     fn count(&self, _: Good) -> u64 {
///         self.0
///     }
///
///     fn fits(&self, _: Good, amount: u64, _: &Catalog) -> bool {
///         amount <= 999_u64.saturating_sub(self.0)
///     }
///
///     fn add(&mut self, _: Good, amount: u64, _: &Catalog) {
///         self.0 += amount;
///     }
///
///     fn remove(&mut self, _: Good, amount: u64) {
///         self.0 -= amount;
///     }
/// }
/// ```
pub trait Store: Clone + Send + Sync + 'static {
    /// Whether this kind of store holds a good. The other methods are only called for those that it
    /// does. No two stores of a game may own the same good.
    fn owns(good: Good) -> bool;

    /// How many it holds.
    fn count(&self, good: Good) -> u64;

    /// Whether `amount` more fit, beside all that it holds. The `catalog` has each good's
    /// [`data`](Catalog::data), such as a weight. By default everything fits.
    fn fits(&self, good: Good, amount: u64, catalog: &Catalog) -> bool {
        _ = (good, amount, catalog);
        true
    }

    /// Adds an amount that [`fits`](Self::fits).
    fn add(&mut self, good: Good, amount: u64, catalog: &Catalog);

    /// Takes out an amount that it holds.
    fn remove(&mut self, good: Good, amount: u64);

    /// As [`add`](Self::add), for a drop that has properties. By default they are not kept.
    fn add_with_props(&mut self, good: Good, amount: u64, props: &Props, catalog: &Catalog) {
        _ = props;
        self.add(good, amount, catalog);
    }

    /// As [`remove`](Self::remove), where the request names those with these properties. If it holds
    /// too few of them it takes none, and the request is refused. By default any will do.
    fn remove_with_props(&mut self, good: Good, amount: u64, props: &Props) {
        _ = props;
        self.remove(good, amount);
    }
}

/// A [`Store`] of any type.
trait AnyStore: Any + Send + Sync {
    fn owns(&self, good: Good) -> bool;
    fn count(&self, good: Good) -> u64;
    fn fits(&self, good: Good, amount: u64, catalog: &Catalog) -> bool;
    /// A copy that holds `wanted` of a good; `None` if its count does not come to that.
    fn holding(
        &self,
        good: Good,
        props: &Props,
        wanted: u64,
        catalog: &Catalog,
    ) -> Option<Arc<dyn AnyStore>>;
}

impl<S: Store> AnyStore for S {
    fn owns(&self, good: Good) -> bool {
        S::owns(good)
    }

    fn count(&self, good: Good) -> u64 {
        Store::count(self, good)
    }

    fn fits(&self, good: Good, amount: u64, catalog: &Catalog) -> bool {
        Store::fits(self, good, amount, catalog)
    }

    fn holding(
        &self,
        good: Good,
        props: &Props,
        wanted: u64,
        catalog: &Catalog,
    ) -> Option<Arc<dyn AnyStore>> {
        let change = |store: &mut S, to: u64| match Store::count(store, good) {
            from if from < to && props.is_empty() => store.add(good, to - from, catalog),
            from if from < to => store.add_with_props(good, to - from, props, catalog),
            from if from > to && props.is_empty() => store.remove(good, from - to),
            from if from > to => store.remove_with_props(good, from - to, props),
            _ => {}
        };
        let before = Store::count(self, good);
        let mut copy = self.clone();
        change(&mut copy, wanted);
        // The clone shares its contents, so the change has reached the game's store too.
        if Store::count(self, good) != before {
            change(&mut copy, before);
            return None;
        }
        (Store::count(&copy, good) == wanted).then(|| Arc::new(copy) as _)
    }
}

#[derive(Clone)]
struct StoreCopy {
    store: Arc<dyn AnyStore>,
    /// Whether the rules have changed it since it was copied from the game's.
    is_changed: bool,
}

/// The copies of one looter's own stores. For the plugin, which reads and writes the originals.
#[doc(hidden)]
#[derive(Clone, Default)]
#[cfg_attr(feature = "bevy", derive(Component), component(clone_behavior = Ignore))]
pub struct Stores(Vec<StoreCopy>);

// A store is never changed in place, so no panic can leave one half changed.
impl UnwindSafe for Stores {}
impl RefUnwindSafe for Stores {}

impl Stores {
    /// Those of a looter that has none.
    #[inline]
    pub fn none() -> &'static Self {
        static NONE: Stores = Stores(Vec::new());
        &NONE
    }

    /// Whether the looter has no store of its own.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The store of this type, if the rules have changed it since this was last asked.
    pub fn take_changed<S: Store>(&mut self) -> Option<S> {
        let copy = self.0.iter_mut().find(|it| it.downcast::<S>().is_some())?;
        let is_changed = std::mem::take(&mut copy.is_changed);
        copy.downcast().filter(|_| is_changed).cloned()
    }

    /// These, with a copy of `store` as the one of its type, or with `None` without any.
    pub(super) fn with<S: Store>(&self, store: Option<&S>) -> Self {
        let others = self.0.iter().filter(|it| it.downcast::<S>().is_none());
        let copy = store.map(|store| StoreCopy {
            store: Arc::new(store.clone()),
            is_changed: false,
        });
        Self(others.cloned().chain(copy).collect())
    }

    fn owner(&self, good: Good) -> Option<&dyn AnyStore> {
        let mut stores = self.0.iter().map(|it| &*it.store);
        stores.find(|store| store.owns(good))
    }

    /// Whether one of them owns a good.
    pub fn owns(&self, good: Good) -> bool {
        self.owner(good).is_some()
    }

    #[inline]
    pub(super) fn count(&self, good: Good) -> u64 {
        self.owner(good).map_or(0, |store| store.count(good))
    }

    /// How many of `wanted` fit in the store that owns a good.
    pub(super) fn room(&self, good: Good, wanted: u64, catalog: &Catalog) -> u64 {
        let Some(store) = self.owner(good) else {
            return 0;
        };
        let mut too_many = wanted.min(u64::MAX - store.count(good));
        if too_many == 0 || store.fits(good, too_many, catalog) {
            return too_many;
        }
        let mut fitting = 0;
        while too_many - fitting > 1 {
            let middle = fitting.midpoint(too_many);
            match store.fits(good, middle, catalog) {
                true => fitting = middle,
                false => too_many = middle,
            }
        }
        fitting
    }

    /// Adds an `amount` for which there is [`room`](Self::room).
    pub(super) fn add(
        &mut self,
        good: Good,
        props: &Props,
        amount: u64,
        catalog: &Catalog,
    ) -> Result<(), Refusal> {
        self.set(good, props, self.count(good).checked_add(amount), catalog)
    }

    pub(super) fn remove(
        &mut self,
        good: Good,
        props: &Props,
        amount: u64,
        catalog: &Catalog,
    ) -> Result<(), Refusal> {
        self.set(good, props, self.count(good).checked_sub(amount), catalog)
    }

    fn set(
        &mut self,
        good: Good,
        props: &Props,
        count: Option<u64>,
        catalog: &Catalog,
    ) -> Result<(), Refusal> {
        let faulty = || Refusal::FaultyStore(good.into());
        let copy = self.0.iter_mut().find(|it| it.store.owns(good));
        let (copy, count) = copy.zip(count).ok_or_else(faulty)?;
        copy.store = (copy.store.holding(good, props, count, catalog)).ok_or_else(faulty)?;
        copy.is_changed = true;
        Ok(())
    }
}

impl StoreCopy {
    fn downcast<S: Store>(&self) -> Option<&S> {
        (&*self.store as &dyn Any).downcast_ref()
    }
}

impl fmt::Debug for Stores {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Stores").finish_non_exhaustive()
    }
}
