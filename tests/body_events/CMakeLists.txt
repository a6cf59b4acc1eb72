skirl_add_test(body_notices SOURCES notices.c planting.c fixture.c)
skirl_add_test(body_reactions SOURCES reactions.c planting.c fixture.c)
skirl_add_test(body_events SOURCES physics.c fixture.c)
skirl_add_test(body_worlds SOURCES worlds.c fixture.c)
