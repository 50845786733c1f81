//! Finds, for the values that an operand takes, a formula in the variables of the loops around it.
//! Every formula is checked against every value. Where none fits, the values become a table.

use std::fmt;

use super::Language;
use super::pattern::Quantity;

/// Up to this many values read better as a table than as a condition.
const SHORT_TABLE: usize = 8;

/// A constant plus some multiples of expressions.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Formula {
    constant: i64,
    terms: Vec<(i64, String)>,
}

impl Formula {
    pub fn number(constant: i64) -> Self {
        Self { constant, terms: Vec::new() }
    }

    pub fn multiple(factor: i64, expression: impl Into<String>) -> Self {
        Self { constant: 0, terms: vec![(factor, expression.into())] }.plus(&Self::default())
    }

    pub fn as_number(&self) -> Option<i64> {
        self.terms.is_empty().then_some(self.constant)
    }

    pub fn plus(mut self, other: &Self) -> Self {
        self.constant += other.constant;
        for (factor, expression) in &other.terms {
            match self.terms.iter_mut().find(|term| term.1 == *expression) {
                Some(term) => term.0 += factor,
                None => self.terms.push((*factor, expression.clone())),
            }
        }
        self.terms.retain(|term| term.0 != 0);
        self
    }

    pub fn scaled(mut self, by: i64) -> Self {
        self.constant *= by;
        self.terms.iter_mut().for_each(|term| term.0 *= by);
        self
    }

    /// Multiplied by an expression such as `sizeof(Vertex)`.
    pub fn times(&self, unit: &str) -> Self {
        match (&self.terms[..], self.constant) {
            ([], constant) => Self::multiple(constant, unit),
            _ => Self::multiple(1, format!("{} * {unit}", bracketed(&self.to_string()))),
        }
    }
}

/// An expression as it must be written to be multiplied.
fn bracketed(expression: &str) -> String {
    let mut depth = 0;
    let is_loose = expression.chars().any(|letter| {
        depth += i32::from("([".contains(letter)) - i32::from(")]".contains(letter));
        depth == 0 && "+-/%".contains(letter)
    });
    if is_loose { format!("({expression})") } else { expression.into() }
}

impl fmt::Display for Formula {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let terms = self.terms.iter().map(|(factor, expression)| match factor.abs() {
            1 => (*factor < 0, expression.clone()),
            size => (*factor < 0, format!("{size} * {}", bracketed(expression))),
        });
        let constant = (self.constant != 0 || self.terms.is_empty())
            .then(|| (self.constant < 0, self.constant.abs().to_string()));
        for (position, (is_negative, text)) in terms.chain(constant).enumerate() {
            let sign = [["", "-"], [" + ", " - "]][position.min(1)][usize::from(is_negative)];
            write!(f, "{sign}{text}")?;
        }
        Ok(())
    }
}

/// The loops around a statement. Each time that the statement runs is a *sample*.
#[derive(Default)]
pub struct Nest<'a> {
    outer: Option<&'a Nest<'a>>,
    /// The first sample of each run of the innermost loop.
    starts: Vec<i64>,
    /// For each loop, outermost first, its variable and that variable's value in each sample.
    variables: Vec<(&'static str, Vec<u32>)>,
}

impl<'a> Nest<'a> {
    /// With one more loop inside, which has these numbers of turns in the samples of this.
    pub fn inner(&'a self, variable: &'static str, turns: &[i64]) -> Self {
        let spread = |values: &[u32]| {
            let each = |(&value, &turns)| std::iter::repeat_n(value, turns as usize);
            values.iter().zip(turns).flat_map(each).collect()
        };
        let outer = self.variables.iter().map(|(name, values)| (*name, spread(values)));
        let own = (variable, turns.iter().flat_map(|&turns| 0..turns as u32).collect());
        let starts = turns.iter().scan(0, |sum, turns| Some(std::mem::replace(sum, *sum + turns)));
        Self {
            outer: Some(self),
            starts: starts.collect(),
            variables: outer.chain([own]).collect(),
        }
    }

    pub fn has(&self, variable: &str) -> bool {
        self.variables.iter().any(|(name, _)| *name == variable)
    }

    /// For each loop, what its variable's values add to the first sample's value; `None` if the
    /// values are not such sums.
    fn separate(&self, values: &[i64]) -> Option<Vec<Vec<i64>>> {
        let mut parts = vec![vec![0]; self.variables.len()];
        for (sample, value) in values.iter().enumerate() {
            // At most one variable is at a value that it has not had before.
            let (mut rest, mut new) = (value - values[0], None);
            for (level, (_, turns)) in self.variables.iter().enumerate() {
                match parts[level].get(turns[sample] as usize) {
                    Some(part) => rest -= part,
                    None => new = Some(level),
                }
            }
            match new {
                Some(level) => parts[level].push(rest),
                None if rest != 0 => return None,
                None => {}
            }
        }
        Some(parts)
    }
}

/// Makes formulas, and keeps the tables that they need.
pub struct Formulas {
    pub language: Language,
    pub cubes: i64,
    pub meshes: i64,
    /// The draws that one object takes: its strips, fans or loops.
    pub draws_per_object: usize,
    pub tables: Vec<(String, Vec<i64>)>,
}

impl Formulas {
    /// The formula for an operand's value in each sample.
    pub fn fit(&mut self, values: &[i64], nest: &Nest, kind: Quantity) -> Formula {
        let first = values[0];
        if values.iter().all(|&value| value == first) {
            return Formula::number(first);
        }
        match (nest.separate(values), nest.outer, nest.variables.last()) {
            (None, Some(outer), Some((variable, _))) => {
                let start = self.fit(&nest.starts, outer, Quantity::Start);
                self.table(values, &start.plus(&Formula::multiple(1, *variable)).to_string(), kind)
            }
            (parts, ..) => {
                let mut formula = Formula::number(first);
                for (part, (variable, _)) in parts.into_iter().flatten().zip(&nest.variables) {
                    let values: Vec<i64> = part.into_iter().map(|added| first + added).collect();
                    let own = self.fit_one(&values, variable, kind);
                    formula = formula.plus(&own).plus(&Formula::number(-first));
                }
                formula
            }
        }
    }

    /// The formula for the values at `x` = 0, 1, 2 and so on.
    fn fit_one(&mut self, values: &[i64], x: &str, kind: Quantity) -> Formula {
        let (last, rest) = values.split_last().expect("a loop has a turn");
        let is_even = rest.iter().all(|&value| value == values[0]);
        // Any two values lie on a line, which is natural only for places that follow one another.
        let is_place = kind == Quantity::Start && values[0] < *last;
        let may_be_line = values.len() != 2 || is_place || values[0] == *last;
        if may_be_line && let Some(line) = multiple_of(values, x, |x| x) {
            line
        } else if let Some(share) = self.fit_share(values, x) {
            share
        } else if let Some(repeating) = self.fit_repeating(values, x, kind) {
            repeating
        } else if is_even && values.len() > SHORT_TABLE {
            Formula::multiple(1, format!("({x} < {} ? {} : {last})", rest.len(), values[0]))
        } else {
            self.table(values, x, kind)
        }
    }

    /// Values that follow from how the objects are shared out among the meshes.
    fn fit_share(&self, values: &[i64], x: &str) -> Option<Formula> {
        let Self { cubes, meshes, .. } = *self;
        let first_cube = |mesh: i64| mesh * cubes / meshes;
        let mesh_of = |cube: i64| ((cube + 1) * meshes - 1) / cubes;
        let cubes_of = |mesh| first_cube(mesh + 1) - first_cube(mesh);
        if values.len() as i64 == meshes {
            multiple_of(values, &format!("first_cube({x})"), first_cube)
                .or_else(|| multiple_of(values, &format!("cubes_of({x})"), cubes_of))
        } else if values.len() as i64 == cubes {
            multiple_of(values, &format!("mesh_of({x})"), mesh_of).or_else(|| {
                let neighbour = |cube| first_cube(mesh_of(cube));
                multiple_of(values, &format!("first_cube(mesh_of({x}))"), neighbour)
            })
        } else {
            None
        }
    }

    /// Values of a loop over all the draws of several objects: a part for the object, and a part
    /// for the draw.
    fn fit_repeating(&mut self, values: &[i64], x: &str, kind: Quantity) -> Option<Formula> {
        let period = self.draws_per_object;
        let is_sum =
            |at: usize| values[at] + values[0] == values[at - at % period] + values[at % period];
        let has_objects =
            period > 1 && values.len() > period && values.len().is_multiple_of(period);
        if !has_objects || !(0..values.len()).all(is_sum) {
            return None;
        }
        let of_objects: Vec<i64> = values.iter().step_by(period).copied().collect();
        let (object, draw) = (self.language.quotient(&bracketed(x), period), bracketed(x));
        let object = self.fit_one(&of_objects, &object, kind);
        let draw = self.fit_one(&values[..period], &format!("{draw} % {period}"), kind);
        Some(object.plus(&draw).plus(&Formula::number(-values[0])))
    }

    fn table(&mut self, values: &[i64], position: &str, kind: Quantity) -> Formula {
        let number = self.tables.iter().position(|table| table.1 == values).unwrap_or_else(|| {
            let name = if kind == Quantity::Start { "starts" } else { "counts" };
            let name = match self.tables.iter().filter(|table| table.0.starts_with(name)).count() {
                0 => name.into(),
                earlier => format!("{name}{}", earlier + 1),
            };
            self.tables.push((name, values.to_vec()));
            self.tables.len() - 1
        });
        Formula::multiple(1, format!("{}[{position}]", self.tables[number].0))
    }
}

/// `a + b * expression`, if that gives the values when the expression is `function(x)`.
fn multiple_of(values: &[i64], expression: &str, function: impl Fn(i64) -> i64) -> Option<Formula> {
    let steps =
        || (0..).zip(values).map(|(x, value)| (function(x) - function(0), value - values[0]));
    let factor = steps().find(|step| step.0 != 0).map_or(0, |(run, rise)| rise / run);
    let start = Formula::number(values[0] - factor * function(0));
    let fits = steps().all(|(run, rise)| rise == factor * run);
    fits.then(|| Formula::multiple(factor, expression).plus(&start))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The formula for values inside loops over `m` and `i`, with these turns of `i`.
    fn fit(turns: &[i64], values: &[i64]) -> String {
        let (language, tables) = (Language::C, Vec::new());
        let mut formulas = Formulas { language, cubes: 7, meshes: 3, draws_per_object: 3, tables };
        let top = Nest::default();
        let outer = top.inner("m", &[turns.len() as i64]);
        formulas.fit(values, &outer.inner("i", turns), Quantity::Start).to_string()
    }

    #[test]
    fn values_get_the_formula_that_a_programmer_would_write() {
        assert_eq!(fit(&[3], &[5, 5, 5]), "5");
        assert_eq!(fit(&[3, 3, 1], &[4, 5, 6, 12, 13, 14, 20]), "8 * m + i + 4");
        assert_eq!(fit(&[1, 1, 1], &[72, 72, 108]), "36 * cubes_of(m)");
        assert_eq!(fit(&[7], &[0, 0, 8, 8, 16, 16, 16]), "8 * mesh_of(i)");
        assert_eq!(fit(&[6], &[0, 4, 8, 1, 5, 9]), "i / 3 + 4 * (i % 3)");
        assert_eq!(fit(&[10], &[9, 9, 9, 9, 9, 9, 9, 9, 9, 2]), "(i < 9 ? 9 : 2)");
        assert_eq!(fit(&[2], &[14, 6]), "starts[i]");
        assert_eq!(fit(&[2, 2], &[1, 2, 2, 1]), "starts[2 * m + i]");
    }
}
