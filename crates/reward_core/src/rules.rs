//! The rules, one module each, with the rule's section of the tables and its state. A
//! [`Session`](crate::session::Session) hands each request to its rule, which reports what happened
//! as [`Outcome`]s.

pub mod achievement;
pub mod adventure;
pub mod building;
pub(crate) mod bulk;
pub(crate) mod catalog;
pub(crate) mod chest;
pub mod contract;
pub(crate) mod cost;
pub(crate) mod curve;
pub mod depth;
pub mod door;
pub(crate) mod economy;
pub mod exchange;
pub mod gear;
pub(crate) mod gift;
pub(crate) mod grant;
pub mod kill;
pub mod level;
pub mod milestone;
pub(crate) mod notice;
pub mod offer;
pub(crate) mod outcome;
pub mod overflow;
pub mod pickup;
pub mod quest;
pub(crate) mod roll;
pub(crate) mod rule_context;
pub mod service;
pub mod sharing;
pub mod shop;
pub(crate) mod site;
pub mod token;
pub mod trade;
pub(crate) mod transaction;
pub(crate) mod work;
pub(crate) mod worth;

#[doc(hidden)]
pub use self::outcome::ExhaustiveOutcome;
pub use self::{notice::Notice, outcome::Outcome, site::Site};
