#include "explain/explain.hpp"
#include "core/parallel.hpp"
#include "explain/explanation.hpp"
#include "explain/value_text.hpp"
#include "text/wording.hpp"

namespace bake::explain {

Explanation::Explanation(const pipeline::Setup& project, const pipeline::PassRun& run, std::uint32_t object)
    : project_(project), run_(run), scene_(*run.scene), object_(object) {
    if (!run.pass) return;
    rows_ = run.pass->storage.make_index();
    records_ = records_in_run_order(project, *run.pass);
}

void Explanation::line(unsigned depth, const std::string& text) {
    text_.append(std::size_t{depth} * 2, ' ').append(printable(text)).push_back('\n');
}

std::string Explanation::entity_name(std::uint64_t id) const {
    if (world::Row* const* row = rows_.find(id)) return quote((*row)->path());
    const std::uint32_t object = scene_.find(id);
    return object != scene::no_object ? quote(scene_.hierarchy().path(object)) : id_text(id);
}

std::string Explanation::show(const Type& type, const void* value) const {
    return value_text(type, value, [&](std::uint64_t id) { return entity_name(id); });
}

std::optional<std::string> explain_object(const pipeline::Setup& state, const std::string& scene,
                                          const std::string& object, Diagnostics& diagnostics,
                                          detail::RunObserver* observer, unsigned threads) {
    scene::SourceFile file(state.context, scene);
    file.load({.threads = threads, .hash = false});
    KnownInputs known;
    pipeline::FileCache files(known);
    pipeline::PassRun run(state, file, files);
    const pipeline::Memo nothing;
    run.run(file.entries(), {threads, &nothing, false, 0, observer});
    run.add_prefab_warnings();
    const Diagnostics found = run.messages.finish(state.strict);
    diagnostics.insert(diagnostics.end(), found.begin(), found.end());
    if (!run.scene || (run.scene->size() == 0 && has_errors(found))) return std::nullopt;

    const scene::Hierarchy& hierarchy = run.scene->hierarchy();
    const scene::Lookup lookup(hierarchy, scene::Lookup::Paths::from_top);
    scene::Match match = lookup.find(object);
    // Objects of entity prefabs, and those that share a path, can be named as `bake dump` shows them.
    for (std::uint32_t index = 0; match.present != 1 && index < hierarchy.size(); ++index) {
        const bool is_prefab_path =
            match.present == 0 && index >= hierarchy.scene_size && hierarchy.path(index) == object;
        if (is_prefab_path || id_text(hierarchy.objects[index].id) == object) match = {index, 1};
    }
    if (match.present != 1) {
        const std::string note = match.present == 0 && run.scene->had_absent_objects()
                                     ? R"( (objects that "when" or an override leaves out cannot be named))"
                                     : "";
        diagnostics.push_back({.file = scene, .message = lookup.explain_failure(object) + note});
        return std::nullopt;
    }
    Explanation explanation(state, run, match.object);
    explanation.add_authoring();
    explanation.add_baking();
    return explanation.text();
}

}  // namespace bake::explain
