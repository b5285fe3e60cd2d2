//! Sends the mixer's output to PulseAudio or PipeWire, whose protocol needs no C library.

use std::fs;
use std::os::unix::net::UnixStream;

use kira::backend::{Backend, Renderer};
use pulseaudio::protocol::stream::{BufferAttr, StreamFlags};
use pulseaudio::protocol::{self, ChannelMap, PlaybackStreamParams, SampleFormat, SampleSpec};
use pulseaudio::{AsPlaybackSource, Client, ClientError, PlaybackStream};

const COOKIE_BYTES: usize = 256;
const SAMPLE_RATE: u32 = 44_100;
const CHANNELS: u8 = 2;
const BYTES_PER_FRAME: u32 = CHANNELS as u32 * size_of::<f32>() as u32;
/// The server's default of two seconds would make every effect that late.
const LATENCY_FRAMES: u32 = SAMPLE_RATE / 20;

pub struct Pulse {
    client: Client,
    /// Playback stops when it is dropped.
    _stream: Option<PlaybackStream>,
}

impl Backend for Pulse {
    type Settings = ();
    type Error = ClientError;

    fn setup((): (), _buffer_size: usize) -> Result<(Self, u32), ClientError> {
        let socket = pulseaudio::socket_path_from_env().ok_or(ClientError::ServerUnavailable)?;
        // A server that needs no cookie still hangs up on one of the wrong length.
        let cookie = pulseaudio::cookie_path_from_env().and_then(|path| fs::read(path).ok());
        let cookie = cookie.unwrap_or_else(|| vec![0; COOKIE_BYTES]);
        let client = Client::new_unix(c"Undercroft", UnixStream::connect(socket)?, Some(cookie))?;
        Ok((Self { client, _stream: None }, SAMPLE_RATE))
    }

    fn start(&mut self, mut renderer: Renderer) -> Result<(), ClientError> {
        let format = SampleFormat::Float32Le;
        let parameters = PlaybackStreamParams {
            sample_spec: SampleSpec { format, channels: CHANNELS, sample_rate: SAMPLE_RATE },
            channel_map: ChannelMap::stereo(),
            sink_name: Some(protocol::DEFAULT_SINK.to_owned()),
            buffer_attr: BufferAttr {
                target_length: LATENCY_FRAMES * BYTES_PER_FRAME,
                ..Default::default()
            },
            flags: StreamFlags { adjust_latency: true, ..Default::default() },
            ..Default::default()
        };
        let mut samples = Vec::new();
        let fill = move |bytes: &mut [u8]| {
            samples.resize(bytes.len() / BYTES_PER_FRAME as usize * usize::from(CHANNELS), 0.0f32);
            renderer.on_start_processing();
            renderer.process(&mut samples, CHANNELS.into());
            for (bytes, sample) in bytes.as_chunks_mut().0.iter_mut().zip(&samples) {
                *bytes = sample.to_le_bytes();
            }
            size_of_val(samples.as_slice())
        };
        let opening = self.client.create_playback_stream(parameters, fill.as_playback_source());
        self._stream = Some(futures_executor::block_on(opening)?);
        Ok(())
    }
}
