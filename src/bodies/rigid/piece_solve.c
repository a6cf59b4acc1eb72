/* A pair's substep. All pairs are solved at once, each against its own share of its pieces' masses
 * (Tonge et al., Mass Splitting for Jitter-Free Parallel Rigid Body Simulation, 2012), and add
 * their impulses up as integers. A point may close its gap within the substep and no more, which is
 * XPBD's contact with no compliance. */
#include "bodies/rigid/piece_pass.h"
#include "bodies/rigid/piece_solve.wgsl.h"

/* One of a pair, as the pair moves it. */
typedef struct party {
    skirl_vec3 velocity, spin;
    float inverse_mass;    /* Of its share. */
    skirl_vec3 turning[3]; /* The inverse of its share's inertia. */
    float shares;
    skirl_vec3 torque; /* All that the pair has given it. */
} party;

typedef struct meeting {
    skl_pair *pair;
    party own, other;
    skirl_vec3 impulse; /* All that the pair has given its owner. */
    float seconds;
    float speeds[SKL_PAIR_POINTS]; /* Of parting, before any impulse. */
    float impulses[SKL_PAIR_POINTS];
    float load; /* Their sum. */
} meeting;

static skirl_vec3 turn_by(const party *who, skirl_vec3 torque) {
    return (skirl_vec3){skl_dot(who->turning[0], torque), skl_dot(who->turning[1], torque),
                        skl_dot(who->turning[2], torque)};
}

/* A sleeper stands in as if it were awake, so that what rests on it feels no change. */
static party party_of(const skl_body_work *work, uint32_t index, bool is_counted) {
    const skl_piece *piece = &work->at.pieces[index];
    float shares = piece->touches + (float)work->at.piece_sums[index].new_touches;
    shares = skl_max(is_counted ? shares : 2 * shares + 1, 1);
    party who = {piece->velocity, piece->spin, piece->inverse_mass * shares, .shares = shares};
    if (piece->state == SKL_PIECE_ASLEEP && piece->inverse_mass > 0) {
        who.velocity = skl_scale(work->tick->gravity, work->tick->substep_seconds);
    }
    skirl_quat q = piece->rotation;
    const skirl_vec3 rows[] = {
        {1 - 2 * (q.y * q.y + q.z * q.z), 2 * (q.x * q.y - q.z * q.w), 2 * (q.x * q.z + q.y * q.w)},
        {2 * (q.x * q.y + q.z * q.w), 1 - 2 * (q.x * q.x + q.z * q.z), 2 * (q.y * q.z - q.x * q.w)},
        {2 * (q.x * q.z - q.y * q.w), 2 * (q.y * q.z + q.x * q.w),
         1 - 2 * (q.x * q.x + q.y * q.y)}};
    for (uint32_t i = 0; i < 3; i++) {
        skirl_vec3 row = skl_mul(rows[i], skl_scale(piece->inverse_inertia, shares));
        who.turning[i] =
            (skirl_vec3){skl_dot(row, rows[0]), skl_dot(row, rows[1]), skl_dot(row, rows[2])};
    }
    return who;
}

static skirl_vec3 velocity_at(const meeting *meet, skirl_vec3 lever, skirl_vec3 other_lever) {
    return skl_add(
        skl_sub(meet->own.velocity, meet->other.velocity),
        skl_sub(skl_cross(meet->own.spin, lever), skl_cross(meet->other.spin, other_lever)));
}

/* The speed that a unit impulse at a lever gives its share there. */
static float give_of(const party *who, skirl_vec3 lever, skirl_vec3 along) {
    skirl_vec3 arm = skl_cross(lever, along);
    return who->inverse_mass + skl_dot(arm, turn_by(who, arm));
}

/* The other takes the opposite of `impulse` and of `other_torque`. */
static void apply(meeting *meet, skirl_vec3 impulse, skirl_vec3 torque, skirl_vec3 other_torque) {
    party *own = &meet->own;
    party *other = &meet->other;
    meet->impulse = skl_add(meet->impulse, impulse);
    own->torque = skl_add(own->torque, torque);
    other->torque = skl_sub(other->torque, other_torque);
    own->velocity = skl_add_scaled(own->velocity, impulse, own->inverse_mass);
    other->velocity = skl_add_scaled(other->velocity, impulse, -other->inverse_mass);
    own->spin = skl_add(own->spin, turn_by(own, torque));
    other->spin = skl_sub(other->spin, turn_by(other, other_torque));
}

static void apply_at_centre(meeting *meet, skirl_vec3 impulse) {
    apply(meet, impulse, skl_cross(meet->pair->lever, impulse),
          skl_cross(meet->pair->other_lever, impulse));
}

/* Follows the last substep's motion. A round's first has fresh gaps. */
static void follow(const skl_body_work *work, skl_pair *pair, const skl_piece *piece) {
    const skl_piece *other = skl_other_piece(&work->at, pair);
    float h = work->tick->substep_seconds;
    for (uint32_t i = 0; i < pair->count && !work->turn.given.x; i++) {
        skl_pair_point *point = &pair->points[i];
        point->gap += skl_dot(
            point->normal, skl_pair_shift(pair, piece, other, point->lever, point->other_lever, h));
    }
    if (!pair->grips) {
        pair->slip = pair->roll = SKL_ZERO;
        pair->twist = 0;
        return;
    }
    skirl_vec3 turned = other ? other->turned : skl_scale(pair->solid_spin, h);
    pair->slip =
        skl_add(pair->slip, skl_pair_shift(pair, piece, other, pair->lever, pair->other_lever, h));
    pair->twist += skl_dot(pair->normal, skl_sub(piece->turned, turned));
    pair->roll = skl_add(pair->roll, skl_sub(piece->turned, turned));
}

/* Split masses get only a share of the speed that a pair asks for. In an impact, overlap may ask
 * for so many times the closing speed more: enough to stop the two, and never to part them. */
static float impact_push(const meeting *meet) {
    float whole =
        meet->own.inverse_mass / meet->own.shares + meet->other.inverse_mass / meet->other.shares;
    return (meet->own.inverse_mass + meet->other.inverse_mass) / whole - 1;
}

/* Brings a point's impact and allowance up to date, and returns the least speed that it may have.
 */
static float find_target(const meeting *meet, skl_pair_point *point, float speed) {
    float overlap = skl_max(-point->gap, 0);
    float allowance = skl_min(point->allowance, overlap);
    if (point->rebound > 0 &&
        (speed > point->rebound - SKL_IMPACT_SLACK || meet->pair->impact_seconds <= 0)) {
        /* What the impact pressed in must not spring back. */
        point->rebound = 0;
        allowance = overlap;
    }
    float parting = skl_min(SKL_PARTING_RATE * allowance + SKL_LEAST_PARTING, SKL_PARTING_SPEED);
    float ease = skl_clamp(1 - (overlap - allowance) / SKL_PARTING_DEPTH, 0, 1);
    allowance -= ease * ease * parting * meet->seconds;
    float deepest = skl_min(SKL_YIELD_LENGTH, SKL_YIELD_SHARE * meet->pair->size);
    point->allowance = skl_max(skl_max(allowance, overlap - deepest), 0);
    float target = -(point->gap + point->allowance) / meet->seconds;
    return point->rebound > 0 ? skl_max(point->rebound, skl_min(target, -impact_push(meet) * speed))
                              : target;
}

/* From an even start, so that no point is favoured, and then by Gauss and Seidel's sweeps. */
static void find_impulses(meeting *meet, const float *wanted, uint32_t sweeps) {
    const skl_pair_point *points = meet->pair->points;
    uint32_t count = meet->pair->count;
    float gives[SKL_PAIR_POINTS][SKL_PAIR_POINTS];
    skirl_vec3 arms[SKL_PAIR_POINTS];
    skirl_vec3 other_arms[SKL_PAIR_POINTS];
    float *impulses = meet->impulses;
    float gained = 0;
    float cost = 0;
    for (uint32_t i = 0; i < count; i++) {
        arms[i] = skl_cross(points[i].lever, points[i].normal);
        other_arms[i] = skl_cross(points[i].other_lever, points[i].normal);
        skirl_vec3 push =
            skl_scale(points[i].normal, meet->own.inverse_mass + meet->other.inverse_mass);
        skirl_vec3 turn = turn_by(&meet->own, arms[i]);
        skirl_vec3 other_turn = turn_by(&meet->other, other_arms[i]);
        impulses[i] = skl_max(wanted[i], 0);
        gained += impulses[i] * impulses[i];
        for (uint32_t j = 0; j <= i; j++) {
            gives[i][j] = gives[j][i] = skl_dot(push, points[j].normal) + skl_dot(turn, arms[j]) +
                                        skl_dot(other_turn, other_arms[j]);
            cost += (i == j ? 1.0F : 2.0F) * impulses[i] * impulses[j] * gives[i][j];
        }
    }
    for (uint32_t i = 0; i < count; i++) {
        impulses[i] *= gained / skl_max(cost, 0.1F * gained * gives[0][0]);
    }
    for (uint32_t sweep = 0; sweep < sweeps && count > 1; sweep++) {
        for (uint32_t i = 0; i < count; i++) {
            float lacking = wanted[i];
            for (uint32_t j = 0; j < count; j++) {
                lacking -= gives[i][j] * impulses[j];
            }
            impulses[i] = skl_max(impulses[i] + lacking / gives[i][i], 0);
        }
    }
}

/* Finds the centre of pressure. It returns the speed at which they were closing there. */
static float centre_load(meeting *meet) {
    skl_pair *pair = meet->pair;
    skirl_vec3 normal = SKL_ZERO;
    float closing = 0;
    pair->lever = pair->other_lever = SKL_ZERO;
    for (uint32_t i = 0; i < pair->count; i++) {
        float share = meet->impulses[i] / meet->load;
        pair->lever = skl_add_scaled(pair->lever, pair->points[i].lever, share);
        pair->other_lever = skl_add_scaled(pair->other_lever, pair->points[i].other_lever, share);
        normal = skl_add_scaled(normal, pair->points[i].normal, share);
        closing -= share * meet->speeds[i];
    }
    pair->normal = skl_normalize(normal, pair->points[0].normal);
    return closing;
}

static void press(meeting *meet) {
    skirl_vec3 impulse = SKL_ZERO;
    skirl_vec3 torque = SKL_ZERO;
    skirl_vec3 other_torque = SKL_ZERO;
    for (uint32_t i = 0; i < meet->pair->count; i++) {
        const skl_pair_point *point = &meet->pair->points[i];
        skirl_vec3 push = skl_scale(point->normal, meet->impulses[i]);
        impulse = skl_add(impulse, push);
        torque = skl_add(torque, skl_cross(point->lever, push));
        other_torque = skl_add(other_torque, skl_cross(point->other_lever, push));
    }
    apply(meet, impulse, torque, other_torque);
}

static skirl_vec3 across(skirl_vec3 vector, skirl_vec3 normal) {
    return skl_add_scaled(vector, normal, -skl_dot(vector, normal));
}

/* Forgets what friction could not undo of a displacement, `excess` along a direction. What lies the
 * other way stays: split masses see motion that is not there, and it is all that balances that. */
static void let_go(skirl_vec3 *held, skirl_vec3 along, float excess) {
    *held = skl_add_scaled(*held, along, -skl_max(skl_min(excess, skl_dot(*held, along)), 0));
}

/* Undoes the slip since it took hold, as far as Coulomb's cone allows. It returns the coefficient
 * that applied. */
static float rub(meeting *meet, skirl_vec3 sliding) {
    skl_pair *pair = meet->pair;
    float speed = skl_length(sliding);
    float friction = speed < SKL_STICKING_SPEED ? pair->material.y : pair->material.x;
    pair->slip = across(pair->slip, pair->normal);
    skirl_vec3 error =
        skl_add_scaled(across(velocity_at(meet, pair->lever, pair->other_lever), pair->normal),
                       pair->slip, 1 / meet->seconds);
    skirl_vec3 along = skl_normalize(error, pair->normal);
    float give =
        give_of(&meet->own, pair->lever, along) + give_of(&meet->other, pair->other_lever, along);
    float wanted = skl_dot(error, along) / give;
    float given = skl_min(wanted, friction * meet->load);
    apply_at_centre(meet, skl_scale(along, -given));
    let_go(&pair->slip, along, (wanted - given) * give * meet->seconds);
    if (given < wanted && speed > SKL_SLIDING_SPEED && pair->pressed == 0 && pair->blow == 0) {
        pair->rubbed += given;
        pair->noticed_velocity = sliding;
    }
    return friction;
}

/* Takes out a relative spin, and the turn that is `held`, with a torque of at most `most`. */
static void brake(meeting *meet, skirl_vec3 spin, skirl_vec3 *held, float most) {
    skirl_vec3 error = skl_add_scaled(spin, *held, 1 / meet->seconds);
    skirl_vec3 axis = skl_normalize(error, SKL_ZERO);
    float give = skl_dot(axis, skl_add(turn_by(&meet->own, axis), turn_by(&meet->other, axis)));
    if (give <= 0 || most <= 0) {
        *held = SKL_ZERO;
        return;
    }
    float wanted = skl_dot(error, axis) / give;
    skirl_vec3 torque = skl_scale(axis, -skl_min(wanted, most));
    apply(meet, SKL_ZERO, torque, torque);
    let_go(held, axis, (wanted - most) * give * meet->seconds);
}

static void resist_turning(meeting *meet, float friction) {
    skl_pair *pair = meet->pair;
    float leverage = 0;
    for (uint32_t i = 0; i < pair->count; i++) {
        leverage += meet->impulses[i] * skl_length(skl_sub(pair->points[i].lever, pair->lever));
    }
    float twisting = skl_dot(skl_sub(meet->own.spin, meet->other.spin), pair->normal);
    skirl_vec3 twist = skl_scale(pair->normal, pair->twist);
    brake(meet, skl_scale(pair->normal, twisting), &twist, friction * leverage);
    pair->twist = skl_dot(twist, pair->normal);
    brake(meet, skl_sub(meet->own.spin, meet->other.spin), &pair->roll,
          pair->material.w * meet->load);
}

static void add_word(const skl_body_work *work, skl_atomic *word, uint32_t amount) {
    if (!work->turn.given.y) {
        *word += amount;
    } else if (amount != 0) {
        skl_add_count(word, amount);
    }
}

static void add_words(const skl_body_work *work, skl_atomic words[3], skirl_vec3 change) {
    add_word(work, &words[0], skl_to_units(change.x));
    add_word(work, &words[1], skl_to_units(change.y));
    add_word(work, &words[2], skl_to_units(change.z));
}

static void hand_over(const skl_body_work *work, uint32_t index, const party *who,
                      skirl_vec3 impulse) {
    const skl_piece *piece = &work->at.pieces[index];
    skl_piece_sum *sum = &work->at.piece_sums[index];
    add_words(work, sum->pair_velocity, skl_scale(impulse, piece->inverse_mass));
    add_words(work, sum->pair_spin,
              skl_scale(turn_by(who, who->torque), piece->radius / who->shares));
}

static float strength_of(const skl_piece *piece) {
    return piece && piece->strength > 0 ? piece->strength : INFINITY;
}

/* What breaks takes from the blow only what it can bear. Then both wait for the round to end, so
 * that what hit it goes on into its fragments. */
static bool breaks(const skl_body_work *work, uint32_t index, meeting *meet, float closing) {
    skl_pair *pair = meet->pair;
    const skl_piece *piece = &work->at.pieces[index / SKL_PAIR_SLOTS];
    const skl_piece *other = skl_other_piece(&work->at, pair);
    float stopping =
        closing / (give_of(&meet->own, pair->lever, pair->normal) / meet->own.shares +
                   give_of(&meet->other, pair->other_lever, pair->normal) / meet->other.shares);
    float blow = skl_max(stopping * (1 + pair->material.z), pair->pressed);
    float weakest = skl_min(strength_of(piece), strength_of(other));
    if (blow <= weakest) {
        return false;
    }
    skl_raise_count(&work->at.piece_sums[index / SKL_PAIR_SLOTS].burst,
                    blow > strength_of(piece) ? SKL_BURST_PAIR + index : SKL_BURST_OTHER);
    if (other) {
        skl_raise_count(&work->at.piece_sums[pair->other & SKL_OTHER_INDEX].burst,
                        blow > strength_of(other) ? SKL_BURST_PAIR + index : SKL_BURST_OTHER);
    }
    apply_at_centre(
        meet, skl_scale(pair->normal, skl_clamp(weakest - pair->pressed, 0, skl_max(stopping, 0))));
    pair->blow = pair->fatal_blow = blow;
    pair->pressed = 0;
    pair->count = 0;
    return true;
}

/* Points that land in this substep rebound in the next. It returns whether any is in an impact. */
static bool watch_impacts(meeting *meet, const float *wanted) {
    skl_pair *pair = meet->pair;
    bool is_under_way = false;
    for (uint32_t i = 0; i < pair->count; i++) {
        skl_pair_point *point = &pair->points[i];
        if (point->rebound == 0 && wanted[i] > 0 && meet->speeds[i] < -SKL_IMPACT_SPEED) {
            point->rebound = skl_max(-meet->speeds[i] * pair->material.z, SKL_LEAST_REBOUND);
            pair->impact_seconds = SKL_IMPACT_SECONDS + meet->seconds;
        }
        is_under_way = is_under_way || point->rebound > 0;
    }
    pair->impact_seconds = is_under_way ? pair->impact_seconds - meet->seconds : 0;
    if (!is_under_way) {
        pair->blow += pair->pressed;
        pair->pressed = 0;
    }
    return is_under_way;
}

/* It returns the speed at which they were closing. */
static float solve_points(const skl_body_work *work, uint32_t index, meeting *meet) {
    skl_pair *pair = meet->pair;
    float wanted[SKL_PAIR_POINTS] = {0};
    float most = 0;
    float nearest = INFINITY;
    for (uint32_t i = 0; i < pair->count; i++) {
        skl_pair_point *point = &pair->points[i];
        meet->speeds[i] =
            skl_dot(point->normal, velocity_at(meet, point->lever, point->other_lever));
        wanted[i] = find_target(meet, point, meet->speeds[i]) - meet->speeds[i];
        most = skl_max(most, wanted[i]);
        nearest = skl_min(nearest, point->gap + 2 * meet->seconds * skl_min(meet->speeds[i], 0));
    }
    pair->is_counted = nearest < (pair->is_counted ? 2.0F : 1.0F) * SKL_TOUCH_SHARE * pair->size;
    bool is_impact = watch_impacts(meet, wanted);
    if (most > SKL_LEAST_PUSH) {
        find_impulses(meet, wanted, is_impact ? SKL_IMPACT_SWEEPS : SKL_SWEEPS);
        meet->load = meet->impulses[0] + meet->impulses[1] + meet->impulses[2] + meet->impulses[3];
    }
    pair->grips = meet->load > 0 && !is_impact;
    if (meet->load <= 0) {
        return 0;
    }
    float closing = centre_load(meet);
    skirl_vec3 velocity = velocity_at(meet, pair->lever, pair->other_lever);
    if (is_impact && pair->pressed == 0 && pair->blow == 0) {
        pair->noticed_velocity = velocity;
    }
    if (!is_impact || !breaks(work, index, meet, closing)) {
        pair->pressed += is_impact ? meet->load : 0;
        press(meet);
        resist_turning(meet, rub(meet, across(velocity, pair->normal)));
    }
    return closing;
}

static bool is_moving(const skl_arrays *at, uint32_t index) {
    return at->pieces[index].state == SKL_PIECE_AWAKE ||
           (at->piece_sums[index].is_stirred && at->pieces[index].inverse_mass > 0);
}

static void count_touch(const skl_body_work *work, uint32_t index, const skl_pair *pair,
                        float closing) {
    bool is_jolted = closing > SKL_JOLT_SPEED && work->at.pieces[index].state == SKL_PIECE_ASLEEP;
    add_word(work, &work->at.piece_sums[index].touches, pair->is_counted + is_jolted * SKL_JOLT);
}

static void solve_pair(const skl_body_work *work, uint32_t index) {
    skl_pair *pair = &work->at.pairs[index];
    uint32_t owner = index / SKL_PAIR_SLOTS;
    const skl_piece *piece = &work->at.pieces[owner];
    bool has_other = pair->other & SKL_OTHER_PIECE;
    uint32_t other = has_other ? pair->other & SKL_OTHER_INDEX : owner;
    bool is_struck = !has_other && piece->inverse_mass == 0;
    if (pair->count == 0) {
        return;
    }
    if (!(is_moving(&work->at, owner) || is_moving(&work->at, other) || is_struck)) {
        if (pair->sensor) {
            skl_feel_sleeper(work, pair);
        }
        return;
    }
    follow(work, pair, piece);
    if (piece->waits || work->at.pieces[other].waits) {
        return;
    }
    meeting meet = {pair, party_of(work, owner, pair->is_counted),
                    has_other ? party_of(work, other, pair->is_counted)
                              : (party){pair->solid_velocity, pair->solid_spin, .shares = 1},
                    .seconds = work->tick->substep_seconds};
    if (is_struck) {
        /* A moving solid would not give either, so it meets the anchored piece's own mass. */
        meet.own.inverse_mass = meet.own.shares / piece->mass;
    }
    float closing = solve_points(work, index, &meet);
    if (pair->sensor) {
        skl_feel_pair(work, pair, meet.impulse, meet.own.torque);
    }
    count_touch(work, owner, pair, closing);
    if (has_other) {
        count_touch(work, other, pair, closing);
    }
    if (meet.load > 0) {
        hand_over(work, owner, &meet.own, meet.impulse);
    }
    if (meet.load > 0 && has_other) {
        hand_over(work, other, &meet.other, skl_scale(meet.impulse, -1));
    }
}

static void solve_group(const skl_body_work *work, uint32_t group) {
    skl_each_pair(work, group, solve_pair);
}

const skl_body_pass skl_pair_solve_pass = {
    "pieces: solve",
    skl_bodies_rigid_piece_solve_wgsl,
    {SKL_PIECES, SKL_WRITE(SKL_PAIRS), SKL_WRITE(SKL_PIECE_SUMS), SKL_WRITE(SKL_COUNTS)},
    solve_group,
    16};
