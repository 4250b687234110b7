//! Reading files that the reader gives us, and saving files for them. Nothing leaves the device.

use gloo::file::futures::read_as_text;
use gloo::file::{File, ObjectUrl};
use gloo::timers::callback::Timeout;
use gloo::utils::document;
use js_sys::{Array, Uint8Array};
use shardlab::run::Problem;
use wasm_bindgen::JsCast;
use web_sys::{Blob, FileList, HtmlAnchorElement};

pub fn first(files: Option<FileList>) -> Option<File> {
    files?.get(0).map(File::from)
}

pub async fn text_of(file: &File) -> Result<String, Problem> {
    read_as_text(file)
        .await
        .map_err(|_| Problem::new("The browser could not read it. Is it a folder, or has it moved?"))
}

/// A file that is built up in the browser's memory rather than ours.
#[derive(Default)]
pub struct Download(Array);

impl Download {
    pub fn push(&self, bytes: &[u8]) {
        self.0.push(&Uint8Array::from(bytes));
    }

    pub fn save_as(self, name: &str) {
        let address =
            ObjectUrl::from(Blob::new_with_u8_array_sequence(&self.0).expect("only bytes were pushed"));
        let link: HtmlAnchorElement = document().create_element("a").expect("a valid tag").unchecked_into();
        link.set_href(&address);
        link.set_download(name);
        link.click();
        // Some browsers read the address only once the reader has confirmed the save.
        Timeout::new(60_000, move || drop(address)).forget();
    }
}
