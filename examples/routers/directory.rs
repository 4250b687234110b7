use std::collections::BTreeMap;

/// One entry for each tenant, so any of them can be moved alone.
/// The price: every request depends on this table.
pub type Directory = BTreeMap<String, usize>;

/// Keys look like `acme:17`. All of a tenant's keys share a server.
pub fn route(directory: &Directory, key: &str) -> Option<usize> {
    let (tenant, _) = key.split_once(':')?;
    directory.get(tenant).copied()
}
