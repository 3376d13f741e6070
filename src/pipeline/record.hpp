#pragma once

// What one run of a baker or system read and did. While all that it read still has the same fingerprint, a later pass
// repeats its effects instead of running it. Records hold no addresses and no places, so they outlive their pass.

#include <cstdint>
#include <string>
#include <string_view>

#include "core/flat_map.hpp"
#include "reflect/value_memory.hpp"

namespace bake::pipeline {

enum class ReadKind : std::uint8_t {
    // Anyone reads these.
    setting,
    file,
    published,
    type_exists,
    // Bakers read these, of the object `subject`.
    own_component,
    components,
    name,
    tag,
    layer,
    active,
    active_in_hierarchy,
    is_static,
    local_pose,
    world_pose,
    world_axes,
    relative_pose,
    parent,
    children,
    exists,
    // Systems read these, and some of the above, of all the entities in their scope.
    structure,
    usage,
    section,
    values,
};

enum class EffectKind : std::uint8_t {
    add,
    add_buffer,
    set,
    remove,
    create,
    destroy,
    section,
    usage,
    publish,
    warning
};

/// `subject` is an object's id or a type's layout; `argument` a name or path.
struct Read {
    ReadKind kind;
    std::uint64_t subject;
    std::uint64_t fingerprint;
    std::string_view argument;
};

/// `detail` is a type's layout, an owner's id, a section or a usage; `bytes` a value, a key or a message.
struct Effect {
    EffectKind kind;
    std::uint64_t entity;
    std::uint64_t detail;
    std::string_view bytes;
};

template <class Item>
void append_item(std::string& list, const Item& item) {
    const auto& [kind, first, second, text] = item;
    std::array<char, 21> head{};
    store(head.data(), kind);
    store(head.data() + 1, first);
    store(head.data() + 9, second);
    store(head.data() + 17, static_cast<std::uint32_t>(text.size()));
    list.append(head.data(), head.size()).append(text);
}

template <class Item>
Item take_item(std::string_view& list) {
    const char* head = list.data();
    const Item item{load<decltype(Item::kind)>(head), load<std::uint64_t>(head + 1), load<std::uint64_t>(head + 9),
                    list.substr(21, load<std::uint32_t>(head + 17))};
    list.remove_prefix(21 + load<std::uint32_t>(head + 17));
    return item;
}

struct RecordHead {
    std::uint64_t key;
    std::uint64_t actor;    ///< Actor::hash.
    std::uint64_t subject;  ///< The entity, or the tree's root; 0 for the world.
    std::uint64_t reads_size;
    std::uint64_t effects_size;
};

struct Record {
    RecordHead head;
    std::string_view reads;
    std::string_view effects;
    std::string_view bytes;  ///< All of it.

    static Record at(const char* start) {
        const auto head = load<RecordHead>(start);
        const std::string_view bytes(start, sizeof head + head.reads_size + head.effects_size);
        return {head, bytes.substr(sizeof head, head.reads_size), bytes.substr(sizeof head + head.reads_size), bytes};
    }
};

template <class Visit>
void for_each_record(std::string_view records, const Visit& visit) {
    while (!records.empty()) {
        const Record record = Record::at(records.data());
        visit(record);
        records.remove_prefix(record.bytes.size());
    }
}

/// Earlier records by their key.
using Memo = FlatMap<const char*>;

inline void remember(Memo& memo, std::string_view records) {
    for_each_record(records, [&](const Record& record) { memo[record.head.key] = record.bytes.data(); });
}

/// Such as "the world pose".
std::string describe(const Read& read);

}  // namespace bake::pipeline
