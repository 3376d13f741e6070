#include <set>

#include "explain/explanation.hpp"
#include "reflect/type_info.hpp"
#include "reflect/value_codec.hpp"

namespace bake::explain {
namespace {

using pipeline::Effect;
using pipeline::EffectKind;
using pipeline::Read;
using pipeline::ReadKind;

template <class Item, class Visit>
void for_each_item(std::string_view list, const Visit& visit) {
    while (!list.empty()) visit(pipeline::take_item<Item>(list));
}

}  // namespace

bool Explanation::is_own(std::uint64_t id) const {
    world::Row* const* row = rows_.find(id);
    return row != nullptr && run_.pass->storage.object_of(**row) == object_;
}

/// Empty if the effect changes nothing.
std::string Explanation::effect_text(const Effect& effect) {
    const std::string target = effect.entity == scene_[object_].id ? "" : " on " + entity_name(effect.entity);
    switch (effect.kind) {
        case EffectKind::create: return "created " + entity_name(effect.entity);
        case EffectKind::destroy: return "destroyed " + entity_name(effect.entity);
        case EffectKind::section: return "set section " + std::to_string(effect.detail) + target;
        case EffectKind::usage: return "asked for " + usage_text(static_cast<TransformUsage>(effect.detail)) + target;
        case EffectKind::warning: return "reported: " + std::string(effect.bytes);
        default: break;
    }
    const Type& type = *project_.registry.components.with_layout(effect.detail)->type;
    const std::pair key(effect.entity, effect.detail);
    if (effect.kind == EffectKind::remove) return state_.erase(key) != 0 ? "removed " + type.name + target : "";
    const auto [current, is_new] = state_.try_emplace(key);
    const bool appends = type.is_buffer && effect.kind != EffectKind::set;
    if (!appends && !is_new && current->second == effect.bytes) return {};
    current->second = appends ? current->second + std::string(effect.bytes) : std::string(effect.bytes);
    std::string text = (appends ? "appended to " : is_new ? "added " : "changed ") + type.name + target;
    constexpr std::size_t most_elements = 8;
    std::string_view bytes = effect.bytes;
    for (std::size_t count = 0; !bytes.empty(); ++count) {
        if (count == most_elements) return text + " ...";
        std::byte* value = memory_.allocate(type.size);
        decode_value(type, bytes, value, memory_, Checks::any_enum_value);
        text += " " + show(type, value);
    }
    return text;
}

void Explanation::add_bakers() {
    line(0, "Bakers");
    for (const auto& [actor, is_baker, record] : records_) {
        if (!is_baker || record.head.subject != scene_[object_].id) continue;
        line(1, actor->name);
        std::set<std::string> seen;
        for_each_item<Read>(record.reads, [&](const Read& read) {
            if (read.kind == ReadKind::type_exists || read.kind == ReadKind::exists) return;
            const bool is_of_other = read.kind > ReadKind::own_component && read.subject != scene_[object_].id;
            const std::string text = "read " + describe(read) + (is_of_other ? " of " + entity_name(read.subject) : "");
            if (seen.insert(text).second) line(2, text);
        });
        for_each_item<Effect>(record.effects, [&](const Effect& effect) {
            if (const std::string text = effect_text(effect); !text.empty()) line(2, text);
        });
    }
}

void Explanation::add_usage() {
    const world::Row& row = run_.pass->storage.rows[object_];
    const scene::ObjectData& data = *scene_[object_].data;
    line(0, "Transform usage: " + usage_text(row.usage) + (row.has_moving_ancestor ? ", under a moving ancestor" : ""));
    TransformUsage asked = data.usage;
    bool is_requested = (data.given & scene::given_usage) != 0;
    if (is_requested) line(1, usage_text(data.usage) + R"( by the object's "transformUsage")");
    for (const pipeline::ActorRecord& item : records_) {
        std::set<std::uint64_t> seen;
        for_each_item<Effect>(item.record.effects, [&](const Effect& effect) {
            if (effect.kind != EffectKind::usage || effect.entity != row.id() || !seen.insert(effect.detail).second)
                return;
            is_requested = true;
            asked = asked | static_cast<TransformUsage>(effect.detail);
            line(1, usage_text(static_cast<TransformUsage>(effect.detail)) + " by " + item.actor->name + " on " +
                        entity_name(item.record.head.subject));
        });
    }
    const bool is_prefab_root = object_ >= scene_.hierarchy().scene_size && row.parent == nullptr;
    if (is_prefab_root) line(1, "Dynamic as the root of an entity prefab");
    if (!is_requested && !is_prefab_root) line(1, "nothing asked for any");
    if (data.is_static) line(1, R"("static" replaces any usage but ManualOverride with WorldSpace)");
    const bool would_be_none = asked == TransformUsage::none && (is_requested || project_.strip_unused);
    if (would_be_none && row.usage == TransformUsage::renderable) line(1, "Renderable, to pass movement on to a child");
}

void Explanation::add_systems() {
    line(0, "Systems");
    const plugins::Actor* last = nullptr;
    for (const pipeline::ActorRecord& item : records_) {
        if (item.is_baker) continue;
        for_each_item<Effect>(item.record.effects, [&](const Effect& effect) {
            const std::string text = is_own(effect.entity) ? effect_text(effect) : "";
            if (text.empty()) return;
            if (std::exchange(last, item.actor) != item.actor) line(1, item.actor->name);
            line(2, text);
        });
    }
}

std::string Explanation::why_left_out(const world::Row& row) const {
    if (row.is_destroyed) return "a system destroyed it";
    if (row.find(project_.registry.baking_only_tag->id) != nullptr) return "it has BakingOnlyEntity";
    if (row.is_unused) return "nothing asked for it or refers to it, and --strip-unused is on";
    return "nothing in the output refers to its entity prefab";
}

void Explanation::add_filtering(const world::Row& row) {
    if (!row.is_kept) return line(1, quote(row.path()) + " is left out: " + why_left_out(row));
    line(1, quote(row.path()) + " is in section " + std::to_string(row.resolved_section()));
    for (const world::TypeId id : row.archetype->types) {
        const world::ComponentType& type = project_.registry.components[id];
        const char* reason = type.type->role == Role::runtime  ? " is left out by --exclude-type"
                             : type.type->role == Role::baking ? " is left out: it is a baking type"
                                                               : " is left out: it is a temporary baking type";
        line(2, type.type->name + (type.is_output ? "" : reason));
    }
}

void Explanation::add_baking() {
    if (run_.pass) add_bakers();
    if (!run_.filtered) return line(0, "The bake failed before it had an output.");
    add_usage();
    add_systems();
    line(0, "Output");
    const world::Storage& storage = run_.pass->storage;
    storage.for_each_row(storage.trees[storage.rows[object_].tree], [&](const world::Row& row) {
        if (storage.object_of(row) == object_) add_filtering(row);
    });
}

}  // namespace bake::explain
