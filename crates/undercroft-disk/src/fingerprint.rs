//! Tells whether a file has changed.

use std::io::{self, Write};

use xxhash_rust::xxh64::Xxh64;

/// A hash of all that is written to it but carriage returns, which git adds to text on Windows.
#[derive(Default)]
pub struct Fingerprint(Xxh64);

impl Fingerprint {
    /// The length of what [`Self::finish`] gives.
    pub const DIGITS: usize = 16;

    pub fn and(mut self, bytes: &[u8]) -> Self {
        self.add(bytes);
        self
    }

    pub fn add(&mut self, bytes: &[u8]) {
        let mut start = 0;
        for end in memchr::memchr_iter(b'\r', bytes).chain([bytes.len()]) {
            self.0.update(&bytes[start..end]);
            start = end + 1;
        }
    }

    pub fn finish(&self) -> String {
        format!("{:016x}", self.0.digest())
    }
}

impl Write for Fingerprint {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.add(bytes);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
