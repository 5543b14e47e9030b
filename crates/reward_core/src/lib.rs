//! x
mod holdings;
mod loot;
mod reading;
mod words;
