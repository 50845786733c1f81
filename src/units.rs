//! Numbers as people read them.

/// `1234567` as `1,234,567`.
pub fn grouped(number: u64) -> String {
    match number {
        ..1000 => number.to_string(),
        _ => format!("{},{:03}", grouped(number / 1000), number % 1000),
    }
}

/// Three significant digits, and every digit before the point.
pub fn rounded(value: f64) -> String {
    let shown: f64 = format!("{value:.2e}").parse().unwrap_or(value);
    let magnitude = if shown == 0.0 { 2.0 } else { shown.abs().log10().floor() };
    format!("{value:.*}", (2.0 - magnitude).clamp(0.0, 5.0) as usize)
}

/// `1234567.0` as `1.23M`.
pub fn short(value: f64) -> String {
    let (number, prefix) = scaled(value);
    format!("{number}{prefix}")
}

/// `1234567` as `1.23 MB`.
pub fn bytes(count: u64) -> String {
    let (number, prefix) = scaled(count as f64);
    format!("{number} {prefix}B")
}

/// `4294967296` as `4.00 GiB`.
pub fn memory(bytes: u64) -> String {
    let steps = [(40, "TiB"), (30, "GiB"), (20, "MiB"), (10, "KiB")];
    match steps.into_iter().find(|(bits, _)| bytes >> bits > 0) {
        Some((bits, unit)) => format!("{:.2} {unit}", bytes as f64 / f64::from(bits).exp2()),
        None => format!("{bytes} B"),
    }
}

/// `1 cube`, `2 cubes`.
pub fn counted(number: u64, noun: &str) -> String {
    format!("{} {noun}{}", grouped(number), if number == 1 { "" } else { "s" })
}

fn scaled(value: f64) -> (String, &'static str) {
    let steps = [(1e12, "T"), (1e9, "G"), (1e6, "M"), (1e3, "k")];
    match steps.into_iter().find(|(unit, _)| value >= unit * 0.9995) {
        Some((unit, prefix)) => (rounded(value / unit), prefix),
        None if value.fract() == 0.0 => (format!("{value:.0}"), ""),
        None => (rounded(value), ""),
    }
}

/// Rounds a count down to two significant digits, and at least 1.
pub fn two_digits(count: u32) -> u32 {
    let unit = 10u32.pow(count.max(10).ilog10() - 1);
    (count / unit * unit).max(1)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rounding_never_shows_a_fourth_digit() {
        assert_eq!([0.01234, 9.996, 99.96, 1234.5].map(rounded), ["0.0123", "10.0", "100", "1234"]);
        assert_eq!([0.0, 36.0, 999_700.0, 1.234e9].map(short), ["0", "36", "1.00M", "1.23G"]);
        assert_eq!([0, 192, 8_760_000].map(bytes), ["0 B", "192 B", "8.76 MB"]);
        assert_eq!([1023, 5 << 20, 3 << 29].map(memory), ["1023 B", "5.00 MiB", "1.50 GiB"]);
        assert_eq!([999, 1_002_030].map(grouped), ["999", "1,002,030"]);
        assert_eq!([1, 2000].map(|n| counted(n, "cube")), ["1 cube", "2,000 cubes"]);
    }
}
