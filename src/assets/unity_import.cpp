#include "assets/unity_import.hpp"

#include <charconv>
#include <unordered_map>

#include <algorithm>
#include "core/hash.hpp"

namespace bake::assets {
namespace {

constexpr std::int64_t ids_per_class = 100'000;

std::string_view trimmed(std::string_view text) {
    text.remove_prefix(std::min(text.find_first_not_of(" \t"), text.size()));
    return text.substr(0, text.find_last_not_of(" \t") + 1);
}

std::string_view unquoted(std::string_view text) {
    const bool is_quoted = text.size() >= 2 && text.front() == text.back() && (text[0] == '\'' || text[0] == '"');
    return is_quoted ? text.substr(1, text.size() - 2) : text;
}

}  // namespace

std::optional<std::int64_t> to_file_id(std::string_view part) {
    std::int64_t id = 0;
    const auto [end, error] = std::from_chars(part.data(), part.data() + part.size(), id);
    return error == std::errc() && end == part.data() + part.size() ? std::optional(id) : std::nullopt;
}

std::optional<UnityImport> UnityImport::parse(std::string_view meta) {
    if (meta.find("ModelImporter:") == std::string_view::npos) return std::nullopt;
    UnityImport settings;
    bool has_scale = false;
    std::int64_t last_id = 0;
    while (!meta.empty()) {
        const std::string_view line = meta.substr(0, meta.find_first_of("\r\n"));
        meta.remove_prefix(std::min(meta.size(), line.size() + 1));
        const std::size_t colon = line.find(':');
        if (colon == std::string_view::npos) continue;
        const std::string_view key = trimmed(line.substr(0, colon));
        const std::string_view value = trimmed(line.substr(colon + 1));
        // A later one belongs to the avatar.
        if (key == "globalScale" && !std::exchange(has_scale, true))
            std::from_chars(value.data(), value.data() + value.size(), settings.global_scale);
        if (key == "useFileScale") settings.uses_file_scale = value == "1";
        if (key == "preserveHierarchy") settings.preserves_hierarchy = value == "1";
        if (key == "bakeAxisConversion") settings.converts_axes = value == "1";
        // A name is listed as "4300002: Hand", or as "43: 4300002" with "second: Hand" on the next line.
        if (key == "second" && last_id != 0) settings.names[last_id] = unquoted(value);
        const std::int64_t number = to_file_id(key).value_or(0);
        if (number >= ids_per_class) settings.names[number] = unquoted(value);
        last_id = number > 0 && number < ids_per_class ? to_file_id(value).value_or(0) : 0;
    }
    return settings;
}

std::multimap<std::int64_t, std::uint32_t> UnityImport::file_ids(std::span<const std::string> part_names,
                                                                 std::string_view class_name, int class_id) const {
    std::multimap<std::int64_t, std::uint32_t> ids;
    std::unordered_map<std::string, std::vector<std::uint32_t>> by_name;
    const auto add = [&](const std::string& name, std::uint32_t index) {
        std::vector<std::uint32_t>& namesakes = by_name[name];
        if (!namesakes.empty() && namesakes.back() == index) return;
        ids.emplace(static_cast<std::int64_t>(
                        hash_xxh64("Type:" + std::string(class_name) + "->" + name + std::to_string(namesakes.size()))),
                    index);
        namesakes.push_back(index);
    };
    for (std::uint32_t index = 0; index < part_names.size(); ++index) {
        // In an OBJ file, Unity joins the names of a mesh's groups with underscores, and takes no name from an object.
        std::string joined = part_names[index];
        std::ranges::replace(joined, ' ', '_');
        for (const std::string& name : {part_names[index], joined}) add(name, index);
        if (part_names.size() == 1) add("default", index);
    }
    std::unordered_map<std::string_view, std::size_t> listed;
    for (const auto& [id, name] : names) {
        const auto namesakes = by_name.find(name);
        if (id / ids_per_class != class_id || namesakes == by_name.end()) continue;
        if (const std::size_t repeat = listed[name]++; repeat < namesakes->second.size())
            ids.emplace(id, namesakes->second[repeat]);
    }
    if (part_names.size() == 1 && ids.count(class_id * ids_per_class) == 0) ids.emplace(class_id * ids_per_class, 0);
    return ids;
}

}  // namespace bake::assets
