//! The tabs that come with the inspector.

pub(crate) mod balance;
mod depth;
mod doors;
mod edit;
pub(crate) mod expectations;
mod gear;
mod goals;
pub(crate) mod ledger;
mod looters;
mod pool;
pub(crate) mod status;
mod tables;
mod world;

use crate::tab::InspectorTab;

/// The built-in tabs, in the order of the tab bar.
pub(crate) fn built_in() -> Vec<Box<dyn InspectorTab>> {
    vec![
        Box::<ledger::LedgerTab>::default(),
        Box::<looters::LootersTab>::default(),
        Box::<pool::PoolTab>::default(),
        Box::<gear::GearTab>::default(),
        Box::new(goals::GoalsTab),
        Box::<depth::DepthTab>::default(),
        Box::<doors::DoorsTab>::default(),
        Box::<tables::TablesTab>::default(),
        Box::<edit::EditTab>::default(),
        Box::<world::WorldTab>::default(),
        Box::<balance::BalanceTab>::default(),
        Box::<expectations::ExpectationsTab>::default(),
        Box::new(status::StatusTab),
    ]
}
