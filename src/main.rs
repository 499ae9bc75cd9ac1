//! The `vsexam` command.

// Typst and the solver make many small allocations on every core.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    vsexam::internals::run()
}
