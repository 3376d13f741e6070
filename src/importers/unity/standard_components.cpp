#include "importers/unity/standard_components.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "core/text.hpp"
#include "importers/conventions.hpp"
#include "importers/unity/serialized.hpp"

namespace bake::importers::unity {
namespace {

enum class Shape : std::uint8_t { number, flag, vector, unit_vector, color, light_kind };

struct StandardField {
    std::string_view type;
    std::string_view name;
    Shape shape;
    std::string_view saved_name;
    std::string_view other_saved_name{};
};

constexpr std::array<StandardField, 25> standard_fields{{
    {"Light", "kind", Shape::light_kind, "m_Type"},
    {"Light", "color", Shape::color, "m_Color"},
    {"Light", "intensity", Shape::number, "m_Intensity"},
    {"Light", "range", Shape::number, "m_Range"},
    {"Light", "spotAngle", Shape::number, "m_SpotAngle"},
    {"Camera", "fieldOfView", Shape::number, "field of view", "m_FieldOfView"},
    {"Camera", "near", Shape::number, "near clip plane", "m_NearClip"},
    {"Camera", "far", Shape::number, "far clip plane", "m_FarClip"},
    {"Camera", "orthographic", Shape::flag, "orthographic", "m_Orthographic"},
    {"Rigidbody", "mass", Shape::number, "m_Mass"},
    {"Rigidbody", "drag", Shape::number, "m_Drag", "m_LinearDamping"},
    {"Rigidbody", "angularDrag", Shape::number, "m_AngularDrag", "m_AngularDamping"},
    {"Rigidbody", "useGravity", Shape::flag, "m_UseGravity"},
    {"Rigidbody", "isKinematic", Shape::flag, "m_IsKinematic"},
    {"BoxCollider", "center", Shape::vector, "m_Center"},
    {"BoxCollider", "size", Shape::unit_vector, "m_Size"},
    {"BoxCollider", "isTrigger", Shape::flag, "m_IsTrigger"},
    {"SphereCollider", "center", Shape::vector, "m_Center"},
    {"SphereCollider", "radius", Shape::number, "m_Radius"},
    {"SphereCollider", "isTrigger", Shape::flag, "m_IsTrigger"},
    {"CapsuleCollider", "center", Shape::vector, "m_Center"},
    {"CapsuleCollider", "radius", Shape::number, "m_Radius"},
    {"CapsuleCollider", "height", Shape::number, "m_Height"},
    {"CapsuleCollider", "direction", Shape::number, "m_Direction"},
    {"CapsuleCollider", "isTrigger", Shape::flag, "m_IsTrigger"},
}};

/// By Unity's LightType: spot, directional, point, rectangle, disc, pyramid, box, tube.
constexpr std::array<std::string_view, 8> light_kinds{"spot", "directional", "point", "area",
                                                      "area", "spot",        "spot",  "area"};

Value standard_value(const Value& saved, Shape shape, Reporter& reporter) {
    if (shape == Shape::vector || shape == Shape::unit_vector || shape == Shape::color) {
        const std::string_view parts = shape == Shape::color ? "rgba" : "xyz";
        std::vector<double> numbers(parts.size(), shape == Shape::vector ? 0 : 1);
        read_parts(saved, parts, numbers, reporter);
        return Value::singles(numbers);
    }
    const std::optional<double> number = to_real(saved);
    // The scene reader says what is wrong with any other text.
    if (!number) return Value::string(saved.text);
    if (shape == Shape::flag) return Value::boolean(*number != 0);
    if (shape == Shape::number) return Value::single(*number);
    const bool is_known = *number >= 0 && *number < light_kinds.size();
    return Value::string(is_known ? light_kinds[static_cast<std::size_t>(*number)] : saved.text);
}

Value mesh_collider(const Value& body, const References& references, Reporter& reporter) {
    // Unlike in a scene file, it does not take its renderer's.
    if (body.find("m_Mesh") != nullptr && body["m_Mesh"].items.empty()) {
        reporter.warn(body.place, "this MeshCollider has no mesh, and is left out");
        return {};
    }
    Value component = make_component("MeshCollider");
    component.add("mesh", references.asset(body["m_Mesh"], true));
    for (const auto& [name, saved] : {std::pair("convex", "m_Convex"), {"isTrigger", "m_IsTrigger"}}) {
        if (!body[saved].is_null()) component.add(name, standard_value(body[saved], Shape::flag, reporter));
    }
    return component;
}

Value lod_group(const SavedComponent& saved, const References& references, Reporter& reporter) {
    Value levels = Value::list();
    for (const Value& lod : saved.body["m_LODs"].elements()) {
        Value& level = levels.items.emplace_back(Value::map());
        if (const Value* height = lod.find("screenRelativeHeight"))
            level.add("screenHeight", standard_value(*height, Shape::number, reporter));
        Value& renderers = level.add("renderers", Value::list());
        for (const Value& entry : lod["renderers"].elements()) {
            if (!entry["renderer"].items.empty())
                renderers.items.push_back(references.entity(entry["renderer"], saved.element));
        }
    }
    Value component = make_component("LODGroup");
    component.add("levels", std::move(levels));
    component.add("center", standard_value(saved.body["m_LocalReferencePoint"], Shape::vector, reporter));
    if (const Value* size = saved.body.find("m_Size"))
        component.add("size", standard_value(*size, Shape::number, reporter));
    return component;
}

Value renderer_component(const SavedComponent& saved, const References& references) {
    const Value& body = saved.body;
    Value component = make_component("MeshRenderer");
    const Value& mesh = (saved.mesh_filter == nullptr ? body : *saved.mesh_filter)["m_Mesh"];
    // Only the renderer that stands for a model has a mesh of its own.
    const bool is_model = saved.mesh_filter == nullptr && mesh.find(embedded_key) != nullptr;
    if (!mesh.is_null())
        component.add("mesh",
                      is_model ? references.whole_model(mesh, saved.object_sets_scale) : references.asset(mesh, true));
    Value materials = Value::list();
    for (const Value& material : body["m_Materials"].elements())
        materials.items.push_back(references.asset(material, true));
    if (!materials.items.empty()) component.add("materials", std::move(materials));
    return component;
}

}  // namespace

bool is_standard_class(std::string_view class_name) {
    return class_name == "MeshRenderer" || class_name == "MeshFilter" ||
           std::ranges::find(standard_fields, class_name, &StandardField::type) != standard_fields.end();
}

std::optional<Value> standard_component(const SavedComponent& component_as_saved, const References& references,
                                        Context& context) {
    const Value& body = component_as_saved.body;
    Reporter& reporter = context.reporter();
    if (body.key == "MeshRenderer") return renderer_component(component_as_saved, references);
    if (body.key == "MeshCollider" && is_standard_type(context.request(), body.key))
        return mesh_collider(body, references, reporter);
    if (body.key == "LODGroup" && is_standard_type(context.request(), body.key))
        return lod_group(component_as_saved, references, reporter);
    if (body.key == "MeshFilter" || !is_standard_class(body.key)) return std::nullopt;
    Value component = make_component(body.key);
    for (const StandardField& field : standard_fields) {
        if (field.type != body.key) continue;
        const Value& saved = any_of(body, {field.saved_name, field.other_saved_name});
        if (!saved.is_null())
            component.add(field.name, standard_value(saved, field.shape, reporter)).place = saved.place;
    }
    return component;
}

}  // namespace bake::importers::unity
