//! The fields that a server leaves out when it serialises something for a client.
//!
//! A piece of gear travels inside holdings, wares, offers, pickups and most outcomes, and its seed
//! tells every reforge to come. Marking the field covers each of those, and any that is added later.

use std::cell::Cell;

use serde::{Serialize, Serializer};

thread_local! {
    static CONCEALS: Cell<bool> = const { Cell::new(false) };
}

/// Runs `serialise` so that this thread writes each secret field as its default.
pub fn without_secrets<T>(serialise: impl FnOnce() -> T) -> T {
    /// Also ends it on a panic, or a later save on this thread would lose those fields.
    struct Restore(bool);

    impl Drop for Restore {
        fn drop(&mut self) {
            CONCEALS.set(self.0);
        }
    }

    let _restore = Restore(CONCEALS.replace(true));
    serialise()
}

/// For `#[serde(serialize_with)]` on a secret field.
pub(crate) fn serialize<T, S>(value: &T, to: S) -> Result<S::Ok, S::Error>
where
    T: Default + Serialize,
    S: Serializer,
{
    match CONCEALS.get() {
        true => T::default().serialize(to),
        false => value.serialize(to),
    }
}

/// As [`serialize`], where only the contents of an `Option` are left out.
pub(crate) fn serialize_contents<T, S>(value: &Option<T>, to: S) -> Result<S::Ok, S::Error>
where
    T: Default + Serialize,
    S: Serializer,
{
    match CONCEALS.get() {
        true => value.as_ref().map(|_| T::default()).serialize(to),
        false => value.serialize(to),
    }
}
