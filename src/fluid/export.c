/* export.wgsl is its twin. */
#include "fluid/export.h"

skl_fluid_export skl_fluid_export_of(const skl_fluid_outline *fluid, const skl_export *to) {
    return (skl_fluid_export){.to = *to,
                              .radius = fluid->spacing / 2,
                              .mass = fluid->particle_mass,
                              .rest_density = fluid->rest_density,
                              .most = fluid->most,
                              .law = {fluid->law.modulus, fluid->law.knee, fluid->law.tension}};
}

static skirl_shared_particle export_drop(const skl_fluid_export *job, const skl_drop *drop) {
    skl_pressure_law law = {job->law.x, job->law.y, job->law.z};
    skirl_shared_particle own = {.position = drop->position,
                                 .radius = job->radius,
                                 .velocity = drop->velocity,
                                 .mass = job->mass,
                                 .density = drop->density * job->rest_density,
                                 .pressure = skl_pressure_at(law, drop->density)};
    return skl_export_particle(&job->to, own);
}

void skl_fluid_export_array(const skl_fluid_outline *fluid, const skl_export *to,
                            skirl_shared_particle *particles) {
    skl_fluid_export job = skl_fluid_export_of(fluid, to);
    for (uint32_t id = 0; id < to->count; id++) {
        bool is_used = id < job.most && fluid->drops[id].density > 0;
        particles[to->first + id] =
            is_used ? export_drop(&job, &fluid->drops[id]) : skl_export_vacancy(to);
    }
}
