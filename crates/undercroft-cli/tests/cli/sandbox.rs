//! An empty folder to run the binary in.

use std::fs;
use std::path::PathBuf;
use std::process::{self, Output, Stdio};
use std::time::Duration;

use assert_cmd::Command;
use tempfile::TempDir;

const BINARY: &str = env!("CARGO_BIN_EXE_undercroft");
const PATIENCE: Duration = Duration::from_secs(600);

pub struct Sandbox(TempDir);

#[derive(Debug)]
pub struct Outcome {
    pub status: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Sandbox {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, bytes).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn bytes(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    pub fn make_read_only(&self, name: &str) {
        let mut permissions = self.path(name).metadata().unwrap().permissions();
        permissions.set_readonly(true);
        fs::set_permissions(self.path(name), permissions).unwrap();
    }

    /// Runs `undercroft` with `line`, split as a shell would split it.
    pub fn run(&self, line: &str) -> Outcome {
        self.finish(Command::new(BINARY).args(shell_words::split(line).unwrap()))
    }

    /// The same, after the shell commands `setup`.
    #[cfg(unix)]
    pub fn run_after(&self, setup: &str, line: &str) -> Outcome {
        self.finish(Command::new("sh").args([
            "-c",
            &format!("{setup}; exec \"$0\" {line}"),
            BINARY,
        ]))
    }

    /// The same as [`Self::run`], with standard output sent to `stdout`.
    pub fn run_into(&self, line: &str, stdout: impl Into<Stdio>) -> Outcome {
        self.command(line).stdout(stdout).output().unwrap().into()
    }

    /// What [`Self::run`] runs, for a test that starts and stops it by itself.
    pub fn command(&self, line: &str) -> process::Command {
        let mut command = process::Command::new(BINARY);
        command.current_dir(self.0.path()).args(shell_words::split(line).unwrap());
        command
    }

    fn finish(&self, command: &mut Command) -> Outcome {
        command.current_dir(self.0.path()).timeout(PATIENCE).output().unwrap().into()
    }
}

impl From<Output> for Outcome {
    fn from(output: Output) -> Self {
        Self {
            status: output.status.code().expect("it was killed, or it hung"),
            stdout: String::from_utf8(output.stdout).unwrap(),
            stderr: String::from_utf8(output.stderr).unwrap(),
        }
    }
}

impl Outcome {
    #[track_caller]
    pub fn expect_status(self, status: i32) -> Self {
        assert_eq!(self.status, status, "\n{}\n{}", self.stdout, self.stderr);
        self
    }

    #[track_caller]
    pub fn json(&self) -> serde_json::Value {
        serde_json::from_str(&self.stdout).unwrap()
    }
}
