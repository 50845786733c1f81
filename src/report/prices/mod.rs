//! A run of `cuberace costs` as people read it: the cells and sentences that every format shares.

mod command;
pub mod several;
pub mod text;

use itertools::Itertools;
use serde::Serialize;

use super::figures::number;
use super::sanitize;
use crate::dataset::case::Size;
use crate::results::{Estimate, Item, Price, Processor, Results, Status};
use crate::units::two_digits;
use crate::units::{grouped, rounded};

/// How to read the prices.
pub const LEGEND: &str = "Each price is the difference between two cases. Times are in \
    nanoseconds (ns); a million of them are 1 ms.";

/// A run's prices, by the processor that pays them.
#[derive(Serialize)]
pub struct PriceTable {
    /// The CPU's, then the GPU's.
    pub groups: Vec<PriceGroup>,
}

/// The prices of one processor.
#[derive(Serialize)]
pub struct PriceGroup {
    /// Whose they are.
    pub heading: &'static str,
    /// The colour of their bars.
    pub color: [u8; 3],
    /// A row for each.
    pub rows: Vec<PriceRow>,
}

/// One price.
#[derive(Serialize)]
pub struct PriceRow {
    /// `a draw`.
    pub name: &'static str,
    /// The nanoseconds, if they are more than noise.
    pub ns: Option<Estimate>,
    /// Those as text, or else why there are none, in a few words.
    pub figure: String,
    /// `21.0 to 23.5`, or nothing.
    pub interval: String,
    /// The `bench` command or the address that times its two cases.
    pub command: String,
    /// What to do with their times.
    pub working: String,
}

impl PriceTable {
    /// `None` unless the run is a price list.
    pub fn of(results: &Results) -> Option<Self> {
        let groups = [
            (Processor::Cpu, "The program and the driver", [0x00, 0x72, 0xb2]),
            (Processor::Gpu, "The drawing itself", [0xe6, 0x9f, 0x00]),
        ];
        let groups = groups.map(|(processor, heading, color)| {
            let own = results.prices.iter().filter(|price| price.item.processor() == processor);
            PriceGroup { heading, color, rows: own.map(|price| row(price, results)).collect() }
        });
        (!results.prices.is_empty()).then(|| Self { groups: groups.into() })
    }

    /// Every row.
    pub fn rows(&self) -> impl Iterator<Item = &PriceRow> {
        self.groups.iter().flat_map(|group| &group.rows)
    }

    /// The prices that get a bar.
    pub fn values(&self) -> impl Iterator<Item = f64> {
        self.rows().filter_map(|row| Some(row.ns?.value))
    }
}

fn name(item: Item) -> &'static str {
    match item {
        Item::VertexCall => "a vertex call",
        Item::Draw => "a draw",
        Item::Uniform => "a change of uniform",
        Item::SecondUniform => "a second uniform",
        Item::Buffer => "a change of buffer",
        Item::Vao => "a change of VAO",
        Item::Texture => "a change of texture",
        Item::Program => "a change of program",
        Item::Upload => "an upload",
        Item::Byte => "a byte of an upload",
        Item::Fence => "a fence",
        Item::Triangle => "a triangle",
        Item::Pixel => "a pixel",
    }
}

fn row(price: &Price, results: &Results) -> PriceRow {
    let (figure, interval) = match (price.distinct_ns(), price.ns) {
        (Some(ns), _) => (number(ns.value), format!("{} to {}", number(ns.low), number(ns.high))),
        (_, Some(ns)) if ns.samples < 2 => ("too few rounds".into(), String::new()),
        (_, Some(ns)) if ns.high > 0.0 => {
            (WITHIN_NOISE.into(), format!("under {}", rounded(ns.high.max(1e-5))))
        }
        (_, Some(_)) => (WITHIN_NOISE.into(), String::new()),
        (_, None) => {
            let status = untimed(price, results).map(|(status, _)| status.to_string());
            (status.unwrap_or("not measured".into()), String::new())
        }
    };
    PriceRow {
        name: name(price.item),
        ns: price.distinct_ns(),
        figure,
        interval,
        command: command::repeating(price, results),
        working: working(price, results),
    }
}

const WITHIN_NOISE: &str = "within noise";

/// How one of a price's cases ended and why, if it was not timed.
fn untimed<'a>(price: &Price, results: &'a Results) -> Option<(Status, &'a str)> {
    let mut cases = price.cases.iter().map(|&case| &results.results[case]);
    cases.find_map(|case| Some((case.status(), case.reason()?)))
}

/// How to get a price from the times of its two cases.
fn working(price: &Price, results: &Results) -> String {
    let extra = |item: Item| {
        let counts = price.cases.map(|case| results.results[case].counts.get(&item).copied());
        i128::from(counts[1].unwrap_or(0)) - i128::from(counts[0].unwrap_or(0))
    };
    // To multiply or divide by 1 is no step.
    let count = |item| Some(extra(item).unsigned_abs() as u64).filter(|&it| it != 1).map(grouped);
    if price.ns.is_none() {
        return String::new();
    }
    // A handful among thousands would only make the sentence longer.
    let matters = |other: &&Price| {
        let own_ns = price.ns.map_or(0.0, |ns| ns.value) * extra(price.item) as f64;
        let ns = other.distinct_ns().map_or(0.0, |ns| ns.value) * extra(other.item) as f64;
        price.item.takes_off(other.item, results.gl.software) && ns.abs() > 0.01 * own_ns.abs()
    };
    let others = results.prices.iter().filter(matters).map(|other| {
        let verb = if extra(other.item) > 0 { "take off" } else { "add" };
        let times = count(other.item).map_or(String::new(), |count| format!(" {count} times"));
        format!(", {verb}{times} the price of {}", name(other.item))
    });
    let (time, others) = (price.time, others.format(""));
    let divide =
        count(price.item).map_or(String::new(), |count| format!(", and divide by {count}"));
    format!("Subtract the {time} times{others}{divide}.")
}

/// What the prices show, the main finding first.
pub fn findings(results: &Results) -> Vec<String> {
    let ns = |item| {
        let price = results.prices.iter().find(|price| price.item == item)?;
        Some(price.distinct_ns()?.value)
    };
    let worth = |dear, cheap, nouns: &str| {
        let ratio = Some(ns(dear)? / ns(cheap)?).filter(|&ratio| ratio >= 1.5)?;
        let ratio = if ratio < 10.0 {
            format!("{ratio:.1}")
        } else {
            grouped(two_digits(ratio.round() as u32).into())
        };
        Some(format!("{} costs as much as {ratio} {nouns}.", capitalised(name(dear))))
    };
    let objects = ns(Item::Draw).zip(ns(Item::Uniform)).map(|(draw, uniform)| {
        let most = grouped(two_digits((1e9 / 60.0 / (draw + uniform)) as u32).into());
        format!(
            "An object with its own position and draw costs {} ns. That allows at most {most} of \
             them at 60 frames a second.",
            number(draw + uniform)
        )
    });
    let changes = [Item::Uniform, Item::Buffer, Item::Vao, Item::Texture, Item::Program];
    let changes = changes.into_iter().filter_map(|item| Some((item, ns(item)?)));
    let dearest = changes.max_by(|a, b| a.1.total_cmp(&b.1));
    let findings = [
        objects,
        dearest.and_then(|(change, _)| worth(change, Item::Draw, "draws")),
        worth(Item::Draw, Item::Triangle, "triangles"),
        worth(Item::Upload, Item::Byte, "of its bytes"),
        example(results),
    ];
    findings.into_iter().flatten().collect()
}

/// One prediction, worked out from the run's own prices.
fn example(results: &Results) -> Option<String> {
    const CUBES: u64 = 10_000;
    let ns = |item| Some(results.prices.iter().find(|it| it.item == item)?.distinct_ns()?.value);
    // From the prices as they are shown, so that a calculator gives the same.
    let sum = |parts: [(u64, Item); 2]| {
        let parts = parts.into_iter().filter_map(|(count, item)| Some((count, rounded(ns(item)?))));
        let parts = Some(parts.collect_vec()).filter(|parts| !parts.is_empty())?;
        let term = |(count, ns): &(u64, String)| {
            *count as f64 * ns.replace(',', "").parse().unwrap_or(0.0)
        };
        let ms = rounded(parts.iter().map(term).sum::<f64>() / 1e6);
        let terms =
            parts.iter().map(|(count, ns)| format!("{} × {ns}", grouped(*count))).join(" + ");
        Some((format!("{terms} ns, or {ms} ms"), ms.replace(',', "").parse::<f64>().ok()?))
    };
    let Size { width, height } = Size::default();
    let (calls, cpu_ms) = sum([(CUBES, Item::Draw), (CUBES, Item::Uniform)])?;
    let drawing = sum([(12 * CUBES, Item::Triangle), (u64::from(width * height), Item::Pixel)]);
    let whole = drawing.map_or(String::new(), |(drawing, gpu_ms)| {
        let (how, ms) = match results.gl.software {
            true => ("The CPU does both", cpu_ms + gpu_ms),
            false => ("The larger counts", cpu_ms.max(gpu_ms)),
        };
        format!(
            " Their triangles and the pixels take {drawing}. {how}, so a frame takes about {} ms.",
            rounded(ms)
        )
    });
    Some(format!(
        "To predict {} cubes with a draw and a uniform each: the calls take {calls}.{whole}",
        grouped(CUBES)
    ))
}

fn capitalised(name: &str) -> String {
    name[..1].to_uppercase() + &name[1..]
}

/// Why some prices have no figure.
pub fn reasons(results: &Results) -> Vec<String> {
    let untimed = results.prices.iter().filter_map(|price| {
        let Some((status, why)) = untimed(price, results) else {
            let is_hidden = price.ns.is_none() && price.item.processor() == Processor::Gpu;
            let name = capitalised(name(price.item));
            return is_hidden.then(|| format!("{name} (not measured): the CPU was the limit."));
        };
        // The user did not choose the case, and so cannot try another.
        let why = why.split_once("; try ").map_or(why, |(why, _)| why);
        Some(format!("{} ({status}): {}", capitalised(name(price.item)), sanitize(why)))
    });
    let is_noise = |price: &Price| price.ns.is_some_and(|ns| ns.samples > 1 && ns.low <= 0.0);
    let noise = results.prices.iter().any(is_noise).then(|| {
        format!("\"{WITHIN_NOISE}\" means that the case with more of it was not clearly slower.")
    });
    untimed.chain(noise).collect()
}

/// What kind of run this is, for its heading.
pub fn subject(results: &Results) -> String {
    let notes =
        [(!results.settings.verify, "pictures not checked"), (results.partial, "partial run")];
    let notes = notes.into_iter().filter(|(holds, _)| *holds).map(|(_, note)| note.into());
    let facts = ["Price list".into(), format!("{} context", results.gl.api)];
    facts.into_iter().chain(notes).chain(results.method.note()).join(" · ")
}
