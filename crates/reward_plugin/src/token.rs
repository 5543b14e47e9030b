//! The token pool: a bag of upgrades that [offers](crate::offer) draw from, and that never refills.
//!
//! [`OpenOffer::tokens`](crate::offer::OpenOffer::tokens) or a `TokenOffer` node draws from the
//! [`TokenPool`] resource, which all looters share but the [players](crate::player) with their own.

pub use reward_core::rules::token::{
    OfferOdds, Token, TokenCell, TokenKindInfo, TokenOdds, TokenPool, TokenRules,
};
