#include "pipeline/baker_runner.hpp"
#include "reflect/type_info.hpp"

namespace bake::pipeline {
namespace {

ReadKind read_kind(detail::ObjectFact fact) {
    static_assert(static_cast<int>(ReadKind::is_static) - static_cast<int>(ReadKind::name) ==
                  static_cast<int>(detail::ObjectFact::is_static));
    return static_cast<ReadKind>(static_cast<int>(ReadKind::name) + static_cast<int>(fact));
}

void require(std::uint32_t object) {
    if (object == detail::no_index) throw Misuse("it uses a null GameObject; test a reference or a parent first");
}

}  // namespace

void BakerRunner::touch(std::uint32_t object, ReadKind kind, std::string_view argument) {
    require(object);
    if (!context_.is_recording()) return;
    Read read{kind, scene_[object].id, 0, argument};
    read.fingerprint = facts_.fingerprint(read, object);
    context_.note(read);
}

std::string_view BakerRunner::text(std::uint32_t object, detail::ObjectFact fact) {
    touch(object, read_kind(fact));
    return facts_.text(object, read_kind(fact));
}

std::uint32_t BakerRunner::number(std::uint32_t object, detail::ObjectFact fact) {
    touch(object, read_kind(fact));
    return facts_.number(object, read_kind(fact));
}

Pose BakerRunner::pose(std::uint32_t object, detail::PoseFact fact) {
    const auto kind = static_cast<ReadKind>(static_cast<int>(ReadKind::local_pose) + static_cast<int>(fact));
    touch(object, kind);
    return facts_.pose(object, kind);
}

std::optional<Pose> BakerRunner::relative_pose(std::uint32_t object, std::uint32_t space) {
    require(space);
    touch(object, ReadKind::relative_pose, {reinterpret_cast<const char*>(&scene_[space].id), sizeof(std::uint64_t)});
    return facts_.relative_pose(object, space);
}

std::uint32_t BakerRunner::parent(std::uint32_t object) {
    touch(object, ReadKind::parent);
    return scene_[object].parent;
}

std::uint32_t BakerRunner::child(std::uint32_t object, std::uint32_t previous) {
    if (previous == detail::no_index) touch(object, ReadKind::children);
    const std::uint32_t next = previous == detail::no_index ? object + 1 : scene_[previous].end;
    return next < scene_[object].end ? next : detail::no_index;
}

const scene::AuthoringType* BakerRunner::authoring_type(const Type& type) {
    const auto address = reinterpret_cast<std::uintptr_t>(&type);
    if (const auto* const* known = authoring_by_address_.find(address)) return *known;
    const scene::AuthoringType* found = pass_.inputs.context.types.find(type.name);
    if (found != nullptr && found->layout != layout_hash(type)) {
        throw Misuse("its " + quote(type.name) + " has other fields than the registered authoring type of that name");
    }
    return authoring_by_address_[address] = found;
}

const void* BakerRunner::component(std::uint32_t object, const Type& type, std::uint32_t& cursor) {
    if (cursor == 0) touch(object, ReadKind::components, type.name);
    const scene::AuthoringType* wanted = authoring_type(type);
    const std::span<const scene::Component> components = scene_[object].data->components();
    while (wanted != nullptr && cursor < components.size()) {
        const scene::Component& candidate = components[cursor++];
        if (candidate.type == wanted->index && candidate.enabled) return candidate.value;
    }
    return nullptr;
}

std::uint32_t BakerRunner::find(Entity entity) {
    if (!entity) return detail::no_index;
    const std::uint32_t object = find_object(entity.bits);
    if (context_.is_recording())
        context_.note(Read{ReadKind::exists, entity.bits, object != scene::no_object ? 1U : 0U, {}});
    return object;
}

Entity BakerRunner::entity(std::uint32_t object) {
    return {object != detail::no_index ? scene_[object].id : 0};
}

}  // namespace bake::pipeline
