//! Integration tests over the public API. They are one binary, so that Bevy is linked once.

mod chests;
mod contracts;
mod curios;
mod depth;
mod diver;
mod doors;
mod floors;
mod game;
mod gear;
mod inspector;
mod kills;
mod levels;
mod manual;
mod nodes;
mod offers;
mod pickups;
mod plugin;
mod quests;
mod queue;
mod runs;
mod sample;
mod services;
mod shops;
mod stats;
mod tokens;
mod waves;
