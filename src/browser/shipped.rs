//! The page as it was shipped. A page opened from a file cannot fetch itself, so it is kept before the app draws.

use gloo::utils::document_element;
use wasm_bindgen::JsCast;
use web_sys::Element;

pub struct Shipped(Element);

impl Shipped {
    pub fn keep() -> Self {
        let page = Self(document_element().clone_node_with_deep(true).expect("a page").unchecked_into());
        // The loader unpacks this afresh at each start.
        page.part("#styles").iter().for_each(Element::remove);
        // What the published site adds holds what a lone file has in its place.
        while let Some(added) = page.part("[data-site]") {
            added.set_outer_html(&added.get_attribute("data-site").unwrap_or_default());
        }
        page
    }

    fn part(&self, selector: &str) -> Option<Element> {
        self.0.query_selector(selector).ok().flatten()
    }

    pub fn class_block(&self) -> String {
        self.part("script#class").and_then(|block| block.text_content()).unwrap_or_default()
    }

    /// The whole file, with other text in its class block.
    pub fn with_class_block(&self, json: &str) -> Option<String> {
        let (block, own) = (self.part("script#class")?, self.class_block());
        block.set_text_content(Some(json));
        let html = ["<!doctype html>\n", &self.0.outer_html()].concat();
        block.set_text_content(Some(&own));
        Some(html)
    }
}
