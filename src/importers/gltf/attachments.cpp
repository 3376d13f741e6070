#include "importers/gltf/attachments.hpp"

#include <algorithm>
#include <array>
#include <limits>
#include <numbers>
#include <utility>

#include "core/text.hpp"
#include "importers/conventions.hpp"
#include "importers/gltf/accessors.hpp"
#include "importers/json_printer.hpp"
#include "text/wording.hpp"

namespace bake::importers::gltf {
namespace {

constexpr double unbounded = std::numeric_limits<double>::infinity();
/// More would not fit in a scene file.
constexpr std::size_t max_instances = 10'000'000;
constexpr std::array<std::string_view, 3> pose_attributes{"TRANSLATION", "ROTATION", "SCALE"};

Value degrees(double radians) {
    return Value::single(radians * 180 / std::numbers::pi);
}

Value camera_component(const Part& camera) {
    const std::string type = camera.text("type");
    if (type != "perspective" && type != "orthographic") camera.fail("the type " + quote(type) + " is unknown");
    const Part lens = camera.part(type);
    Value component = make_component("Camera");
    if (type == "perspective") component.add("fieldOfView", degrees(lens.number("yfov")));
    component.add("near", Value::single(lens.number("znear")));
    component.add("far", Value::single(lens.number("zfar", unbounded)));
    if (type == "orthographic") component.add("orthographic", Value::boolean(true));
    return component;
}

Value light_component(const Part& light) {
    const std::string type = light.text("type");
    if (type != "point" && type != "spot" && type != "directional")
        light.fail("the type " + quote(type) + " is unknown");
    std::array<double, 4> color{1, 1, 1, 1};
    light.read("color", std::span(color).first(3));
    Value component = make_component("Light");
    component.add("kind", Value::string(type));
    component.add("color", Value::singles(color));
    component.add("intensity", Value::single(light.number("intensity", 1)));
    if (type != "directional") component.add("range", Value::single(light.number("range", unbounded)));
    if (type == "spot") {
        // glTF measures from the axis, and spotAngle across the whole cone.
        component.add("spotAngle", degrees(2 * light.part("spot").number("outerConeAngle", std::numbers::pi / 4)));
    }
    return component;
}

template <std::size_t Width>
void copy_vector(const std::vector<double>& numbers, std::size_t index, std::array<double, Width>& vector) {
    if (!numbers.empty()) std::copy_n(&numbers[index * Width], Width, vector.begin());
}

}  // namespace

Attachments::Attachments(const Document& document, const scene::ImportRequest& request, Reporter& reporter)
    : reporter_(reporter),
      root_(document.root, "", reporter),
      buffers_(document, request),
      file_name_(file_name(request.path)) {}

Value Attachments::components(const Part& node) {
    Value list = Value::list();
    if (node.has("mesh")) {
        list.items.push_back(mesh_component(node));
    } else if (node.part("extensions").has("EXT_mesh_gpu_instancing")) {
        node.warn("its GPU instances are not imported, as it has no mesh");
    }
    if (node.has("camera"))
        list.items.push_back(camera_component(node.follow("camera", root_.list("cameras"), "camera")));
    if (const Part lit = node.extension("KHR_lights_punctual"); lit.has("light")) {
        const std::span<const Value> lights = root_.extension("KHR_lights_punctual").list("lights");
        list.items.push_back(light_component(lit.follow("light", lights, "light")));
    }
    return list;
}

Value Attachments::asset_name(std::string_view collection, std::size_t index) const {
    return Value::string(file_name_ + "#/" + std::string(collection) + "/" + std::to_string(index));
}

Value Attachments::mesh_component(const Part& node) {
    const std::span<const Value> meshes = root_.list("meshes");
    const Part mesh = node.follow("mesh", meshes, "mesh");
    Value materials = Value::list();
    for (const Value& primitive : mesh.list("primitives")) {
        const Value& material = primitive["material"];
        const std::size_t known = root_.list("materials").size();
        materials.items.push_back(
            material.is_null() ? Value::string("") : asset_name("materials", mesh.index(material, known, "material")));
    }
    // An empty name only keeps the place of a primitive that comes before one with a material.
    while (!materials.items.empty() && materials.items.back().text.empty()) materials.items.pop_back();

    std::optional<Value> poses = instances(node);
    Value component = make_component(poses ? "MeshInstances" : "MeshRenderer");
    component.add("mesh", asset_name("meshes", node.index(node["mesh"], meshes.size(), "mesh")));
    if (!materials.items.empty()) component.add("materials", std::move(materials));
    if (poses) component.add("instances", std::move(*poses));
    return component;
}

std::size_t Attachments::instance_count(const Part& attributes) {
    std::optional<std::size_t> count;
    for (const Value& attribute : attributes.value().items) {
        const std::size_t own = attributes.follow(attribute.key, root_.list("accessors"), "accessor").size("count");
        if (count.value_or(own) != own) attributes.fail("the attributes of its GPU instances differ in count");
        count = own;
        if (std::ranges::find(pose_attributes, attribute.key) == pose_attributes.end()) {
            reporter_.warn_once({}, "the GPU instance attribute " + quote(attribute.key) + " is not imported");
        }
    }
    if (instances_so_far_ + count.value_or(0) > max_instances) {
        attributes.fail("the file has more GPU instances than the limit of " + std::to_string(max_instances));
    }
    instances_so_far_ += count.value_or(0);
    return count.value_or(0);
}

std::optional<Value> Attachments::instances(const Part& node) {
    const Part attributes = node.extension("EXT_mesh_gpu_instancing").part("attributes");
    if (attributes.value().items.empty()) return std::nullopt;
    const std::size_t count = instance_count(attributes);
    std::array<std::vector<double>, 3> columns;
    for (std::size_t i = 0; i < columns.size(); ++i) {
        if (!attributes.has(pose_attributes[i])) continue;
        const Part accessor = attributes.follow(pose_attributes[i], root_.list("accessors"), "accessor");
        Result<std::vector<double>> numbers = read_vectors(root_, accessor, i == 1 ? 4 : 3, buffers_);
        if (!numbers) {
            node.warn("baked without its " + counted(count, "GPU instance") + ": " + numbers.error().message);
            return std::nullopt;
        }
        columns[i] = std::move(*numbers);
    }
    Value list = Value::list();
    list.items.reserve(count);
    for (std::size_t i = 0; i < count; ++i) {
        Pose pose;
        copy_vector(columns[0], i, pose.position);
        copy_vector(columns[1], i, pose.rotation);
        copy_vector(columns[2], i, pose.scale);
        list.items.push_back({.form = Value::Form::verbatim, .text = JsonPrinter::one_line(pose_keys(pose))});
    }
    return list;
}

}  // namespace bake::importers::gltf
