#include "filter/references.hpp"

#include "core/text.hpp"
#include "reflect/type_info.hpp"
#include "reflect/value_memory.hpp"

namespace bake::filter {
namespace {

template <class Visit>
void for_each_element(const Type& type, void* value, const Visit& visit) {
    const std::size_t count = type.is_buffer ? detail::Handle::to(value).count() : 1;
    for (std::size_t index = 0; index < count; ++index) visit(static_cast<std::byte*>(value) + index * type.size);
}

bool has_unnamed_enum_value(const Type& type, const void* value) {
    bool found = false;
    const auto may_hold_enums = [](const Type& part) { return part.kind >= Kind::enumeration; };
    for_each_leaf(type, value, may_hold_enums, [&](const Type& leaf, const void* at) {
        found |= leaf.kind == Kind::enumeration && load<std::uint32_t>(at) >= leaf.values.size();
    });
    return found;
}

std::string field_prefix(const Type& type, const Field& field) {
    return "field " + quote(type.name + "." + field.name) + ": ";
}

}  // namespace

References::References(const FilterInputs& inputs) : inputs_(inputs) {
    for (std::size_t id = 0; id < inputs.types.size(); ++id) {
        has_enums_.push_back(contains_kind(*inputs.types[id].type, Kind::enumeration));
    }
    for (const world::Archetype& archetype : inputs.storage.archetypes.all()) {
        std::vector<std::uint32_t>& slots = to_check_.emplace_back();
        for (std::uint32_t slot = 0; slot < archetype.types.size(); ++slot) {
            const world::ComponentType& type = inputs.types[archetype.types[slot]];
            if (type.is_output && (type.type->has_entities || has_enums_[type.id])) slots.push_back(slot);
        }
    }
}

world::Row* References::find(const world::Row& holder, std::uint64_t id) const {
    if (holder.parent != nullptr && holder.parent->id() == id) return holder.parent;
    std::call_once(indexed_, [&] { by_id_ = inputs_.storage.make_index(); });
    world::Row* const* found = by_id_.find(id);
    return found != nullptr ? *found : nullptr;
}

void References::keep_reachable() const {
    world::Storage& storage = inputs_.storage;
    std::vector<world::Row*> open;
    std::vector<bool> is_reached(storage.trees.size());
    const auto keep = [&](world::Row& row) {
        if (row.is_kept || !may_be_kept(row, inputs_)) return;
        row.is_kept = true;
        open.push_back(&row);
    };
    const auto reach = [&](world::Row* target) {
        if (target == nullptr || target->is_kept || !may_be_kept(*target, inputs_)) return;
        keep(*target);
        if (!storage.trees[target->tree].is_entity_prefab || is_reached[target->tree]) return;
        is_reached[target->tree] = true;
        storage.for_each_row(storage.trees[target->tree], [&](world::Row& member) {
            if (!member.is_unused) keep(member);
        });
    };
    storage.for_each_row([&](world::Row& row) {
        if (row.is_kept && !to_check_[row.archetype->index].empty()) open.push_back(&row);
    });
    while (!open.empty()) {
        const world::Row& row = *open.back();
        open.pop_back();
        for (const std::uint32_t slot : to_check_[row.archetype->index]) {
            if (row.archetype->types[slot] == inputs_.linked_group) continue;
            const Type& type = *inputs_.types[row.archetype->types[slot]].type;
            for_each_element(type, row.values[slot], [&](const std::byte* value) {
                for_each_leaf(type, value, holds_entities, [&](const Type&, const void* at) {
                    if (const auto id = load<std::uint64_t>(at); id != 0) reach(find(row, id));
                });
            });
        }
    }
}

void References::drop_missing_members(const world::Row& row, void*& group, Arena& memory) const {
    const List<Entity> members{detail::Handle::to(group)};
    std::byte* kept = allocate_elements(memory, members.size() + 1, sizeof(Entity));
    std::uint32_t count = 0;
    for (const Entity member : members) {
        const world::Row* target = member ? find(row, member.bits) : nullptr;
        if (target != nullptr && target->is_kept) store(kept + sizeof(Entity) * count++, member);
    }
    store(kept - 4, count);
    group = kept;
}

void References::check_field(const world::Row& row, const Type& type, const Field& field, std::byte* value,
                             Arena& memory, std::vector<FilterProblem>& problems) const {
    bool has_lost = false;
    for_each_leaf(*field.type, value, holds_entities, [&](const Type& leaf, const void* at) {
        const auto id = load<std::uint64_t>(at);
        if (id == 0) return;
        const world::Row* target = find(row, id);
        if (target == nullptr || !target->is_kept) {
            has_lost = true;
            const char* unnamed = leaf.kind == Kind::prefab ? "the root of a prefab" : "an unknown entity";
            const std::string name = target != nullptr ? quote(target->path()) : unnamed;
            problems.push_back(
                {Severity::warning, &row,
                 field_prefix(type, field) + "it refers to " + name + ", which is left out, so it is null"});
        } else if (const std::uint32_t section = target->resolved_section();
                   section != 0 && section != row.resolved_section()) {
            problems.push_back({Severity::error, &row,
                                field_prefix(type, field) + "it refers from section " +
                                    std::to_string(row.resolved_section()) + " to " + quote(target->path()) +
                                    " in section " + std::to_string(section) +
                                    "; an entity may refer only to its own section and to section 0"});
        }
    });
    if (!has_lost) return;
    rewrite_leaves(*field.type, value, memory, holds_entities, [&](const Type&, void* at) {
        const auto id = load<std::uint64_t>(at);
        const world::Row* target = id != 0 ? find(row, id) : nullptr;
        if (target == nullptr || !target->is_kept) store(at, Entity{});
    });
}

void References::check(const world::Row& row, Arena& memory, std::vector<FilterProblem>& problems) const {
    for (const std::uint32_t slot : to_check_[row.archetype->index]) {
        const world::TypeId id = row.archetype->types[slot];
        if (id == inputs_.linked_group) drop_missing_members(row, row.values[slot], memory);
        const Type& type = *inputs_.types[id].type;
        for_each_element(type, row.values[slot], [&](std::byte* value) {
            for (const Field& field : type.fields) {
                if (field.type->has_entities) check_field(row, type, field, value + field.offset, memory, problems);
                if (field.type->kind < Kind::enumeration || !has_enums_[id]) continue;
                if (has_unnamed_enum_value(*field.type, value + field.offset)) {
                    problems.push_back(
                        {Severity::error, &row,
                         field_prefix(type, field) + "it holds an enum value that its schema does not name"});
                }
            }
        });
    }
}

}  // namespace bake::filter
