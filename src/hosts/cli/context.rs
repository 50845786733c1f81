//! Opens the context and reads the models that the arguments name.

use std::fs::File;
use std::io::Read;
use std::path::Path;
use std::rc::Rc;

use anyhow::{Context, Result, anyhow, bail, ensure};

use super::{output, own};
use crate::dataset::case::{Batching, Cubes, Flag, MeshName, Order, Setting};
use crate::dataset::scene::{MAX_MODEL_BYTES, SceneCache};
use crate::hosts::platform::{self, ContextRequest, SystemClock};
use crate::measure::Bench;
use crate::measure::arguments::{BadUsage, ContextArgs, SceneArgs, single_job};
use crate::measure::harness::Renderer;
use crate::measure::plan::{Job, Request};
use crate::paths;
use crate::teaching::lessons;

/// Reads the mesh files that a request names, so that a bad one is found before any work.
pub fn read_models(request: &Request) -> Result<SceneCache> {
    let mut scenes = SceneCache::default();
    for mesh in request.lists.get(&Flag::Mesh).into_iter().flatten() {
        if let Setting::Mesh(MeshName::File(path)) = mesh {
            read_model(path)
                .and_then(|bytes| scenes.add_model(path, &bytes))
                .with_context(|| format!("cannot use the mesh {}", path.display()))?;
        }
    }
    Ok(scenes)
}

/// Says what was left out of the models, and returns those sentences.
pub fn print_notes(scenes: &mut SceneCache) -> Vec<String> {
    let notes = scenes.take_notes();
    notes.iter().for_each(|note| output::note(&format!("note: {note}")));
    notes
}

/// The contents of a mesh file.
pub fn read_model(path: &Path) -> Result<Vec<u8>> {
    if let Some(contents) = lessons::built_in_model(path).filter(|_| !path.exists()) {
        return Ok(contents);
    }
    let (file, mut bytes) = (File::open(path)?, Vec::new());
    ensure!(file.metadata()?.len() <= MAX_MODEL_BYTES, "it is larger than the limit of 1 GiB");
    // A pipe has no length, so the reading is limited too.
    file.take(MAX_MODEL_BYTES + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// Opens an off-screen context that can draw at `--size`.
pub fn open(args: &ContextArgs, mut scenes: SceneCache) -> Result<Bench> {
    print_notes(&mut scenes);
    let request = ContextRequest { api: args.api.0, gpu: args.gpu };
    let device = platform::headless(request, paths::missing_modes)?;
    let bench = Bench::new(device, scenes, Rc::new(SystemClock))?;
    check_api_and_size(args, &bench.renderer)?;
    Ok(bench)
}

/// The same for a run, with a sentence if the machine has a GPU that it leaves unused.
pub fn open_for_run(args: &ContextArgs, scenes: SceneCache) -> Result<(Bench, Option<String>)> {
    let gpus = if args.gpu.is_none() { platform::several_gpus() } else { Vec::new() };
    let bench = open(args, scenes)?;
    let note = unused_gpu(gpus, &bench.renderer.device.driver.renderer);
    Ok((bench, note))
}

fn unused_gpu(mut gpus: Vec<(usize, String)>, used: &str) -> Option<String> {
    gpus.remove(gpus.iter().position(|(_, name)| name == used)?);
    let (number, name) = gpus.first()?;
    Some(format!("Another GPU was not used: {name}. To time that one, add --gpu {number}."))
}

/// Says if the context is not the one asked for, and refuses a size that it cannot draw.
pub fn check_api_and_size(args: &ContextArgs, renderer: &Renderer) -> Result<()> {
    args.api_warning(renderer.device.driver.api).inspect(|warning| output::warn(warning));
    Ok(args.check_size(renderer)?)
}

/// Opens a context and picks the one case that the arguments describe.
pub fn open_single(
    args: &ContextArgs,
    SceneArgs(mut request): SceneArgs<false>,
) -> Result<(Bench, Job)> {
    if request.modes.len() > 1 {
        bail!(BadUsage("--mode takes one mode here; `cuberace bench` takes a list".into()));
    }
    own::load(&mut request.modes, args.max_memory, own::OwnCommand::Other)?;
    let mut bench = open(args, read_models(&request)?)?;
    let job = single_job(&mut request, &mut bench)?;
    job.fits(bench.mesh_stats(&job)?, args.max_memory, bench.capabilities().api)
        .map_err(|why| anyhow!("the scene is too big: {why}"))?;
    request
        .idle_flags(std::slice::from_ref(&job), bench.capabilities().api)
        .iter()
        .for_each(|idle| output::warn(idle));
    Ok((bench, job))
}

/// The same, but without `--cubes` there are the fewest objects that show every call: one for each
/// mesh and material, or two batches of each material.
pub fn open_smallest(args: &ContextArgs, mut scene: SceneArgs<false>) -> Result<(Bench, Job)> {
    let flags = scene.0.first_flags();
    let per_material = match flags.batch {
        Batching::Of(objects) => 2 * objects,
        _ if flags.order == Order::Mixed => 2,
        _ => 1,
    };
    let fewest = flags.materials.0.saturating_mul(per_material).max(flags.meshes.0);
    let cubes = Cubes(fewest.min(Cubes::MAX));
    scene.0.lists.entry(Flag::Cubes).or_insert(vec![Setting::Cubes(cubes)]);
    open_single(args, scene)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_second_gpu_is_named_with_its_number() {
        let note = |names: &[&str]| {
            unused_gpu(names.iter().map(ToString::to_string).enumerate().collect(), "Iris")
        };
        let expected = "Another GPU was not used: GeForce. To time that one, add --gpu 1.";
        assert_eq!(note(&["Iris", "GeForce"]).unwrap(), expected);
        assert!(note(&["Iris", "Iris"]).unwrap().ends_with("--gpu 1."));
        assert_eq!([note(&["Iris"]), note(&[])], [None, None]);
    }
}
