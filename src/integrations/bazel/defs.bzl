"""Bakes scenes as hermetic actions, which a remote cache can share."""

def _bake_scene_impl(ctx):
    output = ctx.actions.declare_file(ctx.label.name + ".entities")
    arguments = ctx.actions.args()
    arguments.add(ctx.file.src)
    arguments.add("--output", output)
    if ctx.file.config:
        arguments.add("--config", ctx.file.config)
    else:
        arguments.add("--no-config")
    arguments.add_all(ctx.files.types, before_each = "--types")
    arguments.add_all(ctx.files.plugins, before_each = "--plugin")
    arguments.add_all(["%s=%s" % item for item in sorted(ctx.attr.defines.items())], before_each = "--define")

    # Bazel runs a bake on each core already.
    arguments.add("--jobs=1")
    arguments.add_all(ctx.attr.options)

    ctx.actions.run(
        executable = ctx.executable.tool,
        arguments = [arguments],
        inputs = ctx.files.src + ctx.files.data + ctx.files.types + ctx.files.plugins + ctx.files.config,
        outputs = [output],
        env = {},
        mnemonic = "BakeScene",
        progress_message = "Baking " + ctx.file.src.short_path,
    )
    return [DefaultInfo(files = depset([output]), runfiles = ctx.runfiles([output]))]

bake_scene = rule(
    implementation = _bake_scene_impl,
    doc = "Bakes one scene to NAME.entities.",
    attrs = {
        "src": attr.label(
            doc = "The scene.",
            allow_single_file = [".json", ".gltf", ".glb", ".unity", ".prefab"],
            mandatory = True,
        ),
        "data": attr.label_list(doc = "All else that the bake reads: prefabs, .meta files, bakers' files.", allow_files = True),
        "types": attr.label_list(doc = "Files of declared types.", allow_files = [".json"]),
        "plugins": attr.label_list(doc = "Plugin libraries.", allow_files = [".so", ".dll"], cfg = "exec"),
        "config": attr.label(doc = "A config file. List the files that it names in `data`.", allow_single_file = [".json"]),
        "defines": attr.string_dict(doc = "Settings, as for -D."),
        "options": attr.string_list(doc = "More options, such as --compress."),
        "tool": attr.label(
            doc = "The bake executable.",
            default = "@bake//:bake",
            allow_single_file = True,
            executable = True,
            cfg = "exec",
        ),
    },
)
