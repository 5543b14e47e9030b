//! One direction of a connection.

use std::collections::VecDeque;

use bevy_replicon::{bytes::Bytes, prelude::*};
use reward_core::Stream;

/// How a link treats messages.
#[derive(Clone, Copy, Default)]
pub struct Weather {
    /// The most frames by which one is held up.
    pub delay: u64,
    /// The chance that one on an unreliable channel is lost.
    pub loss: f64,
}

/// Each channel keeps its own order, and may overtake the others.
pub struct Link {
    channels: Vec<(Channel, VecDeque<(u64, Bytes)>)>,
    frame: u64,
    /// All that was ever put in, with its channel.
    pub log: Vec<(usize, Bytes)>,
}

impl Link {
    pub fn new(channels: &[Channel]) -> Self {
        Self {
            channels: channels.iter().map(|it| (*it, VecDeque::new())).collect(),
            frame: 0,
            log: Vec::new(),
        }
    }

    pub fn send(&mut self, channel: usize, bytes: Bytes, weather: Weather, dice: &mut Stream) {
        self.log.push((channel, bytes.clone()));
        let (kind, queue) = &mut self.channels[channel];
        if *kind != Channel::Unreliable || !dice.chance(weather.loss) {
            queue.push_back((self.frame + dice.below(weather.delay + 1), bytes));
        }
    }

    /// Lets a frame pass, and returns what arrives in it.
    pub fn receive(&mut self) -> Vec<(usize, Bytes)> {
        let mut arrived = Vec::new();
        for (channel, (_, queue)) in self.channels.iter_mut().enumerate() {
            while let Some((_, bytes)) = queue.pop_front_if(|(due, _)| *due <= self.frame) {
                arrived.push((channel, bytes));
            }
        }
        self.frame += 1;
        arrived
    }
}
