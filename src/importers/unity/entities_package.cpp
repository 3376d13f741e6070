#include "importers/unity/entities_package.hpp"
#include "importers/conventions.hpp"
#include "importers/unity/serialized.hpp"

namespace bake::importers::unity {

std::optional<Value> entities_component(const SavedComponent& saved, const References& references, Context& context) {
    const Value& body = saved.body;
    if (guid_of(body["m_Script"]) != "45a335734b1572644a6a5d09d87adc65" || context.is_named_in_config(body))
        return std::nullopt;
    Value component = make_component(newer_type_name(context.request(), "SubScene"));
    if (!body["_SceneAsset"].items.empty()) component.add("scene", references.scene(body["_SceneAsset"]));
    if (body["AutoLoadScene"].text == "0") component.add("autoLoad", Value::boolean(false));
    return component;
}

}  // namespace bake::importers::unity
