//! What a name that does not exist was probably meant to be.

/// The most alike of `names`, whatever the case of the letters, if any is much alike.
pub fn nearest_name<'a>(wrong: &str, names: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let plain = |name: &str| name.to_lowercase().replace('_', "");
    let likeness = |name| strsim::normalized_damerau_levenshtein(&plain(wrong), &plain(name));
    let rated = names.into_iter().map(|name| (likeness(name), name));
    rated.max_by(|a, b| a.0.total_cmp(&b.0)).filter(|best| best.0 >= 0.6).map(|best| best.1)
}
