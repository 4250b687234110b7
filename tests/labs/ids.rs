use crate::registry::assert_tidy;
use crate::{assert_near, figure, mean, run, try_run};
use shardlab::labs::Chance;
use shardlab::labs::ids::{LAB, Layout, Record};
use shardlab::placement::positions::hash;

fn decoded(link: &str) -> [f64; 3] {
    ["id-millis", "id-worker", "id-sequence"].map(|name| figure(link, name))
}

#[test]
fn an_id_decodes_to_its_last_bit_whatever_the_task() {
    let mut chance = Chance::new(1);
    let drawn = (0..20).map(|_| chance.bits() >> 1);
    for id in [0, (1 << 53) + 1, i64::MAX as u64].into_iter().chain(drawn) {
        let binary = format!("{id:064b}");
        let expected =
            [1..42, 42..52, 52..64].map(|bits| u64::from_str_radix(&binary[bits], 2).unwrap() as f64);
        for task in ["compare", "break", "route&routed=1000"] {
            assert_eq!(decoded(&format!("ids?id={id}&task={task}")), expected, "{id}");
        }
    }
    assert!(try_run("ids?id=9223372036854775808").err().unwrap().to_string().starts_with("id"));
}

#[test]
fn building_undoes_decoding_and_a_part_that_is_too_big_wraps() {
    let built = run("ids?task=build&millis=2199023255551&worker=1023&sequence=4095");
    assert!(built.headline.title.to_string().contains(&i64::MAX.to_string()));
    assert_eq!(decoded("ids?task=build&millis=5&worker=1024&sequence=4097"), [5.0, 0.0, 1.0]);
    assert_eq!(
        run("ids?task=build&worker=1024").headline.title.to_string(),
        "The worker does not fit its 10 bits."
    );
    assert_eq!(Layout::INSTAGRAM.build([(1 << 41) - 1, 8191, 1023]), u64::MAX);
}

#[test]
fn layouts_have_the_published_room() {
    let room = |layout| {
        ["years", "workers", "ids-per-ms"]
            .map(|name| figure(&format!("ids?task=build&layout={layout}"), name))
    };
    assert_near(room("snowflake")[0], 69.7, 0.05);
    assert_eq!(room("snowflake")[1..], [1024.0, 4096.0]);
    assert_eq!(room("instagram")[1..], [8192.0, 1024.0]);
    assert_eq!(room("custom&worker-bits=11"), [room("snowflake")[0] / 2.0, 2048.0, 4096.0]);
}

#[test]
fn counters_collide_on_every_shard_past_the_first_and_generators_never_do() {
    for (shards, seed) in (1..=6).flat_map(|shards| (0..20).map(move |seed| (shards, seed))) {
        let link = format!("ids?shards={shards}&seed={seed}");
        assert_eq!(figure(&link, "counter-repeats"), f64::from(4 * (shards - 1)));
        assert_eq!(figure(&link, "repeats"), 0.0);
    }
}

#[test]
fn faults_repeat_the_published_numbers_of_ids() {
    let repeats = |fault: &str| figure(&format!("ids?task=break&{fault}"), "repeats");
    assert_eq!(repeats("step-back=5&rate=10"), 50.0);
    assert_eq!([4096, 4097, 5000].map(|ids| repeats(&format!("fault=burst&burst={ids}"))), [0.0, 1.0, 904.0]);
    assert_eq!(repeats("fault=burst&burst=5000&layout=instagram"), 5000.0 - 1024.0);
    assert_eq!([repeats("step-back=0"), repeats("step-back=1")], [0.0, 0.0]);
}

#[test]
fn guards_serve_every_request_in_rising_order_at_the_price_of_a_wait() {
    for fault in ["step-back=20&rate=1000", "fault=burst&burst=100000", "step-back=2&rate=1", "fault=burst"] {
        for layout in ["snowflake", "instagram", "custom&sequence-bits=4"] {
            let findings = run(&format!("ids?task=break&{fault}&layout={layout}"));
            let Record::Break(trial) = findings.record() else { panic!("another task") };
            let [careless, guarded]: [Vec<u64>; 2] = trial
                .runs
                .each_ref()
                .map(|ticks| ticks.iter().flat_map(|tick| &tick.made).map(|made| made.0).collect());
            assert_eq!(guarded.len(), careless.len());
            assert!(guarded.is_sorted_by(|a, b| a < b), "{fault} {layout}");
        }
    }
    assert_eq!(figure("ids?task=break", "longest-wait-ms"), 4.0);
    assert_eq!(figure("ids?task=break&fault=burst", "waited"), 904.0);
}

#[test]
fn unhashed_ids_crowd_bucket_zero_at_low_rates() {
    // Ten seeds of 20,000 ids have a standard error of about 0.001.
    for (rate, expected) in [(100, 0.952), (1000, 0.632), (100_000, 0.01)] {
        let link = format!("ids?task=route&per-second={rate}");
        assert_near(mean(&link, "fullest-bucket", 10), expected, 0.004);
        assert_near(figure(&link, "fullest-formula"), expected, 0.001);
        assert!(run(&link).headline.title.to_string().contains("in bucket 0 of"));
    }
}

#[test]
fn a_hash_or_a_field_spreads_them_evenly() {
    for way in ["hash", "field", "field&layout=instagram"] {
        let link = format!("ids?task=route&route-by={way}");
        assert!(mean(&link, "fullest-bucket", 5) < 0.0025, "{way}");
        assert_near(mean(&link, "busiest-share", 5), 0.255, 0.005);
    }
}

#[test]
fn an_instagram_id_leads_back_to_its_users_logical_shard() {
    let findings = run("ids?task=route&route-by=field&layout=instagram&seed=3");
    let Record::Route(_, routed) = findings.record() else { panic!("another task") };
    for (user, &bucket) in routed.buckets.iter().enumerate() {
        assert_eq!(u64::from(bucket), hash(&user.to_string(), 3) % 8192);
    }
}

#[test]
fn every_task_is_tidy_in_the_most_lopsided_layouts() {
    let faults = ["break&step-back=0", "break&step-back=20&rate=1000", "break&fault=burst&burst=50000"];
    let routes = ["route&per-second=1000000", "route&route-by=hash", "route&route-by=field"];
    for task in ["compare&shards=6", "build&millis=9007199254740991"].iter().chain(&faults).chain(&routes) {
        for layout in
            ["instagram", "custom&worker-bits=6&sequence-bits=4", "custom&worker-bits=16&sequence-bits=16"]
        {
            assert_tidy(&LAB, &format!("ids?task={task}&layout={layout}&id={}", i64::MAX));
        }
    }
}
