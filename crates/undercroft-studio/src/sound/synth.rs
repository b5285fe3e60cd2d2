//! A small synthesiser: voices that slide, swell and fade, mixed into clips.

use std::f32::consts::TAU;

pub const SAMPLE_RATE: u32 = 22_050;
const RATE: f32 = SAMPLE_RATE as f32;

#[derive(Clone, Copy)]
pub enum Wave {
    Sine,
    Triangle,
    Square,
    Saw,
    /// A band of noise around the pitch.
    Noise,
}

/// One note or noise.
#[derive(Clone, Copy)]
pub struct Voice {
    wave: Wave,
    hertz: [f32; 2],
    start: f32,
    seconds: f32,
    attack: f32,
    gain: f32,
    /// How often the pitch wavers in a second, and by what share of itself.
    vibrato: [f32; 2],
}

/// A voice that is struck at once and dies away over `seconds`.
pub fn voice(wave: Wave, hertz: f32, seconds: f32, gain: f32) -> Voice {
    Voice { wave, hertz: [hertz; 2], start: 0.0, seconds, attack: 0.003, gain, vibrato: [0.0; 2] }
}

/// The pitch of a MIDI note: 69 is the A above middle C.
pub fn note(number: i32) -> f32 {
    440.0 * ((number - 69) as f32 / 12.0).exp2()
}

impl Voice {
    pub fn slide_to(self, hertz: f32) -> Self {
        Self { hertz: [self.hertz[0], hertz], ..self }
    }

    pub fn at(self, start: f32) -> Self {
        Self { start, ..self }
    }

    /// Makes it rise for `attack` seconds before it fades.
    pub fn swell(self, attack: f32) -> Self {
        Self { attack, ..self }
    }

    pub fn waver(self, per_second: f32, share: f32) -> Self {
        Self { vibrato: [per_second, share], ..self }
    }

    fn loudness(&self, time: f32) -> f32 {
        let rising = (time / self.attack).min(1.0);
        let falling = ((self.seconds - time) / (self.seconds - self.attack)).clamp(0.0, 1.0);
        self.gain * rising * falling * falling
    }

    /// Adds the voice to `samples`, going round to their start if it outlasts them.
    fn add_to(&self, samples: &mut [f32], noise: &mut Noise) {
        let (first, count) = ((self.start * RATE) as usize, (self.seconds * RATE) as usize);
        let slide = (self.hertz[1] / self.hertz[0]).powf(1.0 / count as f32);
        let (mut hertz, mut phase, mut band) = (self.hertz[0], 0.0, BandPass::default());
        for index in 0..count {
            let time = index as f32 / RATE;
            let step =
                hertz * (1.0 + self.vibrato[1] * (TAU * self.vibrato[0] * time).sin()) / RATE;
            hertz *= slide;
            phase = (phase + step) % 1.0;
            let level = match self.wave {
                Wave::Sine => (TAU * phase).sin(),
                Wave::Triangle => 4.0 * (phase - 0.5).abs() - 1.0,
                Wave::Square => 0.5f32.copysign(0.5 - phase),
                Wave::Saw => 1.2 * phase - 0.6,
                Wave::Noise => band.filter(noise.next(), step),
            };
            samples[(first + index) % samples.len()] += level * self.loudness(time);
        }
    }
}

/// White noise from -1 to 1. It is apart from the world's chance, which sound must not touch.
pub struct Noise(u32);

impl Default for Noise {
    fn default() -> Self {
        Self(0x9e37_79b9)
    }
}

impl Noise {
    pub fn next(&mut self) -> f32 {
        self.0 = self.0.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        (self.0 >> 8) as f32 / (1 << 23) as f32 - 1.0
    }

    pub fn between(&mut self, low: f32, high: f32) -> f32 {
        low + (high - low) * (self.next() + 1.0) / 2.0
    }
}

/// A state-variable filter.
#[derive(Default)]
struct BandPass {
    low: f32,
    band: f32,
}

impl BandPass {
    /// `centre` is in cycles a sample.
    fn filter(&mut self, input: f32, centre: f32) -> f32 {
        // The filter is stable only up to about a sixth of the sample rate.
        let tuning = (TAU * centre).min(1.0);
        self.low += tuning * self.band;
        self.band += tuning * (input - self.low - 0.7 * self.band);
        // A narrower band lets less of the noise through.
        0.7 * self.band / tuning.sqrt()
    }
}

/// Mixes `voices` into a clip that lasts until the last has faded.
pub fn clip(voices: &[Voice]) -> Vec<f32> {
    mix(voices, voices.iter().map(|voice| voice.start + voice.seconds).fold(0.0, f32::max))
}

/// Mixes `voices` into a clip of `seconds`. What runs over wraps round, so it loops with no seam.
pub fn mix(voices: &[Voice], seconds: f32) -> Vec<f32> {
    let mut samples = vec![0.0; (seconds * RATE).ceil() as usize];
    let mut noise = Noise::default();
    for voice in voices {
        voice.add_to(&mut samples, &mut noise);
    }
    samples.into_iter().map(f32::tanh).collect()
}

/// `voices` with two fainter copies, `delay` seconds apart, as in a stone hall.
pub fn echoing(voices: &[Voice], delay: f32) -> Vec<Voice> {
    let copy = |(later, share): (f32, f32)| {
        voices.iter().map(move |&voice| Voice {
            start: voice.start + later * delay,
            gain: voice.gain * share,
            ..voice
        })
    };
    [(0.0, 1.0), (1.0, 0.3), (2.0, 0.1)].into_iter().flat_map(copy).collect()
}

/// MIDI `notes` played by `instrument`, one each `beat` seconds. Nought is a rest.
pub fn melody(notes: &[i32], beat: f32, instrument: impl Fn(f32) -> Voice) -> Vec<Voice> {
    let played = notes.iter().enumerate().filter(|&(_, &number)| number != 0);
    played.map(|(index, &number)| instrument(note(number)).at(index as f32 * beat)).collect()
}
