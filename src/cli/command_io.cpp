#include "cli/command_io.hpp"

#include <memory>

#include "cli/output_guard.hpp"
#include "core/files.hpp"
#include "core/output_file.hpp"
#include "core/parallel.hpp"
#include "core/process.hpp"

namespace bake::cli {
namespace {

Result<SceneFile> open_file_or_pipe(const std::string& path) {
    const OpenOptions options{.threads = available_threads()};
    if (!is_stream(path)) return SceneFile::open(path, options);
    Result<Pages> contents = path == "-" ? read_standard_input() : read_file(path);
    if (!contents) return contents.error();
    const auto owner = std::make_shared<Pages>(std::move(*contents));
    return SceneFile::open(owner->bytes(), options, owner);
}

}  // namespace

std::optional<Project> load_project(const Invocation& invocation, Console& console) {
    Diagnostics diagnostics;
    std::optional<Project> project = Project::load(project_options(invocation.settings), diagnostics);
    console.report(diagnostics);
    return project;
}

std::optional<SceneFile> open_baked(const std::string& path, Console& console) {
    const Result<SceneFile> file = open_file_or_pipe(path);
    const Result<void> checked = file ? file->check() : file.error();
    if (checked) return *file;
    console.error(path, checked.error().message);
    return std::nullopt;
}

bool output_spares_inputs(const Invocation& invocation, Console& console, OutputKind kind) {
    OutputGuard outputs;
    Result<void> safe = outputs.add(invocation.settings.output, "the output");
    if (safe) safe = outputs.check_options(invocation);
    for (const std::string& operand : invocation.operands) {
        if (safe) safe = outputs.check(operand);
    }
    if (safe && kind == OutputKind::binary) safe = check_replaces_no_source(invocation.settings.output);
    if (!safe) console.usage_error(safe.error().message);
    return static_cast<bool>(safe);
}

Result<void> to_standard_output(std::string_view text) {
    const Result<void> written = append_to_file("-", text);
    return written ? written : Error{"standard output: " + written.error().message};
}

Status printed(const Result<void>& result, Console& console) {
    if (result) return Status::success;
    // `bake dump FILE | head` needs no message.
    return output_reader_has_left() ? Status::failure : console.error("", result.error().message);
}

Status print(std::string_view text, Console& console) {
    return printed(to_standard_output(text), console);
}

Status save(const std::string& path, std::string_view bytes, Console& console) {
    const Result<void> written = write_atomically(path, {bytes});
    return written ? Status::success : console.error(path, written.error().message);
}

}  // namespace bake::cli
