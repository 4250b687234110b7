//! Five small routers, which the Build challenge shows as its solution: `cargo run --example routers`.

mod buckets;
mod directory;
mod hash;
mod range;
mod scatter;

fn main() {
    let bounds = [1000, 2000, 3000];
    println!("Range: order 2500 is on server {}", range::route(&bounds, 2500));
    println!("Range: orders 900 to 1100 are on servers {:?}", range::scan(&bounds, 900, 1100));
    println!(
        "Hash: user:7 is on server {} of 4, and {} of 5",
        hash::route(4, "user:7"),
        hash::route(5, "user:7")
    );

    let tenants = directory::Directory::from([("acme".into(), 2)]);
    println!("Directory: acme:17 is on server {:?}", directory::route(&tenants, "acme:17"));

    let mut homes: Vec<usize> = (0..1024).map(|bucket| bucket % 4).collect();
    buckets::add_server(&mut homes, 4);
    let moved = homes.iter().filter(|&&home| home == 4).count();
    println!(
        "Buckets: a fifth server takes {moved}, and user:7 is on server {}",
        buckets::route(&homes, "user:7")
    );

    println!("Scatter-gather: the top two are {:?}", scatter::top(&[vec![3, 9, 4], vec![8, 1]], 2));
}
