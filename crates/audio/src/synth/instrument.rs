//! The settings that make up a timbre, in the units that authors write them in.

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Wave {
    Sine,
    Triangle,
    Pulse,
    Saw,
    Noise,
}

/// Times are in milliseconds. A time of decay is how long a fall to a twentieth takes.
#[derive(Clone, Copy)]
pub(crate) struct Instrument {
    pub wave: Wave,
    /// Percent of a pulse wave's cycle that is high.
    pub width: f32,
    pub attack: f32,
    pub decay: f32,
    /// Percent of the peak that the decay settles on.
    pub sustain: f32,
    pub release: f32,
    /// Depth in cents.
    pub vibrato: f32,
    pub vibrato_rate: f32,
    pub vibrato_delay: f32,
    /// Semitones away from its pitch that a note starts.
    pub sweep: f32,
    pub sweep_time: f32,
    /// How far a second sine bends a sine wave's phase, in radians.
    pub fm: f32,
    pub fm_ratio: f32,
    /// Decay of `fm`; 0 for none.
    pub fm_time: f32,
    /// Hz; 0 for no filter.
    pub lowpass: f32,
    /// Hz added to `lowpass` at the start of a note.
    pub bite: f32,
    pub bite_time: f32,
    /// Percent by which `lowpass` moves with the pitch's distance from middle C.
    pub follow: f32,
    pub resonance: f32,
    pub highpass: f32,
    /// Cents between two copies of the wave.
    pub chorus: f32,
    /// Percent of noise added to the wave.
    pub breath: f32,
    /// Percent sent to the piece's echo.
    pub wet: f32,
    pub gain: f32,
}

impl Instrument {
    pub(crate) fn plain(wave: Wave) -> Self {
        Self {
            wave,
            width: 50.0,
            attack: 2.0,
            decay: 300.0,
            sustain: 100.0,
            release: 30.0,
            vibrato: 0.0,
            vibrato_rate: 5.5,
            vibrato_delay: 180.0,
            sweep: 0.0,
            sweep_time: 60.0,
            fm: 0.0,
            fm_ratio: 1.0,
            fm_time: 0.0,
            lowpass: 0.0,
            bite: 0.0,
            bite_time: 200.0,
            follow: 0.0,
            resonance: 0.0,
            highpass: 0.0,
            chorus: 0.0,
            breath: 0.0,
            wet: 100.0,
            gain: 100.0,
        }
    }
}
