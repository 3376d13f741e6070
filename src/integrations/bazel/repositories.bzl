"""Makes an installed `bake` a file that Bazel tracks by content."""

def _bake_executable_impl(ctx):
    path = ctx.os.environ.get("BAKE") or ctx.which("bake")
    if not path:
        fail("bake is not on PATH; install it, or pass --repo_env=BAKE=/path/to/bake")
    ctx.symlink(path, "bake")
    ctx.file("BUILD.bazel", 'exports_files(["bake"])\n')

bake_executable = repository_rule(
    implementation = _bake_executable_impl,
    environ = ["BAKE", "PATH"],
    local = True,
    doc = "Offers the program that $BAKE names, or else the one on PATH, as the target `:bake`.",
)
