#include "scene/prefab_library.hpp"

#include <algorithm>

namespace bake::scene {

std::shared_ptr<const SourceFile> PrefabLibrary::get(const std::string& path) {
    std::unique_lock all(mutex_);
    Slot& slot = slots_[path];
    all.unlock();
    const std::lock_guard one(slot.mutex);
    if (!slot.file) {
        auto file = std::make_shared<SourceFile>(context_, path);
        file->load({.as_prefab = true});
        slot.file = std::move(file);
    }
    return slot.file;
}

void PrefabLibrary::forget(const std::string& input) {
    const auto is_that = [&](const Input& used) { return used.path == input; };
    const std::lock_guard all(mutex_);
    for (auto& [path, slot] : slots_) {
        const std::lock_guard one(slot.mutex);
        if (slot.file && std::any_of(slot.file->inputs().begin(), slot.file->inputs().end(), is_that)) slot.file = {};
    }
}

}  // namespace bake::scene
