//! The calendar clock and chance, which the model is always handed.

use js_sys::Date;
use shardlab::study::schedule::Moment;

pub fn moment() -> Moment {
    let date = Date::new_0();
    Moment::new(date.get_time() as i64, -date.get_timezone_offset() as i16)
}

pub fn random() -> u64 {
    getrandom::u64().expect("every browser has a source of random numbers")
}
