#include "edit/scene_editor.hpp"
#include "workspace/workspace_state.hpp"

namespace bake {

using edit::SceneEditor;

template <class Edit>
Result<void> Workspace::State::edit(std::initializer_list<std::string_view> references, const Edit& edit) {
    if (!tracker_) return Error{"direct edits need a live workspace, after its first pass"};
    take_changes();
    read_scene();
    if (!file_->is_readable() || file_->is_imported()) return Error{"only a readable JSON scene can be edited"};
    const detail::ProjectState& project = project_.state();
    scene::PrefabGraph graph(project.prefabs, known(), path_);
    ledger_.forget_prefab_warnings(tracker_->refresh(graph));
    scene::SourceFile::Changes changes;
    Result<void> result;
    {
        const std::vector<const scene::Entry*> entries = tracker_->around(references);
        const scene::Scene part(*file_, entries, graph, 1);
        SceneEditor editor(*file_, part, project.context.types);
        result = editor.apply([&] { edit(editor); }, changes);
    }
    has_direct_edits_ |= !changes.added.empty() || !changes.removed.empty();
    absorb(changes);
    return result;
}

Workspace::Workspace(Project project, std::string scene_path, WorkspaceOptions options)
    : state_(std::make_unique<State>(std::move(project), std::move(scene_path), std::move(options))) {}

Workspace::Workspace(Workspace&& other) noexcept = default;
Workspace& Workspace::operator=(Workspace&& other) noexcept = default;
Workspace::~Workspace() = default;

PassResult Workspace::bake() {
    return state_->bake();
}

Result<std::span<const std::byte>> Workspace::output() {
    return state_->output();
}

std::vector<Input> Workspace::inputs() const {
    std::vector<Input> inputs = state_->inputs();
    std::erase_if(inputs, [](const Input& input) { return input.kind == Input::Kind::entry; });
    return inputs;
}

std::vector<Input> Workspace::lookups() const {
    std::vector<Input> inputs = state_->inputs();
    std::erase_if(inputs, [](const Input& input) { return input.kind != Input::Kind::entry; });
    return inputs;
}

void Workspace::file_changed(const std::string& path) {
    state_->file_changed(path);
}

void Workspace::set_project(Project project) {
    state_->set_project(std::move(project));
}

Result<void> Workspace::set_key(std::string_view object, std::string_view key, std::string_view json) {
    return state_->edit({object}, [&](SceneEditor& editor) { editor.set_key(object, key, json); });
}

Result<void> Workspace::set_field(std::string_view object, std::string_view type, std::string_view field,
                                  std::string_view json, std::size_t index) {
    return state_->edit({object}, [&](SceneEditor& editor) { editor.set_field(object, type, field, json, index); });
}

Result<void> Workspace::add_component(std::string_view object, std::string_view json) {
    return state_->edit({object}, [&](SceneEditor& editor) { editor.add_component(object, json); });
}

Result<void> Workspace::remove_component(std::string_view object, std::string_view type, std::size_t index) {
    return state_->edit({object}, [&](SceneEditor& editor) { editor.remove_component(object, type, index); });
}

Result<void> Workspace::add_object(std::string_view parent, std::string_view json) {
    return state_->edit({parent}, [&](SceneEditor& editor) { editor.add_object(parent, json); });
}

Result<void> Workspace::remove_object(std::string_view object) {
    return state_->edit({object}, [&](SceneEditor& editor) { editor.remove_object(object); });
}

Result<void> Workspace::reparent(std::string_view object, std::string_view parent) {
    return state_->edit({object, parent}, [&](SceneEditor& editor) { editor.reparent(object, parent); });
}

std::string Workspace::scene_text() const {
    return state_->scene_text();
}

}  // namespace bake
