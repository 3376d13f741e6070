#include "world/editor.hpp"

#include <bit>

#include "reflect/value_codec.hpp"
#include "reflect/value_memory.hpp"

namespace bake::world {
namespace {

/// What a tag or an empty buffer points at: the end of a zero count.
void* nothing() {
    alignas(8) static std::array<std::byte, 16> zeros{};
    return zeros.data() + 8;
}

/// An array is as large as the next power of two, and never smaller than this.
constexpr std::size_t fewest_slots = 4;

}  // namespace

inline const Archetype& Editor::toggled(const Archetype& from, TypeId type) {
    const std::uint64_t key = (std::uint64_t{from.index} + 1) << 16U | type;
    const Archetype* const* known = transitions_.find(key);
    return known != nullptr ? **known : learn_transition(key, from, type);
}

const Archetype& Editor::learn_transition(std::uint64_t key, const Archetype& from, TypeId type) {
    return *(transitions_[key] = &storage_.archetypes.toggled(from, type));
}

inline void*& Editor::insert_slot(Row& row, TypeId type) {
    const std::vector<TypeId>& types = row.archetype->types;
    std::size_t slot = types.size();
    if (row.values == nullptr || (slot >= fewest_slots && std::has_single_bit(slot))) {
        auto* larger = reinterpret_cast<void**>(memory_.allocate(std::max(slot * 2, fewest_slots) * sizeof(void*)));
        std::copy_n(row.values, slot, larger);
        row.values = larger;
    }
    for (; slot > 0 && types[slot - 1] > type; --slot) row.values[slot] = row.values[slot - 1];
    row.archetype = &toggled(*row.archetype, type);
    return row.values[slot] = nothing();
}

void* Editor::append(void* elements, const Type& type, const void* value) {
    const std::size_t count = detail::Handle::to(elements).count();
    auto* target = static_cast<std::byte*>(elements);
    if (count == 0 || std::has_single_bit(count)) {
        target = allocate_elements(memory_, std::max<std::size_t>(count * 2, 1), type.size);
        if (count != 0) std::memcpy(target, elements, count * type.size);
    }
    std::memcpy(target + count * type.size, value, type.size);
    store(target - 4, static_cast<std::uint32_t>(count + 1));
    return target;
}

void Editor::put(Row& row, const ComponentType& type, const void* value) {
    const std::size_t index = row.archetype->slot(type.id);
    void*& slot = index == Archetype::no_slot ? insert_slot(row, type.id) : row.values[index];
    const Type& layout = *type.type;
    if (layout.is_buffer) {
        slot = value != nullptr ? append(slot, layout, value) : nothing();
    } else if (layout.size != 0) {
        if (index == Archetype::no_slot) slot = memory_.allocate(layout.size);
        std::memmove(slot, value, layout.size);
    }
}

void Editor::remove(Row& row, TypeId type) {
    const std::size_t slot = row.archetype->slot(type);
    if (slot == Archetype::no_slot) return;
    std::copy(row.values + slot + 1, row.values + row.archetype->types.size(), row.values + slot);
    row.archetype = &toggled(*row.archetype, type);
}

void Editor::destroy(Row& row) {
    row.archetype = &storage_.archetypes.empty();
    row.is_destroyed = true;
}

Row& Editor::create(std::uint64_t id, Row* owner, std::string_view key, const Pose& local) {
    Row& row = *memory_.make<Row>();
    row.bits = id;
    row.archetype = &storage_.archetypes.empty();
    row.parent = owner;
    row.name = make_string(memory_, key);
    row.extra = memory_.make(Extra{local, local});
    if (owner != nullptr) {
        row.extra->world = storage_.world_pose(*owner) * local;
        row.extra->owner = storage_.object_of(*owner);
        row.is_inactive = owner->is_inactive;
        row.is_static = owner->is_static;
    }
    return row;
}

void* Editor::decode(const Type& type, std::string_view& bytes) {
    std::byte* value = memory_.allocate(type.size);
    decode_value(type, bytes, value, memory_, Checks::any_enum_value);
    return value;
}

void Editor::restore(Row& row, const ComponentType& type, std::string_view bytes) {
    if (!type.type->is_buffer) return put(row, type, decode(*type.type, bytes));
    put(row, type, nullptr);
    while (!bytes.empty()) put(row, type, decode(*type.type, bytes));
}

void encode_component(const Type& type, const void* value, std::string& out) {
    const std::size_t count = type.is_buffer ? detail::Handle::to(value).count() : 1;
    for (std::size_t index = 0; index < count; ++index) {
        encode_value(type, static_cast<const std::byte*>(value) + index * type.size, out);
    }
}

}  // namespace bake::world
