//! Integration tests over the public API. They are one binary, so that Bevy is linked once.

mod chests;
mod curios;
mod contracts;
mod depth;
mod diver;
mod doors;
mod floors;
mod game;
mod kills;
mod levels;
mod manual;
mod nodes;
mod offers;
mod pickups;
mod plugin;
mod queue;
mod runs;
mod sample;
mod services;
mod shops;
mod stats;
mod tokens;
mod gear;
mod quests;
mod waves;
