/* The public calls on crowds. */
#include "bodies/crowds/crowds.h"
#include "world/world.h"

#include <stdio.h>

#define LEAST_RADIUS 1.0e-3 /* Metres. */
#define MOST_RADIUS 1.0e3
#define MOST_SIZE 1.0e5
#define MOST_WEIGHT 100
#define MOST_SPEED 100 /* m/s */

void skirl_crowd_init(skirl_crowd_desc *desc, size_t size) {
    skirl_crowd_desc defaults = {.agent_count = 1000,
                                 .rotation = SKL_NO_ROTATION,
                                 .scale = {1, 1, 1},
                                 .speed = 1.5F,
                                 .avoidance_radius = 1,
                                 .goal_weight = 1,
                                 .separation_weight = 1.5F,
                                 .alignment_weight = 1,
                                 .cohesion_weight = 0.8F};
    skl_give_struct(desc, size, &defaults, sizeof defaults);
}

/* Converts all but its places. */
static skirl_result take_crowd(skirl_world *world, skirl_crowd_desc *desc) {
    const skl_space *space = &world->space;
    skirl_error *error = &world->error;
    SKL_TRY(skl_check_vec3(error, "scale", desc->scale));
    SKL_TRY(skl_check_vec3(error, "goal", desc->goal));
    desc->scale = skl_size_in(space, desc->scale);
    desc->speed /= space->units_per_metre;
    desc->avoidance_radius /= space->units_per_metre;
    desc->agent_radius = desc->agent_radius == 0 ? desc->avoidance_radius / 4
                                                 : desc->agent_radius / space->units_per_metre;
    const skl_range_row rows[] = {
        {"mode", desc->mode, SKIRL_CROWD_GROUND, SKIRL_CROWD_FLOCK},
        {"agent_count", desc->agent_count, 1, SKIRL_MAX_BODY_PARTICLES},
        {"scale, in metres,", skl_max(skl_peak(desc->scale), -skl_least(desc->scale)), 0,
         MOST_SIZE},
        {"speed, in m/s,", desc->speed, 0, MOST_SPEED},
        {"avoidance_radius, in metres,", desc->avoidance_radius, LEAST_RADIUS, MOST_RADIUS},
        {"agent_radius, in metres,", desc->agent_radius, LEAST_RADIUS / 4, MOST_RADIUS},
        {"goal_weight", desc->goal_weight, 0, MOST_WEIGHT},
        {"separation_weight", desc->separation_weight, 0, MOST_WEIGHT},
        {"alignment_weight", desc->alignment_weight, 0, MOST_WEIGHT},
        {"cohesion_weight", desc->cohesion_weight, 0, MOST_WEIGHT}};
    SKL_TRY(skl_check_ranges(error, rows, SKL_COUNT(rows)));
    return skl_bodies_check_room(world->bodies, "agent_count", desc->agent_count);
}

/* The blueprint is measured from the first. */
static skirl_result take_positions(skirl_world *world, const skirl_crowd_desc *desc,
                                   skl_blueprint *blueprint) {
    blueprint->pose.position = skl_point_in(&world->space, desc->positions[0]);
    for (uint32_t i = 0; i < desc->agent_count; i++) {
        if (skl_check_vec3(NULL, "", desc->positions[i]) != SKIRL_OK) {
            char field[32];
            (void)snprintf(field, sizeof field, "positions[%u]", i);
            return skl_check_vec3(&world->error, field, desc->positions[i]);
        }
        blueprint->at.rests[i].position = skl_point_offset(
            skl_point_in(&world->space, desc->positions[i]), blueprint->pose.position);
    }
    return SKIRL_OK;
}

static skirl_result build(skirl_world *world, skirl_crowd_desc desc, skl_blueprint *blueprint) {
    SKL_TRY(skl_begin_crowd(blueprint, &desc));
    SKL_TRY(desc.positions ? take_positions(world, &desc, blueprint) : SKIRL_OK);
    desc.goal = skl_point_offset(skl_point_in(&world->space, desc.goal), blueprint->pose.position);
    skl_colliders_settle(world->colliders, 1 / world->tick_rate);
    return skl_finish_crowd(blueprint, &desc, skl_colliders_table(world->colliders));
}

skirl_result skirl_crowd_create(skirl_world *world, const skirl_crowd_desc *desc,
                                skirl_body *body) {
    SKL_ENTER(world);
    skirl_crowd_desc full = skirl_crowd_defaults();
    skl_pose pose;
    SKL_TRY(skl_take_desc(&world->error, "skirl_crowd", desc, &full));
    SKL_TRY(take_crowd(world, &full));
    SKL_TRY(skl_pose_in(&world->space, full.position, full.rotation, &pose, &world->error));
    skl_blueprint blueprint =
        skl_bodies_blueprint(world->bodies, SKIRL_BODY_CROWD, pose, (skirl_material){0});
    skirl_body made = {0};
    SKL_TRY(skl_world_add_body(world, &blueprint, build(world, full, &blueprint), &made));
    if (body) {
        *body = made;
    }
    SKL_TRY(skl_house_crowd(world->bodies, made, blueprint.pose.position));
    return skirl_crowd_set_goal(world, made, full.has_goal ? &full.goal : NULL);
}

skirl_result skirl_crowd_set_goal(skirl_world *world, skirl_body body, const skirl_vec3 *goal) {
    SKL_ENTER(world);
    if (!goal) {
        return skl_set_crowd_goal(world->bodies, body, NULL);
    }
    SKL_TRY(skl_check_vec3(&world->error, "goal", *goal));
    skl_point point = skl_point_in(&world->space, *goal);
    return skl_set_crowd_goal(world->bodies, body, &point);
}
