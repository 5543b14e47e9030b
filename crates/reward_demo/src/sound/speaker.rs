//! Hands the sounds to Bevy's audio.

use std::{time::Duration, vec};

use bevy::{
    audio::{AddAudioSource, ChannelCount, SampleRate, Source},
    prelude::*,
};

use super::{Sound, tune};

const SAMPLE_RATE: SampleRate = SampleRate::new(tune::SAMPLE_RATE).unwrap();
/// Without an audio device, Bevy never starts a sound and so never despawns it.
const MOST_AT_ONCE: usize = 16;

pub fn plugin(app: &mut App) {
    app.add_audio_source::<Clip>().add_systems(Update, play);
}

#[derive(Asset, TypePath)]
struct Clip(Sound);

impl Decodable for Clip {
    type Decoder = Samples;

    fn decoder(&self) -> Samples {
        Samples(tune::samples(self.0).into_iter())
    }
}

struct Samples(vec::IntoIter<f32>);

impl Iterator for Samples {
    type Item = f32;

    fn next(&mut self) -> Option<f32> {
        self.0.next()
    }
}

impl Source for Samples {
    fn current_span_len(&self) -> Option<usize> {
        None
    }

    fn channels(&self) -> ChannelCount {
        ChannelCount::MIN
    }

    fn sample_rate(&self) -> SampleRate {
        SAMPLE_RATE
    }

    fn total_duration(&self) -> Option<Duration> {
        None
    }
}

fn play(
    mut sounds: MessageReader<Sound>,
    playing: Query<(), With<AudioPlayer<Clip>>>,
    mut clips: ResMut<Assets<Clip>>,
    mut commands: Commands,
) {
    let room = MOST_AT_ONCE.saturating_sub(playing.count());
    for &sound in sounds.read().take(room) {
        let player = AudioPlayer(clips.add(Clip(sound)));
        commands.spawn((Name::new("Sound"), player, PlaybackSettings::DESPAWN));
    }
    sounds.clear();
}
