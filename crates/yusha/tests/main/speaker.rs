//! What reaches a real PulseAudio server, recorded from its null sink.

use std::fs::{self, File};
use std::process::Stdio;

use yusha_audio::{Channel, Cue, Frame, Mixer, Sound};

use crate::desktop::{Desktop, Running};
use crate::rig::wait_for;

const RATE: usize = 48_000;
const FRAME_BYTES: usize = size_of::<Frame>();

fn title_music(seconds: usize) -> Vec<Frame> {
    let (name, bytes) =
        yusha_stock::ASSETS.iter().find(|(name, _)| *name == "audio/music/title.mml").unwrap();
    let mut mixer = Mixer::new(RATE as u32);
    mixer.cue(Cue::play(Channel::Music, Sound::load(name, (*bytes).into()).unwrap()));
    let mut frames = vec![[0.0; 2]; seconds * RATE];
    mixer.render(&mut frames);
    frames
}

#[test]
fn the_title_music_arrives_sample_for_sample() {
    let desktop = Desktop::new();
    let socket = desktop.path("pulse-socket");
    let mut pulse = desktop.command("pulseaudio");
    pulse.args(["-n", "--daemonize=no", "--exit-idle-time=-1", "--disable-shm"]);
    pulse.args(["-L", "module-null-sink sink_name=out rate=48000 format=float32le", "-L"]);
    pulse.arg(format!("module-native-protocol-unix auth-anonymous=1 socket={}", socket.display()));
    let _pulse = Running::start(pulse.stderr(Stdio::null()));
    wait_for("PulseAudio", || socket.exists().then_some(()));

    let file = desktop.path("heard");
    let mut parec = desktop.command("parec");
    parec.args(["--device=out.monitor", "--format=float32le", "--rate=48000", "--latency-msec=50"]);
    let _parec = Running::start(parec.stdout(File::create(&file).unwrap()));
    let recorded = || fs::metadata(&file).unwrap().len() as usize / FRAME_BYTES;
    wait_for("the recorder", || (recorded() > 0).then_some(()));

    let yusha = desktop.play(&[], "The Last Lantern");
    // By then the music has faded in.
    let start = recorded() + 2 * RATE;
    wait_for("the recording", || (recorded() >= start + 4 * RATE).then_some(()));
    desktop.close(yusha);

    let bytes = fs::read(file).unwrap();
    let samples = bytes[start * FRAME_BYTES..].as_chunks().0.iter().map(|&s| f32::from_le_bytes(s));
    let heard: Vec<f32> = samples.take(2 * 4 * RATE).collect();
    let expected = title_music(20);
    let place_of = |stretch: &[f32]| {
        let is_same = |here: &[f32]| here.iter().zip(stretch).all(|(a, b)| (a - b).abs() < 1e-4);
        expected.as_flattened().windows(stretch.len()).step_by(2).position(is_same)
    };
    // Each tenth of a second is looked for by itself, since a busy machine may leave a gap.
    let places: Vec<usize> = heard.chunks(2 * RATE / 10).filter_map(place_of).collect();
    assert!(places.len() >= 32, "only {} of 40 stretches are the music", places.len());
    assert!(places.windows(2).all(|pair| pair[1] >= pair[0] + RATE / 10), "{places:?}");
}
