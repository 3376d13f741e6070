#include "cli/commands/command_io.hpp"
#include "cli/commands/commands.hpp"
#include "inspect/inspect.hpp"

namespace bake::cli {

Status run_view(const Invocation& invocation, Console& console) {
    if (!output_spares_inputs(invocation, console)) return Status::usage;
    const std::optional<SceneFile> file = open_baked(invocation.operands[0], console);
    if (!file) return Status::failure;
    std::string page;
    const Result<void> made = inspect::view(*file, [&](std::string_view part) {
        page += part;
        return Result<void>();
    });
    if (!made) return console.error(invocation.operands[0], made.error().message);
    return save(invocation.settings.output, page, console);
}

}  // namespace bake::cli
