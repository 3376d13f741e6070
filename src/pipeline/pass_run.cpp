#include "pipeline/pass_run.hpp"

#include <algorithm>
#include <iterator>

namespace bake::pipeline {

void PassRun::run(std::span<const scene::Entry* const> entries, const RunSettings& settings) {
    threads_ = settings.threads;
    messages.add_scene_findings();
    if (!file_.is_readable()) return;
    scene.emplace(file_, entries, graph, settings.threads, settings.objects_elsewhere);
    for (const scene::PrefabFile& prefab : graph.files()) messages.add_prefab_findings(prefab);
    for (const scene::Message& error : graph.errors()) messages.add(error);
    for (const auto& [prefab, found] : scene->prefab_messages()) {
        for (const scene::Message& message : found) {
            if (message.severity == Severity::error) messages.add(message);
        }
    }
    own_messages = scene->messages();
    lap("link");
    if (!messages.has_errors() && !scene->has_errors()) run_pipeline(settings);
    for (const scene::Message& message : own_messages) messages.add(message);
}

void PassRun::run_pipeline(const RunSettings& settings) {
    const plugins::Registry& registry = project_.registry;
    pass.emplace(pipeline::PassInputs{registry, project_.schedule, project_.context, *scene, file_.path(), files_,
                                      settings.memo, project_.strip_unused, settings.explain_reruns, settings.threads,
                                      settings.observer});
    pass->run_pre_baking();
    pass->create_entities();
    lap("entities");
    if (!pass->has_errors()) pass->run_bakers();
    lap("bakers");
    if (!pass->has_errors()) pass->run_systems();
    lap("systems");
    for (pipeline::Worker& worker : pass->workers) {
        std::move(worker.messages.begin(), worker.messages.end(), std::back_inserter(own_messages));
    }
    if (pass->has_errors()) return;
    filtered = filter::filter_entities({pass->storage, registry.components, registry.baking_only_tag->id,
                                        registry.linked_group->id, project_.strip_names, settings.threads});
    for (const filter::FilterProblem& problem : filtered->problems) {
        own_messages.push_back(pass->message(problem.severity, problem.row, problem.text));
    }
    lap("filter");
}

void PassRun::add_prefab_warnings() {
    if (!scene) return;
    for (const auto& [prefab, found] : scene->prefab_messages()) {
        for (const scene::Message& message : found) {
            if (message.severity == Severity::warning) messages.add(message);
        }
    }
}

void PassRun::release_objects() {
    file_.release_objects();
    scene->release_objects();
    pass->storage.rows = {};
    pass->storage.poses = {};
}

Result<Pages> PassRun::encode() {
    std::uint64_t repeated_id = 0;
    Result<Pages> bytes = runtime::encode_scene({file_.name(), project_.compress, project_.strip_names},
                                                filtered->entities.span(), threads_, &repeated_id);
    lap("encode");
    if (repeated_id == 0) return bytes;
    std::string names;
    for (const runtime::OutputEntity& entity : filtered->entities) {
        if (entity.id == repeated_id) names += (names.empty() ? "" : " and ") + quote(entity.name);
    }
    return Error{"the stable ids of " + names + " collide (" + id_text(repeated_id) + R"(); give one another "id")"};
}

}  // namespace bake::pipeline
