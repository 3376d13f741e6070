#include "cli/command_io.hpp"
#include "cli/commands.hpp"
#include "workspace/catalog.hpp"

namespace bake::cli {

Status run_explain(const Invocation& invocation, Console& console) {
    const std::optional<Project> project = load_project(invocation, console);
    if (!project) return Status::failure;
    Diagnostics diagnostics;
    const std::optional<std::string> text =
        workspace::explain(*project, invocation.operands[0], invocation.operands[1], diagnostics);
    const bool is_clean = console.report(diagnostics);
    return text && print(*text, console) == Status::success && is_clean ? Status::success : Status::failure;
}

}  // namespace bake::cli
