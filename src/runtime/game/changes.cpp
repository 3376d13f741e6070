#include "runtime/game/changes.hpp"

#include <algorithm>

#include "bake/runtime/game_world.hpp"
#include "reflect/value_memory.hpp"

namespace bake {
namespace {

bool is_equal_value(const Type& type, const std::byte* a, const std::byte* b) {
    if (type.kind == Kind::structure) {
        return std::all_of(type.fields.begin(), type.fields.end(), [&](const Field& field) {
            return is_equal_value(*field.type, a + field.offset, b + field.offset);
        });
    }
    if (!type.has_handles) return std::memcmp(a, b, type.size) == 0;
    const auto first = load<detail::Handle>(a);
    const auto second = load<detail::Handle>(b);
    if (type.kind != Kind::list) return String{first}.view() == String{second}.view();
    return runtime::have_equal_contents(*type.element, {first.address(), first.count()},
                                        {second.address(), second.count()});
}

}  // namespace

bool runtime::have_equal_contents(const Type& type, RawValues a, RawValues b) {
    if (a.count != b.count) return false;
    for (std::size_t i = 0; i < a.count; ++i) {
        if (!is_equal_value(type, a.data + i * type.size, b.data + i * type.size)) return false;
    }
    return true;
}

void detail::merge_changes(const Type& type, const void* before, const void* after, void* live) {
    const auto* old_value = static_cast<const std::byte*>(before);
    const auto* new_value = static_cast<const std::byte*>(after);
    for (const Field& field : type.fields) {
        const std::uint32_t at = field.offset;
        merge_changes(*field.type, old_value + at, new_value + at, static_cast<std::byte*>(live) + at);
    }
    if (type.kind != Kind::structure && !is_equal_value(type, old_value, new_value))
        std::memcpy(live, after, type.size);
}

}  // namespace bake
