#include "cli/cache/scene_cache.hpp"

#include <algorithm>
#include <filesystem>
#include <set>

#include "cli/cache/record.hpp"
#include "cli/cache/stored_pass.hpp"
#include "cli/option_table.hpp"
#include "core/files.hpp"
#include "core/input_log.hpp"
#include "core/process.hpp"

namespace bake::cli {
namespace {

constexpr std::uint64_t default_capacity = std::uint64_t{5} << 30U;
constexpr std::size_t most_path_lists = 8;

/// Where the plugins, types and config lie is no part of it, nor their order.
Hash128 project_key(const Project& project, const Invocation& invocation) {
    const Options& options = project.options();
    const Hash128 code = loaded_code_identity();
    RecordWriter key;
    key.number(code.low).number(code.high);
    std::set<std::pair<std::uint64_t, std::uint64_t>> contents;
    for (const std::vector<Input>* inputs : {&project.inputs(), &invocation.config_files}) {
        for (const Input& input : *inputs) {
            if (input.kind != Input::Kind::missing) contents.emplace(input.hash_low, input.hash_high);
        }
    }
    key.number(contents.size());
    for (const auto& [low, high] : contents) key.number(low).number(high);
    for (const auto* map : {&options.settings, &options.unity_scripts}) {
        key.number(map->size());
        for (const auto& [name, value] : *map) key.text(name).text(value);
    }
    for (const Words* list : {&options.disabled, &options.excluded_types}) {
        const std::set<std::string> names(list->begin(), list->end());
        key.number(names.size());
        for (const std::string& name : names) key.text(name);
    }
    for (const bool flag : {options.strict, options.strip_unused, options.strip_names, options.compress}) {
        key.number(flag ? 1 : 0);
    }
    return hash_wide(key.bytes());
}

Hash128 result_key(Hash128 scene_key, const Words& paths, const std::vector<Input>& inputs) {
    RecordWriter key;
    key.text("result").number(scene_key.low).number(scene_key.high);
    for (std::size_t index = 0; index < paths.size(); ++index) {
        const Input& input = inputs[index];
        key.text(paths[index]).number(static_cast<std::uint64_t>(input.kind));
        key.number(input.hash_low).number(input.hash_high);
    }
    return hash_wide(key.bytes());
}

}  // namespace

SceneCache::SceneCache(const Project& project, const Invocation& invocation)
    : folder_(invocation.settings.cache),
      entries_(folder_, parse_size(invocation.settings.cache_size).value_or(default_capacity)),
      project_key_(project_key(project, invocation)) {}

std::optional<CacheHit> SceneCache::find(const CachedScene& scene, unsigned threads) {
    std::optional<Hash128> contents = scene.contents_hash();
    if (!contents) {
        const Result<Pages> file = read_file(scene.path(), threads);
        if (!file) return std::nullopt;
        contents = hash_wide(file->text());
    }
    const Hash128 key = scene_key(scene, *contents);
    for (const Words& paths : read_manifest(key)) {
        std::vector<Input> inputs;
        for (const std::string& path : paths) inputs.push_back(present_state(scene.local(path)));
        std::optional<EntryStore::Entry> entry = entries_.load(result_key(key, paths, inputs), threads);
        if (!entry) continue;
        return CacheHit{decode_pass(entry->head, scene), std::move(inputs), entry->body, std::move(entry->file)};
    }
    return std::nullopt;
}

void SceneCache::keep(const CachedScene& scene, PassResult& pass, std::vector<Input>& inputs, std::string_view output) {
    if (const Result<void> stored = pass.ok ? store(scene, pass, inputs, output) : Result<void>(); !stored) {
        const std::lock_guard lock(mutex_);
        failure_ = stored.error();
    }
    if (scene.path() == scene.path_to_bake()) return;
    std::map<std::string, std::string> new_paths{{scene.path_to_bake(), scene.path()}};
    for (Input& input : inputs) {
        input.path = new_paths.emplace(input.path, scene.local(scene.portable(input.path))).first->second;
    }
    respell(pass.diagnostics, new_paths);
}

Diagnostics SceneCache::finish() {
    entries_.trim();
    if (!failure_) return {};
    return {{.severity = Severity::warning, .file = folder_, .message = "nothing new is cached: " + failure_->message}};
}

Hash128 SceneCache::scene_key(const CachedScene& scene, Hash128 contents) const {
    RecordWriter key;
    key.number(project_key_.low).number(project_key_.high).number(contents.low).number(contents.high);
    return hash_wide(key.text(std::filesystem::path(scene.path()).filename().string()).bytes());
}

std::vector<Words> SceneCache::read_manifest(Hash128 key) const {
    std::vector<Words> lists;
    const std::optional<EntryStore::Entry> entry = entries_.load(key);
    for (RecordReader reader(entry ? entry->head : ""); !reader.at_end();) {
        for (std::string& path : lists.emplace_back(reader.count())) path = reader.text();
    }
    return lists;
}

/// Two processes may lose each other's list here, which costs one miss.
Result<void> SceneCache::add_to_manifest(Hash128 key, const Words& paths) {
    std::vector<Words> lists = read_manifest(key);
    if (std::find(lists.begin(), lists.end(), paths) != lists.end()) return {};
    lists.insert(lists.begin(), paths);
    lists.resize(std::min(lists.size(), most_path_lists));
    RecordWriter manifest;
    for (const Words& list : lists) {
        manifest.number(list.size());
        for (const std::string& path : list) manifest.text(path);
    }
    return entries_.store(key, manifest.bytes());
}

/// The keys come from the bytes that the bake itself read, so an edit meanwhile cannot poison the cache.
Result<void> SceneCache::store(const CachedScene& scene, const PassResult& pass, const std::vector<Input>& inputs,
                               std::string_view output) {
    std::optional<Hash128> contents = scene.contents_hash();
    Words paths;
    std::vector<Input> others;
    for (const Input& input : inputs) {
        if (input.path != scene.path_to_bake()) {
            paths.push_back(scene.portable(input.path));
            others.push_back(input);
        } else if (!contents) {
            contents = {input.hash_low, input.hash_high};
        }
    }
    if (!contents) return {};
    const Hash128 key = scene_key(scene, *contents);
    const Result<void> stored =
        entries_.store(result_key(key, paths, others), encode_pass(pass, scene, others), output);
    return stored ? add_to_manifest(key, paths) : stored;
}

Input SceneCache::present_state(const std::string& path) {
    {
        const std::lock_guard lock(mutex_);
        if (const auto known = present_.find(path); known != present_.end()) return known->second;
    }
    Input input = current_input(path);
    const std::lock_guard lock(mutex_);
    return present_.emplace(path, std::move(input)).first->second;
}

}  // namespace bake::cli
