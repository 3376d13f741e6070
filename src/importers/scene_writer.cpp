#include "importers/scene_writer.hpp"

#include <deque>
#include <utility>

#include "core/padded.hpp"
#include "importers/conventions.hpp"
#include "importers/json_printer.hpp"

namespace bake::importers {
namespace {

/// Deeper objects go on at the top level, attached by `parent`, which has no limit.
constexpr std::size_t max_nesting = 48;

class SceneWriter {
public:
    SceneWriter(ObjectTree& tree, Reporter& reporter) : tree_(tree), reporter_(reporter) {}

    scene::ImportedScene write(const std::string& name, bool needs_one_root) {
        printer_.set_origin({}, "");
        printer_.open('{');
        member("version", Value::integer(1));
        member("name", Value::string(name));
        printer_.next("gameObjects");
        printer_.open('[');
        write_roots(name, needs_one_root);
        for (; !postponed_.empty(); postponed_.pop_front()) {
            const Family& family = postponed_.front();
            for (const std::size_t child : family.children) write_object(tree_.describe(child), 0, family.parent_id);
        }
        printer_.close(']');
        printer_.close('}');
        return printer_.finish(reporter_.files());
    }

private:
    struct Family {
        std::string parent_id;
        std::vector<std::size_t> children;
    };

    void write_roots(const std::string& name, bool needs_one_root) {
        std::vector<std::size_t> roots = tree_.roots();
        if (!needs_one_root || roots.size() == 1) {
            for (const std::size_t root : roots) write_object(tree_.describe(root), 0, "");
            return;
        }
        ObjectTree::Object holder{.children = std::move(roots)};
        holder.keys.add("name", Value::string(name));
        write_object(std::move(holder), 0, "");
    }

    void write_object(ObjectTree::Object object, std::size_t depth, const std::string& parent_id) {
        if (depth == max_nesting && !object.children.empty()) {
            if (object.id.empty()) object.id = object.spare_id;
            postponed_.push_back({object.id, std::exchange(object.children, {})});
        }
        printer_.next();
        printer_.set_origin(object.keys.place, std::move(object.label));
        printer_.open('{');
        if (!object.id.empty()) member("id", Value::string(object.id));
        if (!parent_id.empty()) member("parent", Value::string(parent_id));
        for (const Value& item : object.keys.items) member(item.key, item);
        if (printer_.size() > max_input_size) {
            reporter_.fail({}, "as JSON, the scene is larger than the limit of 2 GiB (2147483648 bytes)");
        }
        if (!object.children.empty()) {
            printer_.next("children");
            printer_.open('[');
            for (const std::size_t child : object.children) write_object(tree_.describe(child), depth + 1, "");
            printer_.close(']');
        }
        printer_.close('}');
    }

    void member(std::string_view key, const Value& value) {
        printer_.next(key);
        printer_.print(value);
    }

    ObjectTree& tree_;
    Reporter& reporter_;
    JsonPrinter printer_;
    std::deque<Family> postponed_;
};

}  // namespace

scene::ImportedScene write_scene(const scene::ImportRequest& request, ObjectTree& tree, Reporter& reporter) {
    return SceneWriter(tree, reporter).write(file_stem(request.path), request.as_prefab);
}

}  // namespace bake::importers
