//! Where a piece of work came from: which request, for whom, and about what.

use std::{
    any::type_name,
    fmt,
    hash::{Hash, Hasher},
};

use bevy::prelude::*;
use reward_core::Id;

/// Which event a request was. It displays as the event's name.
#[derive(Clone, Copy)]
pub struct RequestKind {
    /// Gives the name with its modules, so that a game's own `Buy` is not taken for the plugin's.
    /// The function is half the size of the text, and each waiting kill holds one.
    type_name: fn() -> &'static str,
}

impl RequestKind {
    #[inline]
    pub(crate) fn of<R>() -> Self {
        Self {
            type_name: type_name::<R>,
        }
    }

    /// Whether it was an `R`, as in `refused.request.is::<Buy>()`.
    pub fn is<R: Event>(self) -> bool {
        self == Self::of::<R>()
    }

    fn name(self) -> &'static str {
        let path = (self.type_name)();
        path.rsplit_once("::").map_or(path, |(_, name)| name)
    }
}

impl PartialEq for RequestKind {
    fn eq(&self, other: &Self) -> bool {
        (self.type_name)() == (other.type_name)()
    }
}

impl Eq for RequestKind {}

impl Hash for RequestKind {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.type_name)().hash(state);
    }
}

impl fmt::Display for RequestKind {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(self.name())
    }
}

impl fmt::Debug for RequestKind {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_tuple("RequestKind").field(&self.name()).finish()
    }
}

/// What the plugin remembers of a request while the core serves it. The core knows no entities, so
/// the outcome events take theirs from here.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Origin {
    pub(crate) request: RequestKind,
    /// The looter's entity, if the request named one.
    pub(crate) looter: Option<Entity>,
    /// That looter's id when the request was made, which is how saves and the ledger name it.
    pub(crate) looter_id: Option<Id>,
    /// The monster, chest, ware or other entity that the request was about.
    pub(crate) target: Option<Entity>,
    /// How many requests led to this one through observers.
    pub(crate) depth: u32,
    /// Whether it was sent as a `DebugRequest`, which the ledger marks.
    pub(crate) debug: bool,
}

impl Origin {
    /// A request of this kind that names no entity.
    pub(crate) const fn of(request: RequestKind) -> Self {
        Self {
            request,
            looter: None,
            looter_id: None,
            target: None,
            depth: 0,
            debug: false,
        }
    }

    /// The looter, for an event that always has one. It is the placeholder only for a request from
    /// a save, whose looter was gone by then or is not spawned before its run ends.
    #[inline]
    pub(crate) fn recipient(&self) -> Entity {
        self.looter.unwrap_or(Entity::PLACEHOLDER)
    }
}
