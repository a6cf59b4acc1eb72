/* From notices to the host's events: their order, their names and their drops. */
#include "planting.h"

#include "base/handles.h"

#if SKIRL_WEBGPU
#include "skirl/webgpu.h"
#endif

#define SLOTS 70001 /* More than one for each thread of the widest gathering. */

static const skirl_vec3 origin = {0, 0, 0};

/* Each has its slot's number for its piece. Returns how many there are. */
static uint32_t plant_every(skirl_world *world, plot owner, uint32_t stride) {
    static skl_notice notices[SLOTS];
    for (uint32_t slot = 0; slot < SLOTS; slot++) {
        notices[slot] = notice_of(owner, SKIRL_EVENT_SLIDE, 1);
        notices[slot].piece = slot;
        notices[slot].happening = slot % stride == 0 ? SKL_NOTICE_SLIDE : SKL_NOTICE_NONE;
    }
    plant(world, owner, notices, SLOTS);
    return (SLOTS - 1) / stride + 1;
}

static void check_order(skirl_world *world) {
    enum { STRIDE = 35 };
    plot owner = add_plot(world, origin, SLOTS, 0);
    uint32_t count = plant_every(world, owner, STRIDE);
    test_ticks(world, 2);
    plant_every(world, owner, STRIDE);
    test_ticks(world, 2);
    const event_list *events = take_events(world);
    assert_int_equal(events->count, 2 * count);
    for (uint32_t i = 0; i < events->count; i++) {
        assert_int_equal(events->at[i].piece, i % count * STRIDE);
        assert_int_equal(events->at[i].tick, i < count ? 1 : 3);
    }
    skirl_world_destroy(world);
}

static void each_comes_once_and_in_the_order_of_the_slots(void **state) {
    check_order(test_world(test_backend(state)));
}

static void a_low_group_limit_changes_nothing(void **state) {
    (void)state;
    check_order(world_with_own_device(3));
}

static void what_finds_no_room_is_counted(void **state) {
    skirl_world *world = test_world(test_backend(state));
    plot owner = add_plot(world, origin, SLOTS, 0);
    uint32_t count = plant_every(world, owner, 7);
    test_ticks(world, 1);
    count += plant_every(world, owner, 100);
    test_ticks(world, 1);
    skirl_stats stats = test_stats(world);
    assert_int_equal(stats.events_dropped, count - EVENT_QUEUE);
    assert_int_equal(stats.slide_events, count);
    assert_int_equal(stats.body_impact_events + stats.tear_events + stats.break_events, 0);
    const event_list *events = take_events(world);
    assert_int_equal(events->count, EVENT_QUEUE);
    assert_int_equal(events->at[EVENT_QUEUE - 1].piece, 7 * (EVENT_QUEUE - 1));

    count = plant_every(world, owner, 1000);
    test_ticks(world, 1);
    assert_int_equal(take_events(world)->count, count);
    skirl_world_destroy(world);
}

/* By the time that the GPU's events arrive, all that they speak of has been replaced. */
static void names_and_places_outlive_their_owners(void **state) {
    skirl_world *world = test_world(test_backend(state));
    skirl_collider wall = test_box(world, origin, (skirl_vec3){1, 1, 1});
    plot one = add_plot(world, origin, 2, 11);
    plot other = add_plot(world, origin, 1, 0xFFFFFF);
    skl_notice notices[] = {notice_of(one, SKIRL_EVENT_BODY_IMPACT, 2),
                            notice_of(one, SKIRL_EVENT_SLIDE, 3)};
    notices[0].met = other.slot;
    notices[0].position = (skirl_vec3){1, 2, 3};
    notices[1].met = SKL_MET_COLLIDER | skl_handle_slot(wall.id);
    notices[1].met_material = 33;
    plant(world, one, notices, 2);
    test_ticks(world, 1);
    assert_ok(world, skirl_body_destroy(world, one.body));
    assert_ok(world, skirl_body_destroy(world, other.body));
    assert_ok(world, skirl_collider_destroy(world, wall));
    skirl_collider new_wall = test_box(world, origin, (skirl_vec3){1, 1, 1});
    plot heir = add_plot(world, (skirl_vec3){512, 0, 0}, 1, 44);
    notices[0] = notice_of(heir, SKIRL_EVENT_TEAR, 0);
    plant(world, heir, notices, 1);
    test_ticks(world, 1);

    const event_list *events = take_events(world);
    assert_int_equal(events->count, 3);
    assert_int_equal(events->at[0].body.id, one.body.id);
    assert_int_equal(events->at[0].other_body.id, other.body.id);
    assert_int_equal(events->at[0].collider.id, 0);
    assert_int_equal(events->at[0].material, 11);
    assert_int_equal(events->at[0].other_material, 0xFFFFFF);
    assert_vec3(events->at[0].position, 1, 2, 3, 0);
    assert_int_equal(events->at[1].other_body.id, 0);
    assert_int_not_equal(events->at[1].collider.id, new_wall.id);
    assert_int_equal(events->at[1].other_material, 33);
    assert_int_equal(events->at[2].body.id, heir.body.id);
    assert_int_equal(events->at[2].material, 44);
    assert_vec3(events->at[2].position, 512, 0, 0, 0);
    skirl_world_destroy(world);
}

#if SKIRL_WEBGPU
static void steps_in_one_frame_lose_nothing(void **state) {
    skirl_world *world = test_world(test_backend(state));
    WGPUDevice device = skirl_device_webgpu(test_device());
    WGPUQueue queue = wgpuDeviceGetQueue(device);
    enum { FRAMES = 10, STEPS = 3 };
    for (uint32_t frame = 0; frame < FRAMES; frame++) {
        WGPUCommandEncoder encoder = wgpuDeviceCreateCommandEncoder(device, NULL);
        assert_ok(world, skirl_world_begin_frame(world, encoder));
        for (uint32_t step = 0; step < STEPS; step++) {
            plot owner = add_plot(world, (skirl_vec3){64.0F * (float)step, 0, 0}, 1, 0);
            skl_notice notice = notice_of(owner, SKIRL_EVENT_TEAR, 0);
            plant(world, owner, &notice, 1);
            test_ticks(world, 1);
            assert_ok(world, skirl_body_destroy(world, owner.body));
        }
        WGPUCommandBuffer commands = wgpuCommandEncoderFinish(encoder, NULL);
        wgpuQueueSubmit(queue, 1, &commands);
        assert_ok(world, skirl_world_submitted(world));
        wgpuCommandBufferRelease(commands);
        wgpuCommandEncoderRelease(encoder);
    }
    const event_list *events = take_events(world);
    assert_int_equal(events->count, FRAMES * STEPS);
    for (uint32_t i = 0; i < events->count; i++) {
        assert_int_equal(events->at[i].tick, i + 1);
        assert_vec3(events->at[i].position, 64 * (i % STEPS), 0, 0, 0);
    }
    wgpuQueueRelease(queue);
    skirl_world_destroy(world);
}
#endif

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST_ON_BOTH(each_comes_once_and_in_the_order_of_the_slots),
        TEST_ON_GPU(a_low_group_limit_changes_nothing),
        TEST_ON_BOTH(what_finds_no_room_is_counted),
        TEST_ON_BOTH(names_and_places_outlive_their_owners),
#if SKIRL_WEBGPU
        TEST_ON_GPU(steps_in_one_frame_lose_nothing),
#endif
    };
    return TEST_RUN(tests);
}
