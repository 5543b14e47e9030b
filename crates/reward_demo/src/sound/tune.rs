//! Each sound as a few notes, and those as samples. Nothing here is recorded.

use std::f32::consts::TAU;

use super::Sound;

pub const SAMPLE_RATE: u32 = 22_050;
const VOLUME: f32 = 0.2;
/// Seconds in which a note swells, so that it starts without a click.
const ATTACK: f32 = 0.004;

#[derive(Clone, Copy)]
enum Voice {
    Bell,
    Horn,
    /// Falls by an octave as it fades.
    Thud,
}

impl Voice {
    /// `phase` counts waves from the note's start, and `share` goes from 0 to 1 over its length.
    fn wave(self, phase: f32, share: f32) -> f32 {
        let sine = |times: f32| (TAU * phase * times).sin();
        match self {
            Self::Bell => 0.75 * sine(1.0) + 0.25 * sine(3.0),
            Self::Horn => 0.6 * sine(1.0) + 0.25 * sine(2.0) + 0.15 * sine(3.0),
            Self::Thud => (3.0 * sine(1.0 - share / 4.0)).clamp(-1.0, 1.0),
        }
    }
}

/// Notes that start one after another, and ring on together.
struct Tune {
    voice: Voice,
    /// In semitones above the A of 440 Hz.
    notes: &'static [i8],
    /// Seconds from one note's start to the next.
    step: f32,
    /// Seconds that each rings.
    ring: f32,
}

fn tune(sound: Sound) -> Tune {
    let (voice, notes, step, ring): (_, &[i8], _, _) = match sound {
        Sound::Coin => (Voice::Bell, &[19, 26], 0.05, 0.16),
        Sound::Loot => (Voice::Bell, &[7, 12], 0.07, 0.25),
        Sound::RareLoot => (Voice::Bell, &[7, 11, 14, 19, 23], 0.07, 0.45),
        Sound::Heal => (Voice::Bell, &[0, 4, 9], 0.09, 0.3),
        Sound::Chest => (Voice::Horn, &[-17, -12, -5, 2], 0.09, 0.3),
        Sound::Cards => (Voice::Bell, &[5, 7, 10], 0.15, 0.12),
        Sound::LevelUp => (Voice::Horn, &[-2, 2, 5, 10, 5, 14], 0.09, 0.4),
        Sound::Hit => (Voice::Thud, &[-14], 0.0, 0.08),
        Sound::Hurt => (Voice::Thud, &[-24], 0.0, 0.16),
        Sound::Refusal => (Voice::Horn, &[-15, -16], 0.09, 0.12),
        Sound::Victory => (Voice::Horn, &[-5, 0, 4, 7, 4, 7, 12], 0.14, 0.55),
        Sound::Death => (Voice::Horn, &[-5, -8, -11, -17], 0.24, 0.7),
    };
    Tune {
        voice,
        notes,
        step,
        ring,
    }
}

/// One channel, at [`SAMPLE_RATE`].
pub fn samples(sound: Sound) -> Vec<f32> {
    let tune = tune(sound);
    let rate = SAMPLE_RATE as f32;
    let (step, ring) = ((tune.step * rate) as usize, (tune.ring * rate) as usize);
    let mut samples = vec![0.0; step * (tune.notes.len() - 1) + ring];
    for (place, &note) in tune.notes.iter().enumerate() {
        let pitch = 440.0 * (f32::from(note) / 12.0).exp2();
        for (at, sample) in samples[place * step..][..ring].iter_mut().enumerate() {
            let (time, share) = (at as f32 / rate, at as f32 / ring as f32);
            let loudness = (time / ATTACK).min(1.0) * (1.0 - share).powi(2);
            *sample += VOLUME * loudness * tune.voice.wave(time * pitch, share);
        }
    }
    samples
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_sound_is_audible_never_clips_and_starts_and_ends_without_a_click() {
        use Sound::*;
        let all = [
            Coin, Loot, RareLoot, Heal, Chest, Cards, LevelUp, Hit, Hurt, Refusal, Victory, Death,
        ];
        for sound in all {
            let samples = samples(sound);
            let peak = samples.iter().fold(0.0, |peak, it| it.abs().max(peak));
            assert!((0.1..0.5).contains(&peak), "{sound:?}: {peak}");
            let ends = [samples[0], samples[samples.len() - 1]];
            assert!(ends.iter().all(|it| it.abs() < 0.001), "{sound:?}");
        }
    }
}
