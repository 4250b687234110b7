//! Loading keys from a chosen, dropped or pasted list, and exporting a placement.

use crate::browser::files::{self, Download};
use crate::ui::session::{Motion, Session};
use crate::ui::widgets::{file_button, on_submit};
use gloo::events::{EventListener, EventListenerOptions};
use gloo::file::File;
use gloo::utils::document;
use shardlab::run::words::quoted;
use shardlab::run::{Job, Pace, Problem};
use shardlab::scene::settings::{FILE, LOADED, SKEW, WORKLOAD};
use shardlab::scene::{Placed, export_placement};
use shardlab::workload::list;
use std::rc::Rc;
use wasm_bindgen::JsCast;
use yew::prelude::*;

/// `source` names the list in messages.
fn load(
    session: &Session,
    source: String,
    text: impl AsyncFnOnce(&Pace) -> Result<String, Problem> + 'static,
) {
    let (engine, waiting) = (session.workshop().engine.clone(), session.run_awaiting_file());
    let job = Job::new(async move |pace| {
        let list = list::read(&text(pace).await?, pace).await?;
        Ok((engine.keep_file(list.keys, pace).await, list.reading))
    });
    session.run_errand(job, move |session, read: Result<(String, String), Problem>| {
        let (fingerprint, reading) = match read {
            Ok(read) => read,
            Err(problem) => return session.complain(problem.within(source)),
        };
        let differs = waiting.as_ref().is_some_and(|run| ![&fingerprint[..], ""].contains(&run.text(&FILE)));
        session.edit(Motion::Play, |run| {
            match waiting {
                Some(waiting) => *run = waiting,
                // The file's own counts say how skewed its traffic is.
                None => run.set(&SKEW, "0")?,
            }
            run.set(&WORKLOAD, LOADED)?;
            run.set(&FILE, &fingerprint)
        });
        let warning = if differs { " These are not the keys that the link was made with." } else { "" };
        session.tell(format!("{source}: {reading}{warning}"));
    });
}

impl Session {
    fn run_awaiting_file(&self) -> Option<shardlab::run::Run> {
        self.refused().filter(|run| self.workshop().engine.lacks_file(run))
    }
}

fn load_file(session: &Session, file: File) {
    load(session, quoted(&file.name()), async move |pace| {
        list::check_size(file.size())?;
        files::text_of(&file, pace).await
    });
}

fn keys_button(session: &Session, label: &'static str) -> Html {
    file_button(label, session.on(load_file))
}

pub fn missing_file_remedy(session: &Session) -> Html {
    session.run_awaiting_file().map(|_| keys_button(session, "Choose the file")).unwrap_or_default()
}

/// Lets a file be dropped anywhere on the page.
#[hook]
pub fn use_file_drop(session: &Session) {
    let session = session.clone();
    use_effect_with((), move |()| {
        let listeners = ["dragover", "drop"].map(|kind| {
            let session = session.clone();
            EventListener::new_with_options(
                &document(),
                kind,
                EventListenerOptions::enable_prevent_default(),
                move |event| {
                    let carried = event.dyn_ref().and_then(DragEvent::data_transfer);
                    if let Some(carried) =
                        carried.filter(|carried| carried.types().includes(&"Files".into(), 0))
                    {
                        event.prevent_default();
                        files::first(carried.files())
                            .filter(|_| kind == "drop")
                            .into_iter()
                            .for_each(|file| load_file(&session, file));
                    }
                },
            )
        });
        move || drop(listeners)
    });
}

/// `placed` is what an export would save. A comparison has no single placement.
pub fn file_controls(session: &Session, placed: Option<&Rc<Placed>>) -> Html {
    let pasted = on_submit(session, |session, field| {
        let text = field("keys");
        load(session, "Pasted keys".into(), async move |_| Ok(text))
    });
    let export = placed.cloned().map(|placed| session.on(move |session, _| export(session, placed.clone())));
    html! {
        <form class="closes" onsubmit={pasted}>
            <h2>{ "Your own keys" }</h2>
            <p>{ "One key a line, or CSV of key and request count. Choose a file, drop it on the page or paste it here. Nothing is uploaded." }</p>
            <textarea name="keys" rows="2" required=true spellcheck="false" aria-label="Keys to paste" placeholder="user:1,120\nuser:2,7" />
            <div class="row">
                { keys_button(session, "Load keys") }
                <button>{ "Use pasted" }</button>
                if let Some(export) = export {
                    <button type="button" class="closes" disabled={session.is_busy()} onclick={export}>{ "Export placement" }</button>
                }
            </div>
        </form>
    }
}

fn export(session: &Session, placed: Rc<Placed>) {
    let job = Job::new(async move |pace| {
        let download = Download::default();
        export_placement(&placed, pace, |bytes| download.push(bytes)).await;
        download
    });
    session.run_errand(job, |_, download| download.save_as("placement.csv"));
}
