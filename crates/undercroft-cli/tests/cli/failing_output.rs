//! A closed pipe, a full disk and a folder that cannot be written each end in a plain message.

use std::io::Write;

use crate::sandbox::Sandbox;

const GAME: &str = r#"{"format": 1, "floors": [{"layout": {"bsp": {"size": [60, 40]}}}]}"#;

fn sandbox() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("game.json", GAME);
    sandbox.write("script", "wait 0.1");
    sandbox
}

#[test]
fn a_closed_pipe_is_one_line_and_no_panic() {
    let sandbox = sandbox();
    for line in [
        "--help",
        "schema",
        "completions zsh",
        "check .",
        "generate . --out -",
        "run . --script script --json",
        "mines generate --size 9x9 --mines 9 --first 0,0 --count 4000000000",
    ] {
        let (reader, mut writer) = std::io::pipe().unwrap();
        drop(reader);
        // A process that another test is starting may hold the reader for a moment.
        while writer.write_all(b".").is_ok() {}
        let stderr = sandbox.run_into(line, writer).expect_status(2).stderr;
        let last = stderr.lines().last().unwrap();
        assert!(last.starts_with("error: cannot write to standard output: "), "{line}: {stderr}");
    }
}

#[cfg(unix)]
mod unix {
    use std::fs;
    use std::os::unix::fs::{FileTypeExt, PermissionsExt, symlink};

    use super::sandbox;

    /// No file can grow past one block, so writes fail part of the way through as on a full disk.
    const FULL_DISK: &str = "trap '' XFSZ; ulimit -f 1";

    #[test]
    fn a_full_disk_leaves_the_old_file_whole_and_nothing_beside_it() {
        for (line, file) in [
            ("generate . --format json --force", "out/dungeon.json"),
            ("run . --script script --save out/save --force", "out/save"),
            ("run . --script script --record out/replay --force", "out/replay"),
        ] {
            let sandbox = sandbox();
            sandbox.write(file, "precious");
            let stderr = sandbox.run_after(FULL_DISK, line).expect_status(2).stderr;
            assert!(stderr.starts_with(&format!("error: cannot write {file}: ")), "{stderr}");
            assert_eq!(sandbox.read(file), "precious");
            assert_eq!(fs::read_dir(sandbox.path("out")).unwrap().count(), 1);
        }
    }

    #[test]
    fn a_new_game_that_does_not_fit_is_taken_away_again() {
        let sandbox = sandbox();
        sandbox.run_after(FULL_DISK, "new copy --from .").expect_status(2);
        sandbox.run("new copy --from .").expect_status(0);
    }

    #[test]
    fn a_read_only_folder_is_named() {
        let sandbox = sandbox();
        fs::create_dir(sandbox.path("out")).unwrap();
        fs::set_permissions(sandbox.path("out"), fs::Permissions::from_mode(0o555)).unwrap();
        // No folder is read-only to root, but none can make a file under a link that leads nowhere.
        if fs::write(sandbox.path("out/probe"), "").is_ok() {
            fs::remove_dir_all(sandbox.path("out")).unwrap();
            symlink("nowhere/at/all", sandbox.path("out")).unwrap();
        }
        let stderr = sandbox.run("generate . --format txt").expect_status(2).stderr;
        assert!(stderr.starts_with("error: cannot write in out: "), "{stderr}");
    }

    #[test]
    fn a_link_and_a_pipe_are_written_through_and_not_replaced() {
        let sandbox = sandbox();
        sandbox.write("real", "");
        symlink("real", sandbox.path("link")).unwrap();
        let setup = "mkfifo pipe; (cat pipe > piped &)";
        let line = "run . --script script --save link --record pipe";
        sandbox.run_after(setup, line).expect_status(0);
        assert!(sandbox.path("link").is_symlink());
        assert!(sandbox.path("pipe").metadata().unwrap().file_type().is_fifo());
        assert!(fs::read(sandbox.path("real")).unwrap().starts_with(b"undercroft save"));
        sandbox.run("replay piped").expect_status(0);
    }
}
