#include "cli/output_guard.hpp"

#include <array>
#include <filesystem>
#include <fstream>

#include "cli/batch/jobs.hpp"
#include "core/files.hpp"
#include "core/output_file.hpp"
#include "core/source_text.hpp"

namespace bake::cli {

Result<void> OutputGuard::add(const std::string& path, const std::string& purpose) {
    if (path.empty() || (path != "-" && is_stream(path))) return {};
    const auto [other, is_new] = purposes_.emplace(path == "-" ? path : canonical_path(path), purpose);
    file_names_.insert(std::filesystem::path(other->first).filename());
    if (is_new) return {};
    return Error{other->second + " and " + purpose + " would both be written to " + path};
}

Result<void> OutputGuard::check(const std::string& input) const {
    // Resolving a path is slow, and a Unity project has thousands.
    std::error_code ignored;
    const std::filesystem::path path(input);
    if (!file_names_.contains(path.filename()) && !std::filesystem::is_symlink(path, ignored)) return {};
    const auto output = purposes_.find(canonical_path(input));
    if (output == purposes_.end()) return {};
    return Error{input + " is an input, and " + output->second + " would overwrite it"};
}

Result<void> OutputGuard::check(const std::vector<Input>& inputs) const {
    for (const Input& input : inputs) {
        if (Result<void> safe = check(input.path); !safe) return safe;
    }
    return {};
}

Result<void> OutputGuard::check_options(const Invocation& invocation) const {
    std::vector<Input> inputs = invocation.response_files;
    inputs.insert(inputs.end(), invocation.config_files.begin(), invocation.config_files.end());
    for (const std::string& path : invocation.settings.plugins) inputs.push_back({path});
    for (const std::string& path : invocation.settings.types) inputs.push_back({path});
    return check(inputs);
}

bool OutputGuard::writes_under(const std::string& folder) const {
    std::string prefix = canonical_path(folder);
    if (!prefix.ends_with('/')) prefix += '/';
    const auto first = purposes_.lower_bound(prefix);
    return first != purposes_.end() && first->first.starts_with(prefix);
}

Result<void> check_replaces_no_source(const std::string& output) {
    std::error_code ignored;
    if (!has_source_extension(output) || !std::filesystem::is_regular_file(output, ignored)) return {};
    std::array<char, 8> start{};
    const auto size = static_cast<std::size_t>(std::ifstream(output).read(start.data(), start.size()).gcount());
    if (size == 0 || is_written_by_bake({start.data(), size})) return {};
    return Error{output + " is a source file, and a binary one would overwrite it; give -o another name"};
}

}  // namespace bake::cli
