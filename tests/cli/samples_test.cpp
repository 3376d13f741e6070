#include "cli/shell.hpp"

namespace bake::test {
namespace {

using Samples = Shell;

TEST_F(Samples, TheLoaderListsMeshes) {
    EXPECT_EQ(run("bake $SOURCE/samples/harbour.json -o h && " LIST_MESHES " h | sort").out,
              "breakwater.glb\nmast.glb\n");
}

TEST_F(Samples, TheFleetPluginSumsTreesAndNumbersThem) {
    write("p.json", body_of_mass(3));
    write("a.json", scene_of(R"({"name": "A", "prefab": "p.json", "children": [{"prefab": "p.json"}]},
                                {"name": "Rock"}, {"name": "B", "prefab": "p.json"})"));
    run("bake a.json --strict -p " FLEET_PLUGIN);
    json found;
    const json baked = dump("a.entities");
    for (const json& entity : baked.at("entities")) {
        const json& components = entity.at("components");
        if (!components.contains("TotalMass")) continue;
        found[entity.at("path")] = {components["TotalMass"]["kilograms"], components.at("FleetNumber")["value"]};
    }
    EXPECT_EQ(found, json::parse(R"({"A": [6, 1], "B": [3, 2]})"));
}

}  // namespace
}  // namespace bake::test
