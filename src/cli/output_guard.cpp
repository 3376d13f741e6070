#include "cli/output_guard.hpp"

#include <filesystem>

#include "core/files.hpp"
#include "core/output_file.hpp"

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

}  // namespace bake::cli
