#include "inputs/path.hpp"

#include <filesystem>

#include "core/text.hpp"

namespace bake {

using Path = std::filesystem::path;

std::string tidy_path(std::string_view path) {
    std::string tidy = Path(path).lexically_normal().generic_string();
    if (tidy.size() > 1 && tidy.ends_with('/')) tidy.pop_back();
    return tidy.empty() ? "." : tidy;
}

std::string join_path(std::string_view folder, std::string_view path) {
    if (folder == "." || folder.empty() || is_absolute(path)) return std::string(path);
    return std::string(folder).append(folder.ends_with('/') ? "" : "/").append(path);
}

std::string folder_of(std::string_view path) {
    const std::size_t slash = path.rfind('/');
    return slash == std::string_view::npos ? "." : std::string(path.substr(0, slash == 0 ? 1 : slash));
}

std::string relative_path(std::string_view path, std::string_view from_folder) {
    return Path(path).lexically_relative(from_folder).generic_string();
}

void prepend_names(std::string_view path, std::deque<std::string>& names) {
    while (!path.empty()) {
        const std::size_t start = path.rfind('/') + 1;
        if (const std::string_view name = path.substr(start); !name.empty() && name != ".") names.emplace_front(name);
        path = path.substr(0, start == 0 ? 0 : start - 1);
    }
}

bool is_absolute(std::string_view path) {
    return path.starts_with('/');
}

std::string file_name(std::string_view path) {
    return std::string(path.substr(path.rfind('/') + 1));
}

std::string file_stem(std::string_view path) {
    return Path(path).stem().string();
}

std::string file_extension(std::string_view path) {
    return to_lower(Path(path).extension().string());
}

std::string with_extension(std::string_view path, std::string_view extension) {
    return Path(path).replace_extension(extension).generic_string();
}

}  // namespace bake
