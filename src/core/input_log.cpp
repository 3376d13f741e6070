#include "core/input_log.hpp"

#include <algorithm>
#include <filesystem>

#include "core/files.hpp"
#include "core/hash.hpp"

namespace bake {

Input file_input(std::string path, std::string_view contents) {
    const Hash128 hash = hash_wide(contents);
    return {std::move(path), Input::Kind::file, hash.low, hash.high};
}

Input current_input(const std::string& path) {
    InputLog log;
    std::error_code error;
    if (std::filesystem::is_directory(path, error)) {
        log.list(path);
    } else {
        static_cast<void>(log.read(path));
    }
    return log.inputs().front();
}

Result<Pages> InputLog::read(const std::string& path, unsigned threads) {
    Result<Pages> contents = read_file(path, threads);
    add(contents ? file_input(path, contents->text()) : Input{path, Input::Kind::missing});
    return contents;
}

std::vector<std::string> InputLog::list(const std::string& folder) {
    std::vector<std::string> names;
    std::error_code error;
    for (std::filesystem::directory_iterator entry(folder, error), end; !error && entry != end;
         entry.increment(error)) {
        std::error_code ignored;
        names.push_back(entry->path().filename().string() + (entry->is_directory(ignored) ? "/" : ""));
    }
    if (error) {
        add({folder, Input::Kind::missing});
        return {};
    }
    std::sort(names.begin(), names.end());
    std::string joined;
    for (const std::string& name : names) {
        // Or a bake into a folder that it lists would change its own input.
        if (!name.ends_with(".entities") && !name.starts_with(".bake-")) joined.append(name).push_back('\0');
    }
    Input input = file_input(folder, joined);
    input.kind = Input::Kind::folder;
    add(input);
    return names;
}

void InputLog::add(const Input& input) {
    const std::lock_guard lock(mutex_);
    inputs_.try_emplace(input.path, input);
}

std::vector<Input> InputLog::inputs() const {
    const std::lock_guard lock(mutex_);
    std::vector<Input> result;
    result.reserve(inputs_.size());
    for (const auto& [path, input] : inputs_) result.push_back(input);
    return result;
}

}  // namespace bake
