//! The `cuberace` program.

fn main() -> std::process::ExitCode {
    cuberace::hosts::cli::main()
}

// SAFETY: only NVIDIA's driver uses this name, and it reads a 32-bit integer.
#[cfg(windows)]
#[unsafe(no_mangle)]
#[used]
static NvOptimusEnablement: u32 = 1;

// SAFETY: only AMD's driver uses this name, and it reads a 32-bit integer.
#[cfg(windows)]
#[unsafe(no_mangle)]
#[used]
static AmdPowerXpressRequestHighPerformance: u32 = 1;
