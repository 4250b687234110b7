//! The Yew app. It runs in browsers only; `scripts/serve` builds and serves it.

#[cfg(target_arch = "wasm32")]
mod browser;
#[cfg(target_arch = "wasm32")]
mod ui;

#[cfg(target_arch = "wasm32")]
fn main() {
    ui::start();
}

#[cfg(not(target_arch = "wasm32"))]
fn main() -> std::process::ExitCode {
    eprintln!("Shardlab runs in a browser. Start it with scripts/serve.");
    std::process::ExitCode::FAILURE
}
