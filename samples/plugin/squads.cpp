// The scopes between one entity and a whole tree. An edit runs each of these again only where it matters.
#include <bake/plugin.hpp>

struct Team {
    std::uint32_t number = 0;
    static constexpr auto schema = bake::component("Team", bake::field("number", &Team::number));
};

struct Squad {
    std::uint32_t members = 0;
    static constexpr auto schema = bake::component("Squad", bake::field("members", &Squad::members));
};

struct Leader {
    bake::Entity squad;
    static constexpr auto schema = bake::component("Leader", bake::field("squad", &Leader::squad));
};

struct TeamSize {
    std::uint32_t entities = 0;
    static constexpr auto schema = bake::component("TeamSize", bake::field("entities", &TeamSize::entities));
};

// Inherited: all below an object are in its team, unless they have their own.
void join_team(bake::EntityRef self, bake::Without<Team> /*filter*/, bake::Inherited<Team> above) {
    if (above) self.set(*above);
}

// Subtree: a squad counts those below it.
void count_members(bake::Subtree<bake::With<Squad>>& subtree) {
    subtree.top().set(Squad{static_cast<std::uint32_t>(std::ranges::distance(subtree.entities()) - 1)});
}

// Related: the first child of a squad leads it.
void appoint_leader(bake::EntityRef self, bake::With<Team> /*filter*/, const bake::Related& related) {
    const bake::RelatedEntity parent = related.parent();
    if (parent && parent.has<Squad>() && (*parent.children().begin()).entity() == self.entity())
        self.set(Leader{parent.entity()});
}

// Group: each team gets an entity with its size.
void measure_team(bake::Group<const Team>& team) {
    team.create("Team " + std::to_string(team.key().number)).set(TeamSize{static_cast<std::uint32_t>(team.size())});
}

BAKE_PLUGIN(squads, plugin) {
    plugin.components<Leader, TeamSize>();
    plugin.baker("squads.team", [](const Team& team, bake::Baker& baker) { baker.entity().add(team); });
    plugin.baker("squads.squad", [](const Squad& squad, bake::Baker& baker) { baker.entity().add(squad); });
    plugin.system("squads.join", join_team, {.before = {"squads.leaders", "squads.sizes"}});
    plugin.system("squads.count", count_members);
    plugin.system("squads.leaders", appoint_leader);
    plugin.system("squads.sizes", measure_team);
}
