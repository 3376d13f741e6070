
#include "cli/batch/jobs.hpp"
#include "cli/commands/commands.hpp"
#include "cli/watch/watch_session.hpp"
#include "inputs/path.hpp"
#include "os/files.hpp"
#include "os/output_file.hpp"
#include "os/process.hpp"

namespace bake::cli {

Status run_watch(const Invocation& invocation, Console& console) {
    const std::string& scene = invocation.operands[0];

    if (os::is_stream(scene) || os::is_folder(scene)) {
        return console.usage_error("watch takes one scene file, and " + scene + " is none");
    }
    const std::string output = output_path(invocation.settings, scene, file_name(scene));
    OutputGuard outputs;
    Result<void> safe = outputs.add(output, "the output");
    if (safe) safe = outputs.add(invocation.settings.report, "the report");
    if (safe) safe = check_replaces_no_source(output);
    if (!safe) return console.usage_error(safe.error().message);

    Result<os::FolderEvents> events = os::FolderEvents::open();
    if (!events) return console.error("", events.error().message);
    os::exit_on_stop_signals();
    os::keep_freed_memory();
    InputMonitor monitor(std::move(*events));
    return WatchSession(invocation, output, outputs, monitor, console).run();
}

}  // namespace bake::cli
