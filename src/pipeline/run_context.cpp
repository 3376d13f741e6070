#include "pipeline/run_context.hpp"

#include "core/hash.hpp"
#include "reflect/type_info.hpp"

namespace bake::pipeline {

std::uint64_t RunContext::key() const {
    const std::uint64_t subject = subject_ != nullptr ? subject_->id() : 0;
    return hash_mix(hash_mix(actor_->hash + actor_->version, subject), ordinal_) | 1U;
}

std::nullopt_t RunContext::rerun(const Read* changed) {
    if (!pass_.inputs.explain_reruns || worker_.reasons.size() >= max_reasons) return std::nullopt;
    std::string& reason = worker_.reasons.emplace_back(actor_->label);
    if (subject_ != nullptr) reason += " on " + quote(subject_->path());
    if (changed == nullptr) {
        reason += ": it is new";
        return std::nullopt;
    }
    reason += ": " + describe(*changed);
    const bool is_of_object = changed->kind > ReadKind::own_component && changed->kind <= ReadKind::exists;
    if (is_of_object && changed->subject != 0 && changed->subject != subject_->id()) {
        const std::uint32_t other = pass_.inputs.scene.find(changed->subject);
        reason += other != scene::no_object ? " of " + quote(pass_.storage.rows[other].path()) : " of a removed object";
    }
    reason += " changed";
    return std::nullopt;
}

void RunContext::finish() {
    const RecordHead head{key(), actor_->hash, subject_ != nullptr ? subject_->id() : 0, reads_.size(),
                          effects_.size()};
    const std::size_t size = sizeof head + reads_.size() + effects_.size();
    auto* bytes = reinterpret_cast<char*>(worker_.record_memory.allocate(size));
    store(bytes, head);
    std::copy(effects_.begin(), effects_.end(), std::copy(reads_.begin(), reads_.end(), bytes + sizeof head));
    worker_.records.push_back({owner(), {bytes, size}});
    reads_.clear();
    effects_.clear();
}

std::uint64_t RunContext::common_fingerprint(const Read& read) {
    if (read.kind == ReadKind::setting) {
        const std::string* value = pass_.inputs.context.setting(read.argument);
        return value != nullptr ? hash_text(*value) : 0;
    }
    if (read.kind == ReadKind::file) {
        const std::string& path = worker_.files.emplace(owner(), read.argument).first->second;
        return pass_.inputs.files.get(path).input.hash_low;
    }
    const world::ComponentType* type = pass_.inputs.registry.components.with_layout(read.subject);
    if (type == nullptr || read.kind == ReadKind::type_exists) return type != nullptr ? 1 : 0;
    const auto found = pass_.published.find(type->id);
    if (found == pass_.published.end()) return 1;
    world::encode_component(*type->type, found->second, scratch());
    return hash_text(scratch_);
}

void RunContext::note_common(ReadKind kind, std::uint64_t subject, std::string_view argument) {
    if (!is_recording_) return;
    Read read{kind, subject, 0, argument};
    read.fingerprint = common_fingerprint(read);
    note(read);
}

const world::ComponentType& RunContext::resolve_type(const Type& type) {
    const world::ComponentType* found = pass_.inputs.registry.components.find(type.name);
    if (found == nullptr) {
        throw Misuse("the type " + quote(type.name) +
                     " is not registered; add it to plugin.components<...>(), or load "
                     "the plugin or types file that has it");
    }
    if (found->layout != layout_hash(type)) {
        throw Misuse("its " + quote(type.name) + " has other fields than the registered type of that name");
    }
    worker_.types_by_address[reinterpret_cast<std::uintptr_t>(&type)] = found;
    return *found;
}

std::uint64_t RunContext::claim_id(const world::Row* owner, std::string_view key) {
    const std::uint64_t mixed = hash_mix(hash_mix(owner != nullptr ? owner->id() : 0, actor_->hash), hash_text(key));
    const std::uint64_t id = std::max<std::uint64_t>(mixed, 1);
    if (!worker_.created_ids.insert(id).second) throw Misuse("it creates two entities with the key " + quote(key));
    return id;
}

void RunContext::emit(Severity severity, const world::Row* row, std::string_view text) {
    worker_.messages.push_back(pass_.message(severity, row, actor_->label + ": " + std::string(text), place_));
    worker_.has_errors |= severity == Severity::error;
}

void RunContext::report_about(Severity severity, const world::Row* row, std::string_view text) {
    emit(severity, row, text);
    if (is_recording_) note(Effect{EffectKind::warning, row != nullptr ? row->id() : 0, 0, text});
}

void RunContext::report_exception() {
    try {
        throw;
    } catch (const std::bad_alloc&) {
        throw;
    } catch (const Misuse& error) {
        report(Severity::error, error.what());
    } catch (const std::exception& error) {
        report(Severity::error, std::string("it threw an exception: ") + error.what());
    } catch (...) {
        report(Severity::error, "it threw something that is no std::exception");
    }
}

detail::Handle RunContext::copy(const void* elements, std::size_t count, std::size_t element_size) {
    if (count == 0) return {};
    if (count > INT32_MAX / element_size) throw Misuse("a string or list is larger than the limit of 2 GiB");
    std::byte* result =
        allocate_elements(worker_.editor.memory(), 1, count * element_size + (element_size == 1 ? 1 : 0));
    store(result - 4, static_cast<std::uint32_t>(count));
    std::memcpy(result, elements, count * element_size);
    return detail::Handle::to(result);
}

std::optional<std::string_view> RunContext::setting(std::string_view key) {
    note_common(ReadKind::setting, 0, key);
    const std::string* value = pass_.inputs.context.setting(key);
    if (value == nullptr) return std::nullopt;
    return *value;
}

std::optional<std::string_view> RunContext::read_file(std::string_view path, bool is_from_scene) {
    if (path.empty()) return std::nullopt;
    const std::string resolved =
        is_from_scene ? pass_.inputs.files.log().resolve(pass_.inputs.scene_path, path) : std::string(path);
    note_common(ReadKind::file, 0, resolved);
    const FileCache::File& file = pass_.inputs.files.get(resolved);
    if (!file.contents) return std::nullopt;
    return file.contents->text();
}

const void* RunContext::published(const Type& type) {
    const world::ComponentType& known = component_type(type);
    note_common(ReadKind::published, known.layout, type.name);
    const auto found = pass_.published.find(known.id);
    return found != pass_.published.end() ? found->second : nullptr;
}

}  // namespace bake::pipeline
