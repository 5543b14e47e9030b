//! The definitions of one section, by id.

use crate::words::{
    id::{Id, IdIndex},
    refusal::Refusal,
};

/// The definitions of one section of the tables, in written order.
#[derive(Clone, Debug)]
pub struct Listing<T> {
    list: Vec<(Id, T)>,
    index: IdIndex<usize>,
    /// Whether other ids are valid too, as when only a layer has this catalogue.
    pub(crate) is_partial: bool,
}

impl<T> Listing<T> {
    /// The definition of `id`.
    #[inline]
    pub fn get(&self, id: impl Into<Id>) -> Option<&T> {
        self.position(id.into()).map(|at| &self.list[at].1)
    }

    /// Each definition, in written order.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (Id, &T)> + Clone {
        self.list.iter().map(|(id, definition)| (*id, definition))
    }

    /// Each id, in written order.
    pub fn ids(&self) -> impl ExactSizeIterator<Item = Id> + Clone {
        self.list.iter().map(|(id, _)| *id)
    }

    /// How many ids it defines.
    pub fn len(&self) -> usize {
        self.list.len()
    }

    /// Whether it defines nothing.
    pub fn is_empty(&self) -> bool {
        self.list.is_empty()
    }

    /// The definition of `id`, or a refusal. `section` names the section if it is empty, and `what`
    /// names the kind of thing, such as "monster", if only the id is unknown.
    pub(crate) fn require(
        &self,
        section: &'static str,
        what: &'static str,
        id: Id,
    ) -> Result<&T, Refusal> {
        self.get(id).ok_or_else(|| match self.is_empty() {
            true => Refusal::MissingSection(section),
            false => Refusal::unknown(what, id, self.ids()),
        })
    }

    /// As `require`, but an empty or partial listing accepts every id, and gives `None` for it.
    pub(crate) fn allow(&self, what: &'static str, id: Id) -> Result<Option<&T>, Refusal> {
        match self.get(id) {
            None if !self.is_empty() && !self.is_partial => {
                Err(Refusal::unknown(what, id, self.ids()))
            }
            found => Ok(found),
        }
    }

    pub(crate) fn get_mut(&mut self, id: Id) -> Option<&mut T> {
        self.position(id).map(|at| &mut self.list[at].1)
    }

    /// The definition at a place in the written order.
    pub(crate) fn at(&self, position: usize) -> &T {
        &self.list[position].1
    }

    /// The id at a place in the written order.
    pub(crate) fn id_at(&self, position: usize) -> Id {
        self.list[position].0
    }

    #[inline]
    pub(crate) fn position(&self, id: Id) -> Option<usize> {
        self.index.get(&id).copied()
    }
}

impl<T> Default for Listing<T> {
    fn default() -> Self {
        Self::from_iter([])
    }
}

impl<T> FromIterator<(Id, T)> for Listing<T> {
    fn from_iter<I: IntoIterator<Item = (Id, T)>>(pairs: I) -> Self {
        let list: Vec<_> = pairs.into_iter().collect();
        let index = list
            .iter()
            .enumerate()
            .map(|(at, (id, _))| (*id, at))
            .collect();
        Self {
            list,
            index,
            is_partial: false,
        }
    }
}
