//! Icons, drawn here so that they do not depend on a font.

use yew::prelude::*;

#[derive(Clone, Copy)]
pub enum Icon {
    Logo,
    Plus,
    Cross,
    Bolt,
    Flame,
    Search,
    Undo,
    Redo,
    Play,
    Pause,
    Step,
    Down,
    Left,
    Right,
    Sun,
    Moon,
    Share,
    Screen,
    Scan,
    Table,
}

pub fn icon(icon: Icon) -> Html {
    let path = match icon {
        Icon::Logo => {
            return html! {
                <svg class="logo" viewBox="0 0 32 32" aria-hidden="true">
                    <path class="c0" d="M17 4a12 12 0 0 1 9.9 17.1" />
                    <path class="c1" d="M25.9 22.9a12 12 0 0 1-19.8 0" />
                    <path class="c2" d="M5.1 21.1A12 12 0 0 1 15 4" />
                </svg>
            };
        }
        Icon::Plus => "M8 3v10M3 8h10",
        Icon::Cross => "M4 4l8 8M12 4l-8 8",
        Icon::Bolt => "M9 1.5 3.5 9H8l-1 5.5L12.5 7H8z",
        Icon::Flame => {
            "M8 1.5c.5 3 4.5 4.5 4.5 8.5a4.5 4.5 0 0 1-9 0c0-1.5.7-2.7 1.7-3.5.2 1 .7 1.6 1.3 1.8C6.3 6 6.5 3.5 8 1.5z"
        }
        Icon::Search => "M11.5 7a4.5 4.5 0 1 1-9 0 4.5 4.5 0 0 1 9 0zM10.5 10.5 14 14",
        Icon::Undo => "M6 3 2.5 6.5 6 10M3 6.5h6.5a3.5 3.5 0 0 1 0 7H8",
        Icon::Redo => "M10 3l3.5 3.5L10 10M13 6.5H6.5a3.5 3.5 0 0 0 0 7H8",
        Icon::Play => "M4.5 3v10l8.5-5z",
        Icon::Pause => "M5.5 3v10M10.5 3v10",
        Icon::Step => "M3.5 3.5v9L10 8zM12.5 3.5v9",
        Icon::Down => "M4 6l4 4 4-4",
        Icon::Left => "M10 4 6 8l4 4",
        Icon::Right => "M6 4l4 4-4 4",
        Icon::Sun => {
            "M11 8a3 3 0 1 1-6 0 3 3 0 0 1 6 0zM8 1v1M8 14v1M1 8h1M14 8h1M3 3l.8.8M12.2 12.2l.8.8M3 13l.8-.8M12.2 3.8l.8-.8"
        }
        Icon::Moon => "M13.5 9.5A6 6 0 1 1 6.5 2.5a5 5 0 0 0 7 7z",
        Icon::Share => "M8 10V2M5 4.5 8 1.5l3 3M3 8v5.5h10V8",
        Icon::Table => "M2 3h12v10H2zM2 6.5h12M2 9.8h12M6 3v10",
        Icon::Screen => "M2 2.5h12v8H2zM8 10.5v3M5 13.5h6",
        Icon::Scan => {
            "M2.5 2.5h4v4h-4zM9.5 2.5h4v4h-4zM2.5 9.5h4v4h-4zM9.5 9.5h1M13.5 9.5v1M9.5 13.5v-1M12.5 13.5h1"
        }
    };
    html! { <svg class="icon" viewBox="0 0 16 16" aria-hidden="true"><path d={path} /></svg> }
}
