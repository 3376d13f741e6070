// Systems that need more than one entity: one for each tree, and one for the whole world.

#include <bake/plugin.hpp>
#include <bake/standard/physics.hpp>

struct TotalMass {
    float kilograms;
    static constexpr auto schema = bake::component("TotalMass", bake::field("kilograms", &TotalMass::kilograms));
};

struct FleetNumber {
    std::uint32_t value;
    static constexpr auto schema = bake::component("FleetNumber", bake::field("value", &FleetNumber::value));
};

void sum_masses(bake::Tree& tree, bake::With<bake::PhysicsBody> /*filter*/) {
    float total = 0;
    for (const auto [entity, body] : tree.query<const bake::PhysicsBody>()) total += body.mass;
    tree.root().set(TotalMass{total});
}

void number_vessels(bake::Query<bake::With<TotalMass>> vessels) {
    std::uint32_t next = 1;
    for (const auto [entity] : vessels) entity.set(FleetNumber{next++});
}

BAKE_PLUGIN(fleet, plugin) {
    plugin.components<TotalMass, FleetNumber>();
    plugin.system("fleet.mass", sum_masses, {.prefer = bake::Order::Prefer::last});
    plugin.system("fleet.number", number_vessels, {.after = {"fleet.mass"}});
}
