#include "fields/wind.h"

#include "base/maths.h"
#include "base/noise.h"

_Static_assert(SKL_WIND_ZONES == SKIRL_MAX_WINDS, "the air holds every zone");

/* Cells a second. Its parts have no common measure, so the eddies take hours to repeat. */
static const skl_point eddy_drift = {-0.37, -0.23, 0.11};

static skl_wind_zone zone_of(const skl_wind *wind, double time, skl_point origin) {
    const skirl_wind_desc *desc = &wind->desc;
    double gust = 0.5 - 0.5 * skl_cos(2 * SKL_PI * desc->gust_frequency * time);
    float speed = desc->strength + desc->gust_strength * (float)gust;
    return (skl_wind_zone){skl_point_offset(wind->position, origin), desc->radius,
                           skl_scale(desc->direction, speed), desc->turbulence * fabsf(speed)};
}

void skl_air_from_winds(const skl_handles *winds, double time, skl_point origin, skl_air *air) {
    air->zone_count = 0;
    for (uint32_t slot = 0; slot < winds->slots; slot++) {
        const skl_wind *wind = skl_handles_at(winds, slot);
        if (wind) {
            air->zones[air->zone_count++] = zone_of(wind, time, origin);
        }
    }
    skl_point phase = {origin.x * SKL_EDDY_FREQUENCY + eddy_drift.x * time,
                       origin.y * SKL_EDDY_FREQUENCY + eddy_drift.y * time,
                       origin.z * SKL_EDDY_FREQUENCY + eddy_drift.z * time};
    air->eddy_phase = skl_wrap_place(phase, SKL_NOISE_PERIOD);
}

skl_breeze skl_breeze_at(const skl_air *air, skirl_vec3 place) {
    skl_breeze breeze = {{0, 0, 0}, 0};
    for (uint32_t i = 0; i < air->zone_count; i++) {
        const skl_wind_zone *zone = &air->zones[i];
        float depth = zone->radius - skl_length(skl_sub(place, zone->centre));
        float share = skl_clamp(depth / (zone->radius * SKL_WIND_EDGE), 0, 1);
        breeze.velocity = skl_add_scaled(breeze.velocity, zone->velocity, share);
        breeze.eddy_speed += zone->eddy_speed * share;
    }
    return breeze;
}

skirl_vec3 skl_wind_at(const skl_air *air, skirl_vec3 place) {
    skl_breeze breeze = skl_breeze_at(air, place);
    skirl_vec3 eddy = skl_curl_noise(skl_add_scaled(air->eddy_phase, place, SKL_EDDY_FREQUENCY), 1);
    return skl_add_scaled(breeze.velocity, eddy, breeze.eddy_speed);
}
