//! Trunk's post-build hook: folds the staged files and the stylesheets into one `index.html`.

mod crates;
mod notices;
mod page;

use std::error::Error;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::{env, fs, io};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

fn main() -> ExitCode {
    match bundle() {
        Ok(()) => ExitCode::SUCCESS,
        Err(problem) => {
            eprintln!("Cannot bundle the page: {problem}");
            ExitCode::FAILURE
        }
    }
}

fn bundle() -> Result<()> {
    let (staged, source) = (trunk_folder("TRUNK_STAGING_DIR")?, trunk_folder("TRUNK_SOURCE_DIR")?);
    let [html, glue, wasm] = ["index.html", "shardlab.js", "shardlab_bg.wasm"].map(|name| staged.join(name));
    let crates = crates::compiled_in(&source)?;
    let notices = notices::notices(&source, &crates)?;
    let page = page::assemble(&page::Parts {
        template: &at(&html, fs::read_to_string)?,
        styles: &stylesheet(&source.join("styles"))?,
        loader: concat!(include_str!("crash.js"), include_str!("loader.js")),
        glue: &app_script(&at(&glue, fs::read_to_string)?, &notices),
        wasm: &crates::without_folders(at(&wasm, fs::read)?, &crates),
        is_release: env::var("TRUNK_PROFILE").is_ok_and(|profile| profile == "release"),
    })?;
    at(&html, |path| fs::write(path, page))?;
    at(&staged.join("notices.txt"), |path| fs::write(path, notices))?;
    at(&glue, fs::remove_file)?;
    at(&wasm, fs::remove_file)
}

/// wasm-bindgen's script, with the notices where they are packed and the app can read them.
fn app_script(glue: &str, notices: &str) -> String {
    // Yew 0.23 breaks off after 16 ms even if children still await their new props, which leaves old figures on a
    // page that says it is ready. Nothing else reads this clock, and while it stands still each update is whole.
    let glue = glue.replace("Date.now()", "0");
    format!("{glue}\nvar licences = {};", serde_json::json!(notices))
}

fn trunk_folder(variable: &str) -> Result<PathBuf> {
    Ok(env::var_os(variable).ok_or_else(|| format!("{variable} is not set; run scripts/build"))?.into())
}

/// Every `.css` file in the folder: the theme, then the rest by name.
fn stylesheet(folder: &Path) -> Result<String> {
    let mut files = at(folder, fs::read_dir)?.map(|entry| Ok(entry?.path())).collect::<Result<Vec<_>>>()?;
    files.retain(|file| file.extension().is_some_and(|extension| extension == "css"));
    files.sort_by_key(|file| (!file.ends_with("theme.css"), file.clone()));
    files.iter().map(|file| at(file, fs::read_to_string)).collect()
}

/// Runs a file operation, naming the path if it fails.
fn at<'a, T>(path: &'a Path, operation: impl FnOnce(&'a Path) -> io::Result<T>) -> Result<T> {
    operation(path).map_err(|problem| format!("{}: {problem}", path.display()).into())
}
