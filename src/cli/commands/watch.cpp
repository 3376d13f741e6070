#include <filesystem>

#include "cli/batch/jobs.hpp"
#include "cli/commands.hpp"
#include "cli/watch/watch_session.hpp"
#include "core/output_file.hpp"
#include "core/process.hpp"

namespace bake::cli {

Status run_watch(const Invocation& invocation, Console& console) {
    const std::string& scene = invocation.operands[0];
    std::error_code ignored;
    if (is_stream(scene) || std::filesystem::is_directory(scene, ignored)) {
        return console.usage_error("watch takes one scene file, and " + scene + " is none");
    }
    const std::string output = output_path(invocation.settings, scene, std::filesystem::path(scene).filename());
    OutputGuard outputs;
    Result<void> safe = outputs.add(output, "the output");
    if (safe) safe = outputs.add(invocation.settings.report, "the report");
    if (safe) safe = check_replaces_no_source(output);
    if (!safe) return console.usage_error(safe.error().message);

    Result<FolderEvents> events = FolderEvents::open();
    if (!events) return console.error("", events.error().message);
    exit_on_stop_signals();
    keep_freed_memory();
    InputMonitor monitor(std::move(*events));
    return WatchSession(invocation, output, outputs, monitor, console).run();
}

}  // namespace bake::cli
