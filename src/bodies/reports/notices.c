/* From a tick's notices to the host's events. notices.wgsl is the twin of the gathering. */
#include "bodies/reports/reports.h"

_Static_assert(SKL_NOTICE_IMPACT == SKIRL_EVENT_BODY_IMPACT &&
                   SKL_NOTICE_BREAK == SKIRL_EVENT_BREAK,
               "types agree");
_Static_assert(SKL_JOURNAL_ENTRIES == SKL_EVENT_CAPACITY, "a journal can fill the queue");

static uint64_t join(uint32_t low, uint32_t high) {
    return (uint64_t)high << 32 | low;
}

void skl_tell_event(const skl_bodies *bodies, const skl_journal_entry *entry,
                    skl_notice_moment last) {
    const skl_notice *notice = &entry->notice;
    skl_event told = {{.type = notice->happening,
                       .tick = last.tick - ((uint32_t)last.tick - entry->tick),
                       .velocity = notice->velocity,
                       .body = {join(entry->handles.x, entry->handles.y)},
                       .piece = notice->piece,
                       .other_body = {join(entry->handles.z, entry->handles.w)},
                       .normal = notice->normal,
                       .impulse = notice->impulse,
                       .material = entry->material,
                       .other_material = notice->met == SKL_MET_NOTHING ? 0 : notice->met_material},
                      skl_point_add(last.anchor, notice->position)};
    if (notice->met >= SKL_MET_COLLIDER && notice->met != SKL_MET_NOTHING) {
        told.event.collider.id = skl_colliders_id_as_of(
            bodies->world.colliders, notice->met - SKL_MET_COLLIDER, entry->upheavals);
    }
    skl_events_push(bodies->world.events, &told);
}

static skl_journal_entry entry_of(const skl_bodies *bodies, const skl_harvest *harvest,
                                  const skl_notice *notice) {
    const skl_body *body = skl_body_at(bodies, notice->body);
    skl_journal_entry entry = {*notice,
                               {body->handle_low, body->handle_high},
                               (uint32_t)body->material.w,
                               harvest->tick,
                               harvest->upheavals};
    if (notice->met < SKL_MET_COLLIDER) {
        const skl_body *met = skl_body_at(bodies, notice->met);
        entry.handles.z = met->handle_low;
        entry.handles.w = met->handle_high;
        entry.notice.met_material = (uint32_t)met->material.w;
    }
    return entry;
}

void skl_gather_notices(skl_bodies *bodies, const skl_moment *moment) {
    skl_body_reports *reports = bodies->reports;
    skl_harvest harvest = {.notice_end = skl_notice_end(bodies),
                           .tick = (uint32_t)moment->number,
                           .upheavals = (uint32_t)moment->colliders->upheavals};
    reports->last_tick =
        (skl_notice_moment){moment->number, skl_point_sum(bodies->anchor, *bodies->world.origin)};
    if (reports->device) {
        skl_report_device_gather(bodies, harvest);
        return;
    }
    const skl_arrays *at = &bodies->stock.host;
    reports->gathered = 0;
    for (uint32_t slot = 0; slot < harvest.notice_end; slot++) {
        skl_notice *notice = &at->notices[slot];
        if (notice->happening != SKL_NOTICE_NONE) {
            skl_journal_entry entry = entry_of(bodies, &harvest, notice);
            skl_tell_event(bodies, &entry, reports->last_tick);
            reports->happenings[notice->happening - SKL_NOTICE_IMPACT]++;
            at->gathered[reports->gathered++] = *notice;
            notice->happening = SKL_NOTICE_NONE;
        }
    }
}
