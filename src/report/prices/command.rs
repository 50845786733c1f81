//! The `bench` command that times a price's two cases again.

use itertools::Itertools;

use crate::dataset::case::{Api, Flag, Raster, Setting, Size};
use crate::report::names::uses;
use crate::report::sanitize;
use crate::results::{Price, Results};

/// A command line, or for a run in a browser the end of the page's address.
pub fn repeating(price: &Price, results: &Results) -> String {
    let (both, settings) = (price.cases.map(|case| &results.results[case]), &results.settings);
    let list = |values: &mut dyn Iterator<Item = String>| values.dedup().join(",");
    let mut flags = vec![("mode", list(&mut both.iter().map(|it| it.case.mode.to_string())))];
    for &flag in Flag::ALL {
        let values = both.iter().filter(|it| uses(it, flag)).map(|it| it.case.get(flag));
        let values = values.collect_vec();
        // Without `--batch`, bench times both of its ends.
        if flag == Flag::Batch || values.iter().any(|value| *value != flag.default_setting()) {
            flags.push((flag.into(), list(&mut values.iter().map(Setting::to_string))));
        }
    }
    let sizes = both.map(|it| settings.size_of(&it.case));
    if sizes != [Size::default(); 2] {
        flags.push(("size", list(&mut sizes.iter().map(Size::to_string))));
    }
    if settings.raster_of(&both[0].case) == Raster::Off {
        flags.push(("raster", Raster::Off.to_string()));
    }
    let api = results.gl.api;
    if !matches!(api, Api::Compat | Api::Webgl2) {
        flags.push(("api", api.to_string()));
    }
    let (start, lead, equals) =
        if api.is_webgl() { ("?bench", "&", "=") } else { ("cuberace bench", " --", " ") };
    let words = flags.iter().map(|(flag, values)| format!("{lead}{flag}{equals}{values}"));
    let unchecked = (!settings.verify).then(|| format!("{lead}no-verify"));
    sanitize(&format!("{start}{}", words.chain(unchecked).format("")))
}
