use std::hint::black_box;

fn depth(n: i64) -> i64 {
    if n == 0 { 0 } else { black_box(depth(black_box(n - 1))) + 1 }
}

fn main() {
    let mut kept: Vec<Vec<u8>> = vec![vec![]; 2400];
    match std::env::args().nth(1).unwrap().as_str() {
        "deep" => _ = depth(1_000_000),
        "endless" => _ = depth(-1),
        "churn" => (0..4 * 2400).for_each(|i| kept[i % 2400] = vec![1; 64 << 10]),
        "hog" => loop { kept.push(black_box(vec![1; 1 << 20])) },
        "huge" => kept.push(vec![1; 1 << 46]),
        _ => kept[black_box(2400)].clear(),
    }
    black_box(kept);
    println!("ok");
}
