//! Whole numbers as people type them. Every option that takes a count reads it here.

use itertools::Itertools;

/// Reads `10000`, `10k`, `1.5M`, `1e4`, `10_000`, `10 000` or `10,000`.
pub fn parse_count(text: &str) -> Option<u32> {
    let commas_group = has_thousands_commas(text);
    let is_spacing = |c: char| c.is_whitespace() || c == '_' || c == ',' && commas_group;
    let digits = text.to_lowercase().replace(is_spacing, "");
    let (number, scale) = match (digits.strip_suffix('k'), digits.strip_suffix('m')) {
        (Some(number), _) => (number, 1e3),
        (_, Some(number)) => (number, 1e6),
        _ => (digits.as_str(), 1.0),
    };
    // "10.000" is ten to some people and ten thousand to others.
    let ambiguous = scale == 1.0 && number.contains('.') && !number.contains('e');
    let count = number.parse::<f64>().ok()? * scale;
    let whole = (count - count.round()).abs() < 1e-6;
    u32::try_from(count.round() as i64).ok().filter(|_| whole && !ambiguous)
}

/// Whether `text` is digits, with a comma before each group of three.
fn has_thousands_commas(text: &str) -> bool {
    let mut groups = text.trim().split(',');
    text.trim().chars().all(|c| c.is_ascii_digit() || c == ',')
        && groups.next().is_some_and(|first| (1..=3).contains(&first.len()))
        && groups.all(|group| group.len() == 3)
}

/// Reads a list of counts, each with `parse`. A comma may also group thousands, so a text that
/// makes sense both ways is refused.
pub fn parse_counts<T>(
    text: &str,
    parse: impl Fn(&str) -> Result<T, String>,
) -> Result<Vec<T>, String> {
    let items: Vec<&str> = super::values::split_list(text).map(str::trim).collect();
    // No count in a list starts with a zero, so "10,000" is one number.
    let is_list = items[1..].iter().all(|item| !item.starts_with('0') || item.contains('.'));
    let as_list = is_list.then(|| items.iter().copied().map(&parse).try_collect());
    let as_number = (items.len() > 1 && has_thousands_commas(text)).then(|| parse(text));
    match (as_list, as_number) {
        (Some(Ok(_)), Some(Ok(_))) => Err(format!(
            "it could be one number or a list; write {} for one number, or \"{}\" for a list",
            items.concat(),
            items.join(", ")
        )),
        (Some(Ok(list)), _) => Ok(list),
        (_, Some(number)) => Ok(vec![number?]),
        (Some(error), None) => error,
        (None, None) => Err("commas separate the counts of a list, and none may start with 0; \
                             write 1000 or 1k for 1,000"
            .into()),
    }
}

#[cfg(test)]
mod tests {
    use crate::dataset::case::{Cubes, Subdivide, Value};

    fn cubes(text: &str) -> Result<Vec<u32>, String> {
        Ok(Cubes::parse_list(text)?.iter().map(|cubes| cubes.0).collect())
    }

    #[test]
    fn counts_are_read_as_people_type_them() {
        for text in ["10000", "10k", " 10 K ", "10_000", "10,000", "10\u{202f}000", "1e4", "0.01M"]
        {
            assert_eq!(cubes(text), Ok(vec![10_000]), "{text}");
        }
        assert_eq!(cubes("1,500,000"), Ok(vec![1_500_000]));
        assert_eq!(cubes("1,100,10k"), Ok(vec![1, 100, 10_000]));
        assert_eq!(cubes("1,100, 0.5M,"), Ok(vec![1, 100, 500_000]));
        assert_eq!(Subdivide::parse_list("1k"), Ok(vec![Subdivide(1000)]));
        for text in ["0", "-1", "17M", "1.5", "10.000", "nan", "inf", "", ",", "k", "5k,2,048"] {
            assert!(cubes(text).is_err(), "{text}");
        }
    }

    #[test]
    fn a_text_with_two_readings_is_refused_and_both_ways_to_write_it_work() {
        let message = cubes("12,500").unwrap_err();
        assert!(message.contains("12500 for one") && message.contains("\"12, 500\""), "{message}");
        assert_eq!((cubes("12500"), cubes("12, 500")), (Ok(vec![12_500]), Ok(vec![12, 500])));
        // Where only one reading is possible, that one is taken.
        assert_eq!(Cubes::parse("12,500"), Ok(Cubes(12_500)));
        assert!(Cubes::parse("12, 500").is_err());
        assert_eq!(cubes("100,200,400"), Ok(vec![100, 200, 400]));
        assert_eq!(Subdivide::parse_list("1,100"), Ok(vec![Subdivide(1), Subdivide(100)]));
    }

    #[test]
    fn a_printed_count_reads_back() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..1000 {
            let count = random.u32(1..=16_000) * [1, 10, 1000][random.usize(..3)];
            assert_eq!(cubes(&Cubes(count).to_string()), Ok(vec![count]));
            let grouped = cubes(&crate::units::grouped(count.into()));
            assert!(grouped.is_err() || grouped == Ok(vec![count]), "{count}");
        }
    }
}
