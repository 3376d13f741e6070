#include "runtime/patch/apply.hpp"

#include <map>

#include "format/directory.hpp"
#include "format/failure.hpp"
#include "reflect/value_memory.hpp"
#include "runtime/patch/compare.hpp"
#include "runtime/patch/digest.hpp"

namespace bake::runtime {
namespace {

void require_fit(bool condition) {
    if (!condition) fail("the patch is damaged: its changes do not fit the file that it names as its base");
}

class ChangeApplier {
public:
    ChangeApplier(DecodedScene& scene, const Patch& patch)
        : scene_(scene), patch_(patch), arena_(scene.memory->emplace_back()) {}

    void apply() {
        scene_.header = {patch_.name, patch_.is_compressed, !patch_.has_names};
        // Adding comes first, so that no new entity takes the slot that an orphan still names as its parent.
        for (const EntityChange& change : patch_.entities) {
            const bool is_absent = scene_.find(change.id) == DecodedScene::no_slot;
            require_fit(change.id != 0 && is_absent == (change.change == Change::added));
            if (is_absent) scene_.add(change.id);
        }
        for (const EntityChange& change : patch_.entities) {
            if (change.change == Change::removed) scene_.remove(scene_.find(change.id));
        }
        for (const EntityChange& change : patch_.entities) {
            if (change.change != Change::removed) edit(scene_.find(change.id), change);
        }
        for (const OutputEntity& entity : scene_.entities()) {
            require_fit(entity.id == 0 || entity.path_parent == DecodedScene::no_slot ||
                        scene_.path_parent_id(entity) != 0);
        }
        scene_.compact();
    }

private:
    void edit(std::uint32_t slot, const EntityChange& change) {
        OutputEntity& entity = scene_.at(slot);
        entity.section = change.section & max_entities;
        if (change.has_path) {
            entity.name = make_string(arena_, change.name);
            entity.is_additional = change.is_additional;
            entity.path_parent = scene_.find(change.path_parent);
            require_fit(change.path_parent == 0 || entity.path_parent != DecodedScene::no_slot);
        }
        edit_components(entity, change.components);
        scene_.set_hash(slot, hasher_.entity_hash(entity, scene_.path_parent_id(entity)));
    }

    void edit_components(OutputEntity& entity, const std::vector<ComponentChange>& changes) {
        const std::vector<const KnownType*>& old_types = shape_of(entity).types;
        std::vector<const KnownType*> types;
        std::vector<void*> values;
        std::size_t old = 0;
        const auto keep_old = [&] {
            types.push_back(old_types[old]);
            values.push_back(entity.values[old]);
        };
        for (const ComponentChange& change : changes) {
            for (; old < old_types.size() && old_types[old]->type->name < change.type->name; ++old) keep_old();
            const bool exists = old < old_types.size() && old_types[old]->type->name == change.type->name;
            require_fit(exists == (change.change != Change::added));
            if (change.change == Change::changed && !change.is_retyped && !change.type->is_buffer) {
                require_fit(known(*change.type) == old_types[old]);
                copy_fields(change, static_cast<std::byte*>(entity.values[old]));
                keep_old();
            } else if (change.change != Change::removed) {
                types.push_back(known(*change.type));
                values.push_back(const_cast<std::byte*>(change.values.data));  // The encoder only reads it.
            }
            old += exists ? 1 : 0;
        }
        for (; old < old_types.size(); ++old) keep_old();
        entity.shape = scene_.shapes->add_shape(types);
        entity.values = arena_.copy_all<void*>(values).data();
    }

    const KnownType* known(const Type& type) {
        const KnownType*& result = known_types_[&type];
        if (result == nullptr) result = scene_.shapes->add_type(TypePtr(patch_.storage, &type));
        return result;
    }

    DecodedScene& scene_;
    const Patch& patch_;
    Arena& arena_;
    ValueHasher hasher_;
    std::map<const Type*, const KnownType*> known_types_;
};

}  // namespace

void copy_fields(const ComponentChange& change, std::byte* component) {
    for (const FieldPath& path : change.fields) {
        const FieldPlace field = locate_field(*change.type, path);
        std::memcpy(component + field.offset, change.values.data + field.offset, field.type->size);
    }
}

void apply_changes(DecodedScene& scene, const Patch& patch) {
    ChangeApplier(scene, patch).apply();
}

}  // namespace bake::runtime
