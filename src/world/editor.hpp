#pragma once

#include <string>
#include <string_view>

#include "core/arena.hpp"
#include "world/storage.hpp"

namespace bake::world {

/// Changes entities, and owns the values that it gives them. Each thread has one.
class Editor {
public:
    Editor(Storage& storage, std::size_t expected_bytes) : storage_(storage), memory_(expected_bytes) {}

    /// Sets a component or appends to a buffer. A null `value` leaves an empty buffer.
    void put(Row& row, const ComponentType& type, const void* value);
    void remove(Row& row, TypeId type);
    void destroy(Row& row);

    /// Not yet part of any tree.
    Row& create(std::uint64_t id, Row* owner, std::string_view key, const Pose& local);

    /// Sets a component, or a whole buffer, from what encode_component() gave.
    void restore(Row& row, const ComponentType& type, std::string_view bytes);
    /// One value, or one element of a buffer, from what encode_value() gave.
    void* decode(const Type& type, std::string_view& bytes);

    Arena& memory() { return memory_; }

private:
    const Archetype& toggled(const Archetype& from, TypeId type);
    [[gnu::noinline]] const Archetype& learn_transition(std::uint64_t key, const Archetype& from, TypeId type);
    void*& insert_slot(Row& row, TypeId type);
    void* append(void* elements, const Type& type, const void* value);

    Storage& storage_;
    Arena memory_;
    FlatMap<const Archetype*> transitions_;
};

/// A component, or a whole buffer, in the form of value_codec.hpp.
void encode_component(const Type& type, const void* value, std::string& out);

}  // namespace bake::world
