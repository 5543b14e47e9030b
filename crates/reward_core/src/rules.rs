//! The rules. Each module owns its section of the tables, its checks, its state and its roll.

pub(crate) mod achievement;
pub(crate) mod adventure;
pub(crate) mod building;
pub(crate) mod catalog;
pub(crate) mod chest;
pub(crate) mod contract;
pub(crate) mod curve;
pub(crate) mod depth;
pub(crate) mod desk;
pub(crate) mod door;
pub(crate) mod gear;
pub(crate) mod kill;
pub(crate) mod level;
pub(crate) mod milestone;
pub(crate) mod offer;
pub(crate) mod outcome;
pub(crate) mod pickup;
pub(crate) mod quest;
pub(crate) mod service;
pub(crate) mod shop;
pub(crate) mod token;
