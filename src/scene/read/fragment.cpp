#include "scene/read/fragment.hpp"

#include <algorithm>

#include "core/text.hpp"
#include "inputs/path.hpp"

namespace bake::scene {

const Importer* ReadContext::importer_for(const std::string& path) const {
    const std::string extension = file_extension(path);
    for (const auto& importer : importers) {
        if (importer->handles(extension)) return importer.get();
    }
    return nullptr;
}

std::function<const Type*(std::string_view)> ReadContext::type_finder() const {
    return [this](std::string_view name) {
        const AuthoringType* found = types.find(name);
        return found != nullptr ? found->type.get() : nullptr;
    };
}

const std::string* ReadContext::setting(std::string_view key) const {
    const std::string* found = nullptr;
    for (const auto& [name, value] : settings) {
        if (name == key) return &value;
        if (equal_ignoring_case(name, key)) found = &value;
    }
    return found;
}

std::span<const Finding> Entry::findings() const {
    const auto first_from = [&](std::uint32_t offset) {
        return std::partition_point(fragment->findings.begin(), fragment->findings.end(),
                                    [&](const Finding& finding) { return finding.offset < offset; });
    };
    return {first_from(read_begin()), first_from(read_end)};
}

const Entry* Fragment::entry_at(std::uint32_t offset) const {
    const auto entry = std::partition_point(entries.begin(), entries.end(),
                                            [&](const Entry& item) { return item.read_end <= offset; });
    return entry != entries.end() && entry->read_begin() <= offset ? &*entry : nullptr;
}

}  // namespace bake::scene
