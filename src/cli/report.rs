//! `cuberace report`: saved results, shown again or compared.

use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};
use walkdir::{DirEntry, WalkDir};

use super::output::{self, OutputFile};
use crate::arguments::BadUsage;
use crate::report::{Collection, Format};
use crate::results;
use crate::units::counted;

const EXAMPLES: &str = "\
Examples:
  cuberace report mine.json                       Print its table again
  cuberace report mine.json --output mine.html    Turn it into a page
  cuberace report before.json after.json          Print what changed, case by case
  cuberace report handed-in --output class.html   Compare every .json file in a directory";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Files from `bench --output FILE.json`, of up to 256 MiB each, or directories of them
    #[arg(value_name = "RESULTS", required = true)]
    pub inputs: Vec<PathBuf>,
    /// Write .html, .csv or .txt, or from one run also .md, .svg or .json; may be repeated
    #[arg(long, value_name = "FILE", value_parser = output::typed_path)]
    pub output: Vec<(PathBuf, Format)>,
}

pub fn run(args: Args) -> Result<()> {
    let inputs: Vec<PathBuf> = args.inputs.iter().flat_map(|input| files_meant(input)).collect();
    args.output.iter().try_for_each(|(path, format)| check_usage(path, *format, &inputs))?;

    let mut collection = Collection::default();
    let mut unread = 0;
    for path in &inputs {
        // A page gets passed around, and a directory's name may be a person's.
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        match read(path) {
            Ok(results) => {
                if let Some(first) = collection.add(&name, results) {
                    let path = path.display();
                    output::warn(&format!("{path} repeats {first}, which is counted once."));
                }
            }
            Err(error) => {
                output::note(&format!("error: {}: {error}", path.display()));
                collection.refuse(&name, &error);
                unread += 1;
            }
        }
    }

    if args.output.is_empty() {
        output::print(&collection.render(Format::Table)?)?;
    }
    output::try_all(
        args.output.iter().map(|(path, format)| {
            OutputFile::check(path)?.write_text(&collection.render(*format)?)
        }),
    )?;
    ensure!(unread == 0, "the report leaves out {}", counted(unread, "file"));
    Ok(())
}

fn read(path: &Path) -> Result<results::Results> {
    const MOST_BYTES: u64 = 256 << 20;
    ensure!(path.exists(), "there is no such file");
    ensure!(!path.is_dir(), "it is a directory in which no results file was found");
    let mut bytes = Vec::new();
    std::fs::File::open(path)?.take(MOST_BYTES + 1).read_to_end(&mut bytes)?;
    ensure!(bytes.len() as u64 <= MOST_BYTES, "it is over the limit of 256 MiB");
    Ok(results::parse(&bytes)?)
}

fn check_usage(output: &Path, format: Format, inputs: &[PathBuf]) -> Result<()> {
    let name = output.display();
    if let Ok(real) = output.canonicalize()
        && inputs.iter().any(|input| input.canonicalize().is_ok_and(|input| input == real))
    {
        bail!(BadUsage(format!("--output {name} would replace one of the files to be read")));
    }
    if inputs.len() > 1 && !Collection::holds_several(format) {
        bail!(BadUsage(format!(
            "--output {name} holds one run; for several it takes .html, .csv or .txt"
        )));
    }
    Ok(())
}

/// The files that an argument stands for. One that leads to none stands for itself, so that it
/// is named with its cause like any other bad file.
fn files_meant(input: &Path) -> Vec<PathBuf> {
    let mut files = Vec::new();
    if input.is_dir() {
        files = json_files_below(input);
    } else if let Some(pattern) = input.to_str().filter(|_| !input.exists()) {
        // Windows shells leave wildcards to the program, and give brackets no meaning.
        let pattern = pattern.replace('[', "[[]");
        let options = glob::MatchOptions { case_sensitive: false, ..Default::default() };
        if pattern.contains(['*', '?']) {
            files.extend(glob::glob_with(&pattern, options).into_iter().flatten().flatten());
        }
    }
    if files.is_empty() { vec![input.into()] } else { files }
}

fn json_files_below(directory: &Path) -> Vec<PathBuf> {
    // An archive made on a Mac holds a hidden `._name.json` beside each file.
    let visible = |entry: &DirEntry| {
        entry.depth() == 0 || !entry.file_name().to_string_lossy().starts_with('.')
    };
    let entries = WalkDir::new(directory).sort_by_file_name().into_iter().filter_entry(visible);
    let wanted = |entry: walkdir::Result<DirEntry>| match entry {
        Ok(entry) if entry.file_type().is_dir() => None,
        Ok(entry) => Some(entry.into_path()).filter(|p| Format::from_path(p) == Some(Format::Json)),
        Err(unlisted) => unlisted.path().map(Path::to_path_buf),
    };
    entries.filter_map(wanted).collect()
}
