#include "pipeline/system_runner.hpp"
#include "reflect/value_codec.hpp"

namespace bake::pipeline {
namespace {

world::Row& row_at(detail::EntityRow* row) {
    if (row == nullptr) throw Misuse("it uses a null entity; test what find() or parent() gives first");
    return static_cast<world::Row&>(*row);
}

/// Whether an additional entity was created for `top` or for something below it.
bool is_below(const world::Row& extra, const world::Row& top, const Pass& pass) {
    if (top.extra == nullptr) {
        const std::uint32_t object = pass.storage.object_of(top);
        return extra.extra->owner >= object && extra.extra->owner < pass.inputs.scene[object].end;
    }
    const world::Row* above = extra.parent;
    while (above != nullptr && above != &top && above->extra != nullptr) above = above->parent;
    return above == &top;
}

}  // namespace

std::uint32_t SystemRunner::number(detail::EntityRow* row, detail::EntityFact fact) {
    using detail::EntityFact;
    switch (fact) {
        case EntityFact::usage: touch(ReadKind::usage); return static_cast<std::uint32_t>(row_at(row).usage);
        case EntityFact::has_moving_ancestor: touch(ReadKind::usage); return row_at(row).has_moving_ancestor ? 1 : 0;
        case EntityFact::section: touch(ReadKind::section); return row_at(row).resolved_section();
        case EntityFact::is_additional: return row_at(row).extra != nullptr ? 1 : 0;
        case EntityFact::index: touch(ReadKind::structure); return storage_.index_in_tree(row_at(row));
        case EntityFact::tree_size: return static_cast<std::uint32_t>(unit_.tree()->size());
    }
    return 0;
}

std::string_view SystemRunner::name(detail::EntityRow* row) {
    touch(ReadKind::name);
    return row_at(row).name;
}

Pose SystemRunner::pose(detail::EntityRow* row, detail::PoseFact fact) {
    const bool is_local = fact == detail::PoseFact::local;
    touch(is_local ? ReadKind::local_pose : ReadKind::world_pose);
    return is_local ? unit_.local_pose(row_at(row)) : storage_.world_pose(row_at(row));
}

detail::EntityRow* SystemRunner::parent(detail::EntityRow* row) {
    touch(ReadKind::structure);
    return row_at(row).live_parent();
}

detail::EntityRow* SystemRunner::next(detail::EntityRow* top, detail::EntityRow* previous) {
    if (previous == nullptr && top != nullptr) return top;
    touch(ReadKind::structure);
    if (top == nullptr && unit_.tree() == nullptr) row_at(top);
    const world::Row* root = top != nullptr ? &row_at(top) : nullptr;
    const world::Tree& tree = root != nullptr ? storage_.trees[root->tree] : *unit_.tree();
    const std::size_t objects = tree.end - tree.first;
    std::size_t objects_end = objects;
    if (root != nullptr && root->extra == nullptr)
        objects_end = pass_.inputs.scene[storage_.object_of(*root)].end - tree.first;
    std::size_t at = previous != nullptr ? storage_.index_in_tree(row_at(previous)) + 1 : 0;
    for (; at < objects_end; ++at) {
        if (!storage_.rows[tree.first + at].is_destroyed) return &storage_.rows[tree.first + at];
    }
    for (at = std::max(at, objects); at < tree.size(); ++at) {
        world::Row& extra = storage_.row(tree, at);
        if (!extra.is_destroyed && (root == nullptr || is_below(extra, *root, pass_))) return &extra;
    }
    return nullptr;
}

detail::EntityRow* SystemRunner::find(Entity entity) {
    touch(ReadKind::structure);
    world::Row* row = entity ? unit_.find(entity.bits) : nullptr;
    return row != nullptr && !row->is_destroyed ? row : nullptr;
}

bool SystemRunner::is_destroyed(Entity entity) {
    const world::Row* row = entity ? unit_.find(entity.bits) : nullptr;
    return row != nullptr && row->is_destroyed;
}

const world::ComponentType& SystemRunner::usable_type(const Type& type) {
    const world::ComponentType& known = context_.component_type(type);
    if (known.type->role == Role::temporary && system_->entry.scope != detail::Scope::entity) {
        throw Misuse("only entity-scope systems may use a temporary type such as " + quote(type.name));
    }
    return known;
}

std::span<void* const> SystemRunner::select(std::span<const detail::Term> terms) {
    std::vector<plugins::SystemTerm> known;
    bool narrows = false;
    for (const detail::Term& term : terms) {
        known.push_back({&usable_type(*term.type()), term.access});
        touch(ReadKind::values, known.back().type);
        narrows |= term.access != detail::Access::without;
    }
    if (!narrows) touch(ReadKind::structure);
    std::vector<void*>& result = selections_.emplace_back();
    std::vector<void*> values(known.size());
    unit_.for_each([&](world::Row& row) {
        if (!matches(row, known, values.data())) return;
        result.push_back(static_cast<detail::EntityRow*>(&row));
        result.insert(result.end(), values.begin(), values.end());
        for (const plugins::SystemTerm& term : known) {
            if (is_write(term.access)) will_write(row, *term.type);
        }
    });
    return result;
}

void* SystemRunner::component(detail::EntityRow* row, const Type& type, bool writes) {
    const world::ComponentType& known = usable_type(type);
    touch(ReadKind::values, &known);
    void* value = row_at(row).find(known.id);
    if (writes && value != nullptr) will_write(row_at(row), known);
    return value;
}

void SystemRunner::put_value(world::Row& row, const world::ComponentType& type, const void* value) {
    will_write(row, type);
    worker_.editor.put(row, type, value);
    storage_.note_types(row);
}

void SystemRunner::put(detail::EntityRow* row, const Type& type, const void* value) {
    put_value(row_at(row), usable_type(type), value);
}

void SystemRunner::remove(detail::EntityRow* row, const Type& type) {
    const world::ComponentType& known = usable_type(type);
    will_write(row_at(row), known);
    worker_.editor.remove(row_at(row), known.id);
}

void SystemRunner::set_section(detail::EntityRow* row, std::uint32_t section) {
    if (section > INT32_MAX) throw Misuse("a section's index is at most " + std::to_string(INT32_MAX));
    touch(ReadKind::section);
    row_at(row).set_section(section);
    if (context_.is_recording()) context_.note(Effect{EffectKind::section, row->bits, section, {}});
}

detail::EntityRow* SystemRunner::create(detail::EntityRow* owner, std::string_view key) {
    if (step_ < pass_.inputs.schedule.pre_baking) throw Misuse("there are no entities yet in PreBakingSystemGroup");
    if (owner == nullptr && system_->entry.scope != detail::Scope::world) row_at(owner);
    world::Row& row = create_row(static_cast<world::Row*>(owner), key);
    if (context_.is_recording())
        context_.note(Effect{EffectKind::create, row.id(), owner != nullptr ? owner->bits : 0, key});
    if (owner == nullptr) return &row;
    const plugins::Registry& registry = pass_.inputs.registry;
    for (const world::ComponentType* tag : {registry.disabled_tag, registry.static_tag, registry.prefab_tag}) {
        touch(ReadKind::values, tag);
        if (row_at(owner).find(tag->id) != nullptr) put_value(row, *tag, nullptr);
    }
    return &row;
}

void SystemRunner::destroy(detail::EntityRow* row) {
    doomed_.push_back(&row_at(row));
    if (context_.is_recording()) context_.note(Effect{EffectKind::destroy, row->bits, 0, {}});
}

void SystemRunner::publish(const Type& type, const void* value) {
    if (step_ >= pass_.inputs.schedule.pre_baking) throw Misuse("only systems in PreBakingSystemGroup may publish");
    const world::ComponentType& known = context_.component_type(type);
    context_.published(type);  // Like any write, it is read first.
    pass_.published[known.id] = worker_.editor.memory().copy(value, type.size);
    if (!context_.is_recording()) return;
    std::string& bytes = context_.scratch();
    encode_value(type, value, bytes);
    context_.note(Effect{EffectKind::publish, 0, known.layout, bytes});
}

void SystemRunner::report(detail::EntityRow* row, Severity severity, std::string_view message) {
    context_.report_about(severity, &row_at(row), message);
}

}  // namespace bake::pipeline
