#pragma once

#include <map>
#include <memory>
#include <span>

#include "bake/reflect/schema.hpp"
#include "bake/runtime/scene_file.hpp"

namespace bake {
namespace detail {

struct SectionValueData {
    std::map<std::uint32_t, RawValues> by_section{};
    std::shared_ptr<const void> storage{};
};

Result<SectionValueData> read_section_values(const SceneFile& file, const Type& type);

}  // namespace detail

/// One component of all the sections that have it, as the game's struct. Its strings and lists are ready to use.
template <detail::Reflected T>
class SectionValues {
public:
    explicit SectionValues(detail::SectionValueData data) : data_(std::move(data)) {}

    /// Null if that section lacks it.
    const T* find(std::uint32_t section) const { return buffer(section).data(); }

    /// The elements of a buffer.
    std::span<const T> buffer(std::uint32_t section) const {
        const auto found = data_.by_section.find(section);
        if (found == data_.by_section.end()) return {};
        return {reinterpret_cast<const T*>(found->second.data), found->second.count};
    }

private:
    detail::SectionValueData data_;
};

/// Reads a component that systems gave to whole sections, such as GridCell. It needs only section 0.
template <detail::Reflected T>
Result<SectionValues<T>> read_section_values(const SceneFile& file) {
    Result<detail::SectionValueData> data = detail::read_section_values(file, type_of<T>());
    if (!data) return data.error();
    return SectionValues<T>(*std::move(data));
}

}  // namespace bake
