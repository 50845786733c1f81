//! `cuberace report`: saved results, shown again or compared.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use itertools::Itertools;
use walkdir::{DirEntry, WalkDir};

use super::output::{self, Force, OutputFile};
use crate::measure::arguments::{self, BadUsage};
use crate::report::{self, BaseChoice, Collection, Format, InputFile, MOST_FILES, TooMuchInput};
use crate::units::counted;

const EXAMPLES: &str = "\
Examples:
  cuberace report mine.json                     Print its table again
  cuberace report mine.json -o mine.html        Turn it into a page
  cuberace report before.json after.json        Show what changed, case by case
  cuberace report handed-in.zip -o class.html   Compare a whole class
  cuberace report handed-in.zip --marks m.csv   List the paths that the students wrote

Limits: 10,000 runs, 200,000 files and 2 GiB in all; 256 MiB a results file; 1 GiB a zip file.";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Files from `bench --output FILE.json`, results pasted into .txt files, or folders or zip files of them
    #[arg(value_name = "RESULTS", required = true)]
    inputs: Vec<PathBuf>,
    /// Write .html, .svg, .csv or .txt, or from one run also .md or .json; may be repeated
    #[arg(short, long, value_name = "FILE", value_parser = output::typed_path)]
    output: Vec<(PathBuf, Format)>,
    /// Write a row for each student, with each own path's verdict, counts and kinds of call, as a .csv file
    #[arg(long, value_name = "FILE", value_parser = csv_path)]
    marks: Option<PathBuf>,
    /// Save the source of each student's own paths in a new folder; nothing is compiled or run
    #[arg(long, value_name = "FOLDER")]
    sources: Option<PathBuf>,
    #[command(flatten)]
    force: Force,
    /// The case that speed-ups are against, such as vbo or "merged vbo"
    #[arg(long, value_name = "CASE", value_parser = arguments::one::<BaseChoice>())]
    base: Option<BaseChoice>,
    /// Print every figure, not only the main table
    #[arg(long)]
    details: bool,
}

fn csv_path(text: &str) -> Result<PathBuf, &'static str> {
    let is_csv = Format::from_path(Path::new(text)) == Some(Format::Csv);
    if is_csv { Ok(text.into()) } else { Err("it takes a file name ending in .csv") }
}

pub fn run(args: Args) -> Result<()> {
    if let Some(marks) = &args.marks
        && args.output.iter().any(|(output, _)| output == marks)
    {
        bail!(BadUsage(format!("--marks and --output both name {}", marks.display())));
    }
    let mut collection = Collection::read(find_inputs(&args)?.iter().map(Input::open))?;
    for file in collection.left_out() {
        let kind = if file.cause.is_error() { "error" } else { "warning" };
        output::note(&format!("{kind}: {}: {}", file.path, file.cause));
    }
    collection.require_runs()?;
    if let Some(base) = args.base
        && !collection.choose_base(base.clone())
    {
        bail!(BadUsage(format!("--base names {base}, and no run timed that case")));
    }

    if args.output.is_empty() && args.marks.is_none() && args.sources.is_none() {
        let layout = output::layout(args.details);
        output::print(&report::collection_for_terminal(&collection, layout)?)?;
    }
    let write = |path: &Path, text: Result<String>| {
        let file = OutputFile::check(path)?;
        file.check_replaceable(args.force)?;
        file.write_text(&text?)
    };
    let reports = args.output.iter().map(|(path, format)| {
        if collection.run_count() > 1 && !format.holds_several() {
            let several = "for several it takes .html, .svg, .csv or .txt";
            bail!(BadUsage(format!("--output {} holds one run; {several}", path.display())));
        }
        write(path, report::render_collection(&collection, *format))
    });
    let marks = args.marks.iter().map(|path| write(path, report::marks(&collection)));
    let sources = args.sources.iter().map(|folder| save_sources(&collection, folder));
    output::try_all(reports.chain(marks).chain(sources))?;
    let unread = collection.left_out().iter().filter(|file| file.cause.is_error()).count();
    ensure!(unread == 0, "the report leaves out {}", counted(unread as u64, "file"));
    Ok(())
}

/// The folder must be empty, so that it has no file to replace and no link that leads out of it.
fn save_sources(collection: &Collection, folder: &Path) -> Result<()> {
    let (sources, name) = (report::sources(collection), folder.display());
    ensure!(!sources.is_empty(), "no run has an own path, so there is no source to save");
    let cannot = |path: &Path| format!("cannot write {}", path.display());
    fs::create_dir_all(folder).with_context(|| cannot(folder))?;
    let is_empty = folder.read_dir().with_context(|| cannot(folder))?.next().is_none();
    ensure!(
        is_empty,
        "{name} is left as it is, because it is not empty. Give --sources a new folder"
    );
    output::try_all(sources.iter().map(|source| {
        let path = folder.join(PathBuf::from_iter(&source.place));
        let write = || {
            fs::create_dir_all(path.parent().unwrap_or(folder))?;
            File::create_new(&path)?.write_all(source.text.as_bytes())
        };
        write().with_context(|| cannot(&path))
    }))?;
    let files = counted(sources.len() as u64, "file");
    output::note(&format!(
        "Saved {files} in {name}. Each is someone's program: read it before you run it."
    ));
    Ok(())
}

/// A file to read, or a folder, which may be all that there is of a student.
struct Input {
    path: PathBuf,
    /// Whether an argument names it, as opposed to a folder that holds it.
    named: bool,
}

impl Input {
    fn open(&self) -> InputFile<'static> {
        let mut path = self.path.display().to_string();
        let content = if self.path.is_dir() {
            let listing = self.path.read_dir();
            path.extend((listing.is_ok() && !self.named).then_some('/'));
            listing.and(Err(io::Error::other("the folder holds no files")))
        } else {
            File::open(&self.path).map(|file| Box::new(file) as Box<dyn Read>)
        };
        let size = self.path.metadata().map_or(0, |metadata| metadata.len());
        InputFile { path, named: self.named, size, content }
    }
}

/// The files that the arguments stand for. None of them may be replaced by an output.
fn find_inputs(args: &Args) -> Result<Vec<Input>> {
    let mut paths = args.inputs.iter().flat_map(|input| matches_of(input)).collect_vec();
    // The folders that all paths share are kept out of the report, so all must start alike.
    if paths.iter().any(|path| path.is_absolute()) {
        paths = paths.into_iter().map(|path| std::path::absolute(&path).unwrap_or(path)).collect();
    }
    let mut inputs: Vec<Input> =
        paths.into_iter().flat_map(files_at).take(MOST_FILES + 1).collect();
    ensure!(inputs.len() <= MOST_FILES, TooMuchInput::Files);
    let outputs = args.output.iter().map(|(path, format)| ("--output", path, *format));
    let marks = args.marks.iter().map(|path| ("--marks", path, Format::Csv));
    for (flag, output, format) in outputs.chain(marks) {
        let Ok(real) = output.canonicalize() else { continue };
        let is_output = |input: &Input| input.path.canonicalize().is_ok_and(|path| path == real);
        // The page from last time may lie in the class's folder, and is no hand-in.
        let holds_results = |input: &Input| {
            input.named
                || format == Format::Json
                || Collection::read([input.open()]).is_ok_and(|files| files.run_count() > 0)
        };
        if inputs.iter().any(|input| is_output(input) && holds_results(input)) {
            let name = output.display();
            bail!(BadUsage(format!("{flag} {name} would replace one of the files to be read")));
        }
        inputs.retain(|input| !is_output(input));
    }
    Ok(inputs)
}

/// The paths that match an argument's wildcards, which Windows shells leave to the program. One
/// that matches none stands for itself, so that it is named with its cause like any bad file.
fn matches_of(input: &Path) -> Vec<PathBuf> {
    let mut paths = Vec::new();
    if let Some(pattern) =
        input.to_str().filter(|text| text.contains(['*', '?']) && !input.exists())
    {
        let options = glob::MatchOptions { case_sensitive: false, ..Default::default() };
        // Those shells give brackets no meaning.
        let matches = glob::glob_with(&pattern.replace('[', "[[]"), options);
        paths.extend(matches.into_iter().flatten().flatten());
    }
    if paths.is_empty() { vec![input.into()] } else { paths }
}

/// The files and folders in and below a folder, or else the path itself.
fn files_at(path: PathBuf) -> Vec<Input> {
    let visible = |entry: &DirEntry| !report::is_hidden(&entry.file_name().to_string_lossy());
    let entries = WalkDir::new(&path).min_depth(1).sort_by_file_name();
    let file = |entry: walkdir::Result<DirEntry>| match entry {
        // A pipe would never end. A broken link is kept, so that it gets named.
        Ok(entry) if entry.file_type().is_dir() => Some(entry.into_path()),
        Ok(entry) => Some(entry.into_path()).filter(|path| path.is_file() || !path.exists()),
        Err(unlisted) => unlisted.path().map(Path::to_path_buf),
    };
    let below = path.is_dir().then(|| entries.into_iter().filter_entry(visible).filter_map(file));
    let below = below.into_iter().flatten().take(MOST_FILES + 1);
    let files: Vec<Input> = below.map(|path| Input { path, named: false }).collect();
    if files.is_empty() { vec![Input { path, named: true }] } else { files }
}
