#include "cli/cache/cached_scene.hpp"

#include <filesystem>

#include "core/files.hpp"

namespace bake::cli {
namespace {

namespace fs = std::filesystem;

bool starts_with_place(std::string_view text, std::string_view path) {
    return text.size() > path.size() + 1 && text.starts_with(path) && text[path.size()] == ':' &&
           text[path.size() + 1] >= '0' && text[path.size() + 1] <= '9';
}

std::string respell_places(std::string_view message, const std::map<std::string, std::string>& new_paths) {
    std::string result;
    while (!message.empty()) {
        for (const auto& [old_path, new_path] : new_paths) {
            if (!starts_with_place(message, old_path)) continue;
            result += new_path;
            message.remove_prefix(old_path.size());
            break;
        }
        const std::size_t word = std::min(message.find_first_of(" ("), message.size() - 1) + 1;
        result += message.substr(0, word);
        message.remove_prefix(word);
    }
    return result;
}

}  // namespace

CachedScene::CachedScene(std::string path, const std::optional<std::string>& contents)
    : path_(std::move(path)), path_to_bake_(path_) {
    if (contents) contents_hash_ = hash_wide(*contents);
    if (const fs::path spelled(path_); spelled.is_absolute()) {
        std::error_code error;
        const fs::path folder = fs::proximate(spelled.parent_path(), error);
        if (!error) path_to_bake_ = (folder / spelled.filename()).lexically_normal();
    }
}

std::string CachedScene::portable(const std::string& input) const {
    if (fs::path(input).is_absolute()) return input;
    const fs::path folder = fs::absolute(path_to_bake_).parent_path().lexically_normal();
    return fs::absolute(input).lexically_normal().lexically_relative(folder);
}

std::string CachedScene::local(const std::string& portable) const {
    if (portable == fs::path(path_).filename()) return path_;
    std::size_t up = 0;
    while (portable.compare(up, 3, "../") == 0) up += 3;
    // Going up consults the disk, so it is done once for all the files there.
    const auto [folder, is_new] = folders_above_.try_emplace(up);
    if (is_new) folder->second = resolve_path(path_, portable.substr(0, up) + ".");
    return (fs::path(folder->second) / portable.substr(up)).lexically_normal();
}

void respell(Diagnostics& diagnostics, const std::map<std::string, std::string>& new_paths) {
    for (Diagnostic& diagnostic : diagnostics) {
        if (const auto found = new_paths.find(diagnostic.file); found != new_paths.end()) {
            diagnostic.file = found->second;
        }
        if (diagnostic.message.find(':') != std::string::npos) {
            diagnostic.message = respell_places(diagnostic.message, new_paths);
        }
    }
}

}  // namespace bake::cli
