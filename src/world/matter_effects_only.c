/* What a world asks of its fluids and bodies, in a core that has neither. */
#include "bodies/reports/export.h"
#include "fluid/export.h"
#include "world/world.h"

#define ABSENT "this build of Skirl has effects only"

/* Each stands for its error, which is all that there is to keep. */
skl_fluids *skl_fluids_create(const skl_fluids_desc *desc) {
    return (skl_fluids *)desc->error;
}

skl_bodies *skl_bodies_create(const skl_bodies_desc *desc) {
    return (skl_bodies *)desc->error;
}

static skirl_result refuse_handle(const void *solver, uint64_t id) {
    return id == 0 ? SKIRL_OK
                   : SKL_FAIL((skirl_error *)solver, SKIRL_ERROR_STALE_HANDLE,
                              "there is no such fluid or body: " ABSENT);
}

/* A snapshot from here lacks their sections. */
void skl_world_archive_matter(skirl_world *world, skl_archive *archive) {
    if (skl_archive_loads(archive)) {
        skl_archive_section(archive, "BODY");
        if (skl_archive_ok(archive) && archive->at < archive->section_end) {
            archive->result = SKL_FAIL(&world->error, SKIRL_ERROR_VERSION,
                                       "the snapshot is from a whole core, and " ABSENT);
        }
    }
}

/* The rest have nothing to do, and so no use for their arguments. */
#ifdef _MSC_VER
#pragma warning(disable : 4100)
#else
#pragma GCC diagnostic ignored "-Wunused-parameter"
#endif
/* NOLINTBEGIN(misc-unused-parameters, readability-non-const-parameter) */

skirl_result skl_fluids_visit(const skl_fluids *fluids, skirl_fluid handle, skirl_summary *summary,
                              void (*visit)(const skirl_particle *particle, void *user),
                              void *user) {
    return refuse_handle(fluids, handle.id);
}

skirl_result skl_bodies_visit(const skl_bodies *bodies, skirl_body handle, skirl_summary *summary,
                              void (*visit)(const skirl_particle *particle, void *user),
                              void *user) {
    return refuse_handle(bodies, handle.id);
}

skirl_result skl_bodies_get_transform(const skl_bodies *bodies, skirl_body handle, uint32_t piece,
                                      skirl_transform *transform, skl_point *position) {
    return refuse_handle(bodies, UINT64_MAX);
}

/* clang-format off */
void skl_fluids_destroy(skl_fluids *fluids) {}
skirl_result skl_fluids_try_engine(skl_fluids *fluids, skl_engine engine) { return SKIRL_OK; }
void skl_fluids_settle_engine(skl_fluids *fluids, bool keep) {}
void skl_fluids_forget_uploads(skl_fluids *fluids) {}
void skl_fluids_shift_origin(skl_fluids *fluids, skl_point origin) {}
void skl_fluids_report(skl_fluids *fluids) {}
bool skl_fluids_poll(skl_fluids *fluids) { return false; }
skirl_result skl_fluids_capture(skl_fluids *fluids) { return SKIRL_OK; }
bool skl_fluids_capture_is_pending(const skl_fluids *fluids) { return false; }
uint64_t skl_fluids_hash(const skl_fluids *fluids) { return 0; }
skl_fluid_outline *skl_fluids_outline(const skl_fluids *fluids, uint32_t index) { return NULL; }
void skl_fluid_export_array(const skl_fluid_outline *fluid, const skl_export *to,
                            skirl_shared_particle *particles) {}

void skl_bodies_destroy(skl_bodies *bodies) {}
skirl_result skl_bodies_try_engine(skl_bodies *bodies, skl_engine engine) { return SKIRL_OK; }
void skl_bodies_settle_engine(skl_bodies *bodies, bool keep) {}
void skl_bodies_shift_origin(skl_bodies *bodies, skl_point origin) {}
void skl_bodies_follow_collider(skl_bodies *bodies, uint64_t collider, skl_pose from, skl_pose to) {}
void skl_bodies_end_step(skl_bodies *bodies) {}
void skl_bodies_renumber(skl_bodies *bodies) {}
void skl_bodies_note_step(skl_bodies *bodies, float fraction) {}
void skl_bodies_report(skl_bodies *bodies) {}
bool skl_bodies_poll(skl_bodies *bodies) { return false; }
skirl_result skl_bodies_capture(skl_bodies *bodies) { return SKIRL_OK; }
bool skl_bodies_capture_is_pending(const skl_bodies *bodies) { return false; }
uint64_t skl_bodies_hash(const skl_bodies *bodies) { return 0; }
void skl_bodies_get_stats(const skl_bodies *bodies, skirl_stats *stats) {}
uint32_t skl_bodies_shared_count(const skl_bodies *bodies) { return 0; }
bool skl_bodies_get_range(skl_bodies *bodies, uint32_t index,
                          skirl_shared_range *range) { return false; }
void skl_bodies_export_array(skl_bodies *bodies, const skl_export *to,
                             skirl_shared_particle *places) {}

void skl_world_run_matter(skirl_world *world, const skl_moment *moment) {}
void skl_world_throw_whitewater(skirl_world *world, const skl_moment *moment) {}
void skl_world_react(skirl_world *world, const skl_moment *moment) {}
skirl_result skl_world_restart_whitewater(skirl_world *world) { return SKIRL_OK; }
skirl_result skl_world_restart_reactions(skirl_world *world) { return SKIRL_OK; }
/* clang-format on */

/* NOLINTEND(misc-unused-parameters, readability-non-const-parameter) */
