/* Loads a level into the plainest of worlds, spawns a prefab and, if it is given one, applies a patch.
 *
 *     bake codegen --language c -t types.json -o game_types.h
 *     cc -std=c99 load_level.c -lbake_c -o load_level
 *     ./load_level level.entities [change.patch]
 */

#include <bake/runtime.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "game_types.h"

enum { most_entities = 1000 };

/* An entity is an index, and each component is an array. */
static bake_entity next_entity = 1;
static bool is_alive[most_entities];

typedef struct pool {
    const bake_type* type;
    void* values;
    bool has[most_entities];
} pool;

static baked_Chest chests[most_entities];
static baked_Monster monsters[most_entities];
static baked_Spawner spawners[most_entities];
static pool chest_pool = {&baked_Chest_type, chests, {false}};
static pool monster_pool = {&baked_Monster_type, monsters, {false}};
static pool spawner_pool = {&baked_Spawner_type, spawners, {false}};

static bool create(void* user, bake_entity* entities, size_t count) {
    (void)user;
    if (count > most_entities - next_entity) return false;
    for (size_t i = 0; i < count; ++i) is_alive[entities[i] = next_entity++] = true;
    return true;
}

static void destroy(void* user, bake_entity entity) {
    (void)user;
    is_alive[entity] = false;
}

static bool lives(void* user, bake_entity entity) {
    (void)user;
    return is_alive[entity];
}

static void* value_in(const pool* into, bake_entity entity) {
    return (char*)into->values + entity * into->type->size;
}

static void insert(void* user, const bake_entity* entities, size_t count, const void* values, const uint32_t* offsets) {
    pool* into = user;
    (void)offsets; /* Only buffers have them. */
    for (size_t i = 0; i < count; ++i) {
        memcpy(value_in(into, entities[i]), (const char*)values + i * into->type->size, into->type->size);
        into->has[entities[i]] = true;
    }
}

static void update(void* user, bake_entity entity, const bake_change* change) {
    bake_merge_change(change, value_in(user, entity));
}

static void take_out(void* user, bake_entity entity) {
    ((pool*)user)->has[entity] = false;
}

static void check(bake_status status) {
    if (status == BAKE_OK) return;
    fprintf(stderr, "error: %s\n", bake_last_error());
    exit(1); /* NOLINT(concurrency-mt-unsafe) */
}

static void apply_patch(bake_instance* level, const char* path) {
    static char bytes[1 << 20];
    FILE* file = fopen(path, "rb");
    const size_t size = file ? fread(bytes, 1, sizeof bytes, file) : 0;
    bake_patch* patch = NULL;
    if (file) fclose(file);
    check(bake_patch_read(bytes, size, &patch));
    check(bake_instance_apply(level, patch));
    bake_patch_free(patch);
}

int main(int count, char** arguments) {
    const bake_world_callbacks callbacks = {NULL, create, destroy, lives};
    const bake_store stores[] = {
        {&chest_pool, &baked_Chest_type, insert, update, take_out},
        {&monster_pool, &baked_Monster_type, insert, update, take_out},
        {&spawner_pool, &baked_Spawner_type, insert, update, take_out},
    };
    bake_world* world = NULL;
    bake_file* file = NULL;
    bake_instance* level = NULL;
    check(bake_world_create(&callbacks, stores, 3, &world));
    check(bake_file_open(count > 1 ? arguments[1] : "level.entities", NULL, &file));
    check(bake_instance_create(world, file, NULL, &level));
    check(bake_instance_load_all(level));

    for (bake_entity entity = 1; entity < next_entity; ++entity) {
        bake_entity spawned = 0;
        if (spawner_pool.has[entity]) check(bake_instance_instantiate(level, spawners[entity].what, &spawned));
    }
    if (count > 2) apply_patch(level, arguments[2]);

    for (bake_entity entity = 1; entity < next_entity; ++entity) {
        if (!is_alive[entity]) continue;
        if (chest_pool.has[entity]) printf("%s chest holds %u\n", bake_text(chests[entity].label), chests[entity].gold);
        if (monster_pool.has[entity] && monsters[entity].temper == baked_Monster_temper_fierce)
            printf("fierce monster has health %g\n", monsters[entity].health);
    }
    bake_instance_free(level);
    bake_file_free(file);
    bake_world_free(world);
    return 0;
}
