//! Goods as a client names them.
//!
//! Reading an `Id` keeps its text in memory for good, so ids come as plain text, and the server only
//! looks them up. A piece of gear comes as its number, so a client cannot make one up.

use reward_core::{Id, Prop, Props, Refusal, Rejection, Reward};
use reward_plugin::{gear::PieceId, looter::Inventory};
use serde::{Deserialize, Serialize};

/// The text of an id.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct IdText(String);

impl IdText {
    pub(crate) fn of(id: Id) -> Self {
        Self(id.as_str().to_owned())
    }

    pub(crate) fn look_up(&self) -> Result<Id, Refusal> {
        Id::existing(&self.0).ok_or(Refusal::Rejected(Rejection::Malformed))
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) enum Goods {
    Currency(IdText, u64),
    Item(IdText, u64, Vec<Property>),
    Custom(IdText, u64, Vec<Property>),
    Piece(PieceId),
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) enum Property {
    Number(IdText, i64),
    Text(IdText, IdText),
}

impl Goods {
    pub(crate) fn of(reward: &Reward) -> Result<Self, Refusal> {
        let unfit = || Refusal::CannotHandOver(reward.subject());
        let property = |(name, value)| match value {
            Prop::Number(number) => Ok(Property::Number(IdText::of(name), number)),
            Prop::Text(text) => Ok(Property::Text(IdText::of(name), IdText::of(text))),
            _ => Err(unfit()),
        };
        let properties = reward
            .props()
            .iter()
            .map(property)
            .collect::<Result<_, _>>()?;
        match *reward {
            Reward::Currency { id, amount, .. } => Ok(Self::Currency(IdText::of(id), amount)),
            Reward::Item { id, count, .. } => Ok(Self::Item(IdText::of(id), count, properties)),
            Reward::Custom { id, count, .. } => Ok(Self::Custom(IdText::of(id), count, properties)),
            Reward::Gear { ref piece, .. } => Ok(Self::Piece(piece.id())),
            _ => Err(unfit()),
        }
    }

    /// The reward that this means for a looter with this inventory.
    pub(crate) fn look_up(&self, inventory: &Inventory) -> Result<Reward, Refusal> {
        Ok(match self {
            Self::Currency(id, amount) => Reward::currency(id.look_up()?, *amount),
            Self::Item(id, count, properties) => {
                Reward::item(id.look_up()?, *count).with_props(props(properties)?)
            }
            Self::Custom(id, count, properties) => {
                Reward::custom(id.look_up()?, *count).with_props(props(properties)?)
            }
            Self::Piece(id) => {
                let piece = inventory.gear().get(*id).ok_or(Refusal::NoPiece(*id))?;
                Reward::gear(piece.clone())
            }
        })
    }
}

fn props(properties: &[Property]) -> Result<Props, Refusal> {
    properties.iter().try_fold(Props::new(), |props, property| {
        Ok(match property {
            Property::Number(name, number) => props.with(name.look_up()?, *number),
            Property::Text(name, text) => props.with(name.look_up()?, Prop::Text(text.look_up()?)),
        })
    })
}
