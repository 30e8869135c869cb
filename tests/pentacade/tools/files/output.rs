//! What the tools do when their output has nowhere to go.

use std::io;

use crate::program::{Sandbox, expect_exit};

#[test]
fn a_closed_pipe_is_no_error() {
    let (sandbox, (reader, writer)) = (Sandbox::new(), io::pipe().unwrap());
    drop(reader);
    let printed = expect_exit(sandbox.command("check meadow").stdout(writer).output().unwrap(), 0);
    assert_eq!(printed.err, "");
}

#[test]
#[cfg(target_os = "linux")]
fn a_result_that_is_lost_to_a_full_disk_is_an_error() {
    let sandbox = Sandbox::new();
    for arguments in ["perft T", "check meadow"] {
        let full = std::fs::File::options().write(true).open("/dev/full").unwrap();
        let printed = expect_exit(sandbox.command(arguments).stdout(full).output().unwrap(), 1);
        assert_eq!(printed.err, "error: standard output: cannot be written: no storage space\n");
    }
}
