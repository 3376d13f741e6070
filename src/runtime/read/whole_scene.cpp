#include "runtime/read/whole_scene.hpp"

#include "core/flat_map.hpp"
#include "core/text.hpp"
#include "runtime/format/failure.hpp"
#include "runtime/read/paths.hpp"
#include "runtime/read/reader_state.hpp"

namespace bake::runtime {

WholeScene::WholeScene(const SceneFile& file) : file_(file) {
    for (const SectionInfo& info : file.sections()) sections_.push_back(value_or_fail(file.load(info.index)));
}

WholeScene WholeScene::trusted(const SceneFile& file) {
    return WholeScene(file);
}

WholeScene WholeScene::checked(const SceneFile& file) {
    const bool loading_verifies = detail::FileState::of(file).options.verify_checksums && !file.sections().empty();
    if (!loading_verifies) verify_all_checksums(file);
    WholeScene scene(file);
    for (const Section& section : scene.sections_) value_or_fail(section.check());
    scene.check_ids();
    scene.check_paths();
    return scene;
}

const Section& WholeScene::section_of(std::uint32_t entity) const {
    if (sections_.size() == 1) return sections_[0];
    return sections_[static_cast<std::size_t>(file_.section_of(entity) - file_.sections().data())];
}

std::uint64_t WholeScene::id(std::uint32_t entity) const {
    const Section& section = section_of(entity);
    return section.ids()[entity - section.info().first_entity];
}

PathStep WholeScene::path_step(std::uint32_t entity) const {
    return section_of(entity).path_step(entity).value_or(PathStep{});
}

void WholeScene::append_path(std::string& out, std::uint32_t entity) const {
    runtime::append_path(out, entity, file_.entity_count(),
                         [&](std::uint32_t number) { return section_of(number).path_step(number); });
}

void WholeScene::check_ids() const {
    constexpr std::size_t look_ahead = 16;
    FlatMap<bool> seen(file_.entity_count());
    for (const Section& section : sections_) {
        const std::span<const std::uint64_t> ids = section.ids();
        for (std::size_t i = 0; i < ids.size(); ++i) {
            if (i + look_ahead < ids.size()) seen.prefetch(ids[i + look_ahead]);
            if (!seen.insert(ids[i]).second) fail_damaged("two entities have the id " + id_text(ids[i]));
        }
    }
}

void WholeScene::check_paths() const {
    if (!file_.has_names()) return;
    // Each walk towards a root marks its way, and stops at any mark. Meeting its own mark is a cycle.
    const PageArray<std::uint32_t> marks(file_.entity_count());
    for (std::uint32_t start = 0; start < marks.size(); ++start) {
        std::optional<std::uint32_t> entity = start;
        for (; entity && marks[*entity] == 0; entity = path_step(*entity).parent) marks[*entity] = start + 1;
        require_intact(!entity || marks[*entity] != start + 1, "a path is a cycle");
    }
}

}  // namespace bake::runtime
