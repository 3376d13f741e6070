#pragma once

#include <memory>
#include <optional>

#include "bake/workspace/workspace.hpp"
#include "live/ledger.hpp"
#include "live/scene_store.hpp"
#include "workspace/project_state.hpp"

namespace bake {

class Workspace::State {
public:
    State(Project project, std::string path, WorkspaceOptions options);

    PassResult bake();
    Result<std::span<const std::byte>> output();
    std::vector<Input> inputs() const;
    void file_changed(const std::string& path);
    void set_project(Project project);
    std::string scene_text();

    /// Calls `edit(editor)` with a workspace::SceneEditor for the objects that `references` name.
    template <class Edit>
    Result<void> edit(std::initializer_list<std::string_view> references, const Edit& edit);

private:
    KnownInputs& known() { return options_.files_are_unchanged ? project_.state().known_inputs : *known_; }
    void take_changes();
    void read_scene();
    void absorb(const scene::SourceFile::Changes& changes);
    void bake_once(pipeline::PassRun& run, PassResult& result);
    void bake_live(pipeline::PassRun& run, PassResult& result);
    Result<std::vector<std::byte>> publish(const live::Selection& selection, std::span<const std::uint64_t> old_ids,
                                           Pages bytes);
    void verify(PassResult& result);
    void fail(PassResult& result, std::string message) const;

    Project project_;
    std::string path_;
    WorkspaceOptions options_;
    std::unique_ptr<scene::SourceFile> file_;
    bool is_file_stale_ = true;
    std::unique_ptr<KnownInputs> known_ = std::make_unique<KnownInputs>();
    std::set<std::string> changed_files_;
    std::optional<pipeline::FileCache> files_;
    std::vector<Input> prefab_inputs_;

    std::optional<Pages> output_;  ///< Unless it is live.

    std::optional<live::ChangeTracker> tracker_;
    live::Ledger ledger_;
    std::optional<runtime::SceneStore> store_;
    std::string baked_name_;
    /// The output of the last pass that was checked and found right.
    std::optional<Pages> verified_;
    bool has_direct_edits_ = false;
    std::optional<std::string> carried_text_;  ///< Direct edits, on their way to another project.
};

}  // namespace bake
