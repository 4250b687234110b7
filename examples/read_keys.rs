//! Prints what Shardlab finds in a key file: `cargo run --example read_keys -- FILE`.
//!
//! Keys and their requests go to standard output, and how the file was read to standard error.

#[cfg(not(target_arch = "wasm32"))]
fn main() -> std::process::ExitCode {
    use std::error::Error;
    use std::io::{BufWriter, Write, stdout};
    use std::process::ExitCode;

    use shardlab::run::Job;
    use shardlab::workload::list;

    fn print() -> Result<(), Box<dyn Error>> {
        let path = std::env::args_os().nth(1).ok_or("Usage: read_keys FILE")?;
        list::check_size(std::fs::metadata(&path)?.len())?;
        let bytes = std::fs::read(path)?;
        let (text, ..) = encoding_rs::UTF_8.decode(&bytes);
        let list = Job::new(async |pace| list::read(&text, pace).await).finish()?;
        eprintln!("{}", list.reading);
        let mut out = BufWriter::new(stdout().lock());
        for (index, key) in list.keys.iter().enumerate() {
            writeln!(out, "{key:?}\t{}", list.keys.requests(index))?;
        }
        Ok(out.flush()?)
    }

    print().inspect_err(|problem| eprintln!("{problem}")).map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}

#[cfg(target_arch = "wasm32")]
fn main() {}
