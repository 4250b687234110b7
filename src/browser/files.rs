//! Reading files that the reader gives us, and saving files for them. Nothing leaves the device.

use futures_channel::oneshot;
use gloo::events::EventListener;
use gloo::file::{File, ObjectUrl};
use gloo::timers::callback::Timeout;
use gloo::utils::document;
use js_sys::{Array, JsString};
use shardlab::run::{Pace, Problem};
use wasm_bindgen::JsCast;
use web_sys::{Blob, FileList, FileReader, HtmlAnchorElement};

/// How much of a file is copied out of the browser between pauses, in UTF-16 units.
const SLICE: u32 = 1 << 18;

pub fn first(files: Option<FileList>) -> Option<File> {
    files?.get(0).map(File::from)
}

/// Copies the text in slices, as a large file taken whole would freeze the page.
pub async fn text_of(file: &gloo::file::Blob, pace: &Pace) -> Result<String, Problem> {
    let unreadable = "The browser could not read it. Is it a folder, or has it moved?";
    let whole = decode(file).await.ok_or(Problem::new(unreadable))?;
    let (mut text, mut start) = (String::with_capacity(file.size() as usize), 0);
    while start < whole.length() {
        // A character of two units must stay in one slice.
        let is_cut = whole.code_point_at(start + SLICE - 1).as_f64() > Some(65_535.0);
        let end = start + SLICE + u32::from(is_cut);
        text.push_str(&String::from(whole.slice(start, end)));
        pace.pause("Reading the file", start as usize, whole.length() as usize).await;
        start = end;
    }
    Ok(text)
}

async fn decode(file: &gloo::file::Blob) -> Option<JsString> {
    let (reader, (sender, ended)) = (FileReader::new().ok()?, oneshot::channel());
    let _listener = EventListener::once(&reader, "loadend", move |_| sender.send(()).unwrap_or(()));
    reader.read_as_text(file.as_ref()).ok()?;
    ended.await.ok()?;
    reader.result().ok()?.dyn_into().ok()
}

/// A file that is built up in the browser's memory rather than ours.
#[derive(Default)]
pub struct Download(Array);

impl Download {
    pub fn push(&self, bytes: &[u8]) {
        // A blob copies plain bytes as it is made, but not other blobs, so the last step stays short.
        self.0.push(gloo::file::Blob::new(bytes).as_ref());
    }

    pub fn save_as(self, name: &str) {
        save(Blob::new_with_blob_sequence(&self.0).expect("only blobs were pushed"), name);
    }
}

pub fn save_text(text: &str, name: &str) {
    save(gloo::file::Blob::new(text.as_bytes()).into(), name);
}

pub fn save(blob: Blob, name: &str) {
    let address = ObjectUrl::from(blob);
    let link: HtmlAnchorElement = document().create_element("a").expect("a valid tag").unchecked_into();
    link.set_href(&address);
    link.set_download(name);
    link.click();
    // Some browsers read the address only once the reader has confirmed the save.
    Timeout::new(60_000, move || drop(address)).forget();
}
