//! The settings that every scene has. Each strategy declares its own beside its rule.

use crate::placement::{self, Cluster, KEY_TYPE, STRATEGIES, Strategy, key_type};
use crate::refuse;
use crate::run::words::quoted;
use crate::run::{Kind, Problem, Run, Setting};
use crate::workload::{EventKey, KeyType, MAX_KEYS, Workload};

pub const STRATEGY: Setting = Setting {
    name: "strategy",
    label: "Strategy",
    help: "The rule that gives each key a server.",
    default: "ring",
    kind: Kind::Choice(|| STRATEGIES.iter().map(|strategy| (strategy.id, strategy.name)).collect()),
};

pub const SERVERS: Setting = Setting {
    name: "servers",
    label: "Starting servers",
    help: "A count, or names with optional weights, such as east,west*2.",
    default: "3",
    kind: Kind::Text(|text| Cluster::parse(text).map(drop)),
};

pub const KEYS: Setting = Setting {
    name: "keys",
    label: "Keys",
    help: "How many keys to make.",
    default: "30",
    kind: Kind::Whole {
        min: 0,
        max: MAX_KEYS as u64,
        stops: &[12, 30, 100, 400, 1000, 4000, 10_000, 50_000, 100_000, 1_000_000],
    },
};

pub const WORKLOAD: Setting = Setting {
    name: "workload",
    label: "Workload",
    help: "What the keys look like.",
    default: "users",
    kind: Kind::Choice(|| {
        vec![("users", "User ids"), ("events", "Events"), ("tenants", "Tenant rows"), (LOADED, "Your keys")]
    }),
};

/// The workload whose keys come from a file.
pub const LOADED: &str = "file";

pub const REKEY: Setting = Setting {
    name: "rekey",
    label: "Key starts with",
    help: "Leading with something other than the time spreads new writes, and scatters recent ones.",
    default: "time",
    kind: Kind::Choice(|| vec![("time", "Time"), ("source", "Sensor hash"), ("bucket", "Bucket")]),
};

pub const FILE: Setting = Setting {
    name: "file",
    label: "Fingerprint",
    help: "Identifies a loaded list of keys without revealing any of them.",
    default: "",
    kind: Kind::Text(check_fingerprint),
};

pub const SKEW: Setting = Setting {
    name: "skew",
    label: "Traffic skew",
    help: "The Zipf exponent. At 0 all keys are equally busy; at 1 the tenth gets a tenth of the first's traffic.",
    default: "0",
    kind: Kind::Number { min: 0.0, max: 3.0, stops: &[0.0, 0.25, 0.5, 0.75, 1.0, 1.25, 1.5, 2.0, 3.0] },
};

pub const COPIES: Setting = Setting {
    name: "copies",
    label: "Copies",
    help: "How many different servers hold each key.",
    default: "1",
    kind: Kind::Whole { min: 1, max: 3, stops: &[1, 2, 3] },
};

pub const CAPACITY: Setting = Setting {
    name: "capacity",
    label: "Capacity, %",
    help: "The traffic one server can take, as a percentage of its fair share at the start.",
    default: "160",
    kind: Kind::Whole { min: 100, max: 100_000, stops: &[100, 110, 125, 140, 160, 200, 300, 500] },
};

pub const SEED: Setting = Setting {
    name: "seed",
    label: "Seed",
    help: "Changes every hash, to show how much is luck.",
    default: "0",
    kind: Kind::Whole { min: 0, max: u64::MAX, stops: &[] },
};

fn check_fingerprint(text: &str) -> Result<(), Problem> {
    if !text.is_empty() && (text.len() != 16 || !text.bytes().all(|byte| byte.is_ascii_hexdigit())) {
        refuse!("{} is not the fingerprint of a key file.", quoted(text));
    }
    Ok(())
}

/// The settings that strategies declare. A shared one is as the first to use it has it.
pub fn of_strategies() -> Vec<Setting> {
    let mut settings = Vec::new();
    for setting in STRATEGIES.iter().flat_map(|strategy| strategy.settings) {
        if !settings.contains(setting) {
            settings.push(*setting);
        }
    }
    settings
}

/// Everything but the choice of strategy, in the order that links use.
pub(super) fn shared() -> impl Iterator<Item = Setting> {
    let rest = [KEYS, WORKLOAD, KEY_TYPE, REKEY, FILE, SKEW, COPIES, CAPACITY, SEED];
    [SERVERS].into_iter().chain(of_strategies()).chain(rest)
}

/// Switches strategy. A shared setting that was left at its default takes the new strategy's default.
pub fn choose_strategy(run: &mut Run, id: &str) -> Result<(), Problem> {
    let old = strategy(run);
    run.set(&STRATEGY, id)?;
    for setting in of_strategies() {
        let default =
            |under: &Strategy| under.settings.iter().find(|own| **own == setting).unwrap_or(&setting).default;
        if run.text(&setting) == default(old) {
            run.set(&setting, default(strategy(run)))?;
        }
    }
    Ok(())
}

/// Whether a setting bears on a run under `strategy`.
pub(super) fn applies(setting: &Setting, run: &Run, strategy: &Strategy) -> bool {
    match setting.name {
        name if name == KEYS.name => workload(run).is_some(),
        name if name == FILE.name => workload(run).is_none(),
        name if name == KEY_TYPE.name => strategy.system().is_some() || key_type(run) != KeyType::Text,
        name if name == REKEY.name => matches!(workload(run), Some(Workload::Events(_))),
        _ => {
            strategy.settings.contains(setting)
                || STRATEGIES.iter().all(|other| !other.settings.contains(setting))
        }
    }
}

pub fn strategy(run: &Run) -> &'static Strategy {
    placement::strategy(run.text(&STRATEGY)).expect("checked when it was set")
}

/// `None` when the keys come from a file.
pub fn workload(run: &Run) -> Option<Workload> {
    Some(match (run.text(&WORKLOAD), run.text(&REKEY)) {
        (LOADED, _) => return None,
        _ if key_type(run) != KeyType::Text => Workload::Ids(key_type(run)),
        ("users", _) => Workload::Users,
        ("tenants", _) => Workload::Tenants,
        ("events", "source") => Workload::Events(EventKey::Source),
        ("events", "bucket") => Workload::Events(EventKey::Bucket),
        _ => Workload::Events(EventKey::Time),
    })
}
