#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "bake/core/result.hpp"
#include "bake/reflect/schema.hpp"
#include "bake/runtime/section.hpp"

namespace bake {
namespace detail {

struct ColumnData {
    const Archetype* archetype = nullptr;
    RawValues values{};
    std::span<const std::uint32_t> offsets{};
    std::shared_ptr<const void> converted{};  ///< Null if the values are in place.
};

Result<std::vector<ColumnData>> read_columns(const Section& section, std::span<const Archetype> archetypes,
                                             const Type& type);

}  // namespace detail

/// One component of all the entities of an archetype, as the game's struct. It keeps its section loaded.
/// An entity field is 0, or its target's number in the file plus one. Pass strings and lists through resolve().
template <detail::Reflected T>
class Column {
    static_assert(!std::is_empty_v<T>, "a tag has no values: look for it with Archetype::find()");

public:
    Column(Section section, detail::ColumnData data) : section_(std::move(section)), data_(std::move(data)) {}

    const Archetype& archetype() const { return *data_.archetype; }

    /// False if the struct differs from the file's layout, so that the values are a converted copy.
    bool is_in_place() const { return !data_.converted; }

    /// One value for each entity, or all the elements of a buffer.
    std::span<const T> values() const { return {reinterpret_cast<const T*>(data_.values.data), data_.values.count}; }

    /// The elements of the entity in that row of the archetype.
    std::span<const T> buffer(std::size_t row) const {
        static_assert(schema_of<T>.is_buffer);
        return values().subspan(data_.offsets[row], data_.offsets[row + 1] - data_.offsets[row]);
    }

    /// Makes usable a string, asset or list that was read from this column. Nothing if the file is damaged.
    std::optional<String> resolve(String text) const { return is_in_place() ? section_.resolve(text) : text; }
    template <class Element>
    std::optional<List<Element>> resolve(List<Element> list) const {
        return is_in_place() ? section_.resolve(list) : list;
    }

private:
    Section section_;
    detail::ColumnData data_;
};

/// The columns of `T`, one for each archetype that has it. Fails, naming the field, if the file's type cannot
/// become `T` without loss.
template <detail::Reflected T>
Result<std::vector<Column<T>>> read_columns(const Section& section, std::span<const Archetype> archetypes) {
    auto found = detail::read_columns(section, archetypes, type_of<T>());
    if (!found) return found.error();
    std::vector<Column<T>> columns;
    columns.reserve(found->size());
    for (detail::ColumnData& data : *found) columns.emplace_back(section, std::move(data));
    return columns;
}

template <detail::Reflected T>
Result<std::vector<Column<T>>> read_columns(const Section& section) {
    return read_columns<T>(section, section.archetypes());
}

/// The column of `T` in one of the section's archetypes, which must have it.
template <detail::Reflected T>
Result<Column<T>> read_column(const Section& section, const Archetype& archetype) {
    auto columns = read_columns<T>(section, {&archetype, 1});
    if (!columns) return columns.error();
    if (columns->empty()) return Error{"the archetype has no component \"" + type_of<T>().name + "\""};
    return std::move(columns->front());
}

}  // namespace bake
