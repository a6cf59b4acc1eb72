/* The fields' sections of a snapshot. Each of these saves or loads, as archive/archive.h says. */
#ifndef SKL_FIELDS_ARCHIVE_H
#define SKL_FIELDS_ARCHIVE_H

#include "archive/archive.h"
#include "fields/colliders.h"
#include "fields/events.h"

/* With their baked surfaces. After a load, the table is ready for later `then` actions. */
void skl_archive_colliders(skl_archive *archive, skl_colliders *colliders);

void skl_archive_winds(skl_archive *archive, skl_handles *winds);
void skl_archive_events(skl_archive *archive, skl_events *events);

#endif
