/* Wind zones and waiting events in a snapshot. */
#include "fields/archive.h"

#include "fields/wind.h"

#define WIND(member) SKL_FIELD(skl_wind, member)
SKL_LAYOUT(wind_layout, skl_wind, 80, WIND(position), WIND(desc.position), WIND(desc.direction),
           WIND(desc.strength), WIND(desc.radius), WIND(desc.turbulence), WIND(desc.gust_frequency),
           WIND(desc.gust_strength));

#define EVENT(member) SKL_FIELD(skl_event, member)
SKL_LAYOUT(event_layout, skl_event, 152, EVENT(event.type), EVENT(event.tick), EVENT(event.effect),
           EVENT(event.instance), EVENT(event.velocity), EVENT(event.tier), EVENT(event.body),
           EVENT(event.piece), EVENT(event.other_body), EVENT(event.collider), EVENT(event.normal),
           EVENT(event.impulse), EVENT(event.material), EVENT(event.other_material), EVENT(place));

static void archive_wind(skl_archive *archive, void *wind, uint32_t slot, void *context) {
    (void)slot;
    (void)context;
    skl_archive_record(archive, &wind_layout, wind);
}

void skl_archive_winds(skl_archive *archive, skl_handles *winds) {
    skl_archive_section(archive, "WIND");
    skl_archive_handles(archive, winds, archive_wind, NULL, NULL);
    skl_archive_check(archive, winds->count <= SKIRL_MAX_WINDS, "the count");
}

void skl_archive_events(skl_archive *archive, skl_events *events) {
    skl_archive_section(archive, "EVNT");
    /* Other sections may be absent, but this one shows that the snapshot has its end. */
    skl_archive_check(archive, !archive->is_loading || archive->at < archive->section_end,
                      "its last section");
    skl_archive_words(archive, &events->dropped, sizeof events->dropped);
    uint32_t count = skl_archive_count(archive, events->count, SKL_EVENT_CAPACITY, "the count");
    SKL_ARCHIVE_SET(archive, events->count, uint32_t, count);
    for (uint32_t i = 0; i < count; i++) {
        skl_archive_record(archive, &event_layout, skl_events_at(events, i));
    }
}
