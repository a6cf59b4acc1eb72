// What the resolve remembers of a pixel besides its colour.
//
// A wire that is thinner than a pixel falls between all nine samples in some frames, and clipping
// would then wipe it out. So a pixel whose own sample keeps bringing contrast back is given room for
// it. Beside the edge of something wide, contrast also comes and goes, but only the neighbours bring
// it, and room there would keep an outline of what has left.

struct Notes {
    motion: vec2f,
    metres: f32,   // To the nearest of its nine samples.
    contrast: f32, // The most that they have lately had.
    flicker: f32,  // From 0 to 1. It rises whenever its own sample brings that back.
    was_faint: bool, // Since it last did.
}

// What the nine samples say of a wire.
struct Sighting {
    contrast: f32,
    is_hit: bool, // The pixel's own stands out, with relief: noise in a reflection has none.
    missing: f32, // How far the history is outside their range.
}

const GREATEST_CONTRAST = 2.0;
const CONTRAST_LEVELS = 255.0; // Of its square root.
const FLICKER_LEVELS = 127.0;

const CONTRAST_DECAY = 0.97; // In each frame.
const FLICKER_RISE = 0.5;
const FLICKER_DECAY = 2.0 / FLICKER_LEVELS;
const SURE_FLICKER = 0.55; // Two returns within a round of the jitter reach this.
// The more of a pixel a wire covers, the sooner it must be hit again, or else it has gone.
const LOSS_PER_MISS = 0.4;
const RARELY_HIT_COVER = 0.22;

fn pack_notes(notes: Notes) -> vec4u {
    let contrast = u32(sqrt(saturate(notes.contrast / GREATEST_CONTRAST)) * CONTRAST_LEVELS);
    let flicker = u32(round(saturate(notes.flicker) * FLICKER_LEVELS));
    let rest = (contrast << 16u) | (flicker << 24u) | (u32(notes.was_faint) << 31u);
    return vec4u(pack2x16float(notes.motion), pack2x16float(vec2f(notes.metres, 0.0)) | rest, 0u, 0u);
}

fn unpack_notes(words: vec2u) -> Notes {
    let root = f32((words.y >> 16u) & 0xFFu) / CONTRAST_LEVELS;
    return Notes(unpack2x16float(words.x), unpack2x16float(words.y & 0xFFFFu).x,
                 root * root * GREATEST_CONTRAST, f32((words.y >> 24u) & 0x7Fu) / FLICKER_LEVELS,
                 (words.y >> 31u) != 0u);
}

// `before` counts for `trust`, and its flicker for less if what is seen has begun to move otherwise.
fn next_notes(before: Notes, motion: vec2f, metres: f32, seen: Sighting, trust: f32) -> Notes {
    const STEADY_PIXELS = 0.03;
    const LOSS_PER_PIXEL = 0.5;
    let greatest = max(seen.contrast, before.contrast * CONTRAST_DECAY * trust);
    let is_faint = seen.contrast < 0.5 * greatest;
    let loss = LOSS_PER_PIXEL * max(distance(motion, before.motion) - STEADY_PIXELS, 0.0) +
               LOSS_PER_MISS * max(seen.missing / max(greatest, 1.0e-6) - RARELY_HIT_COVER, 0.0);
    let returns = before.was_faint && !is_faint && seen.is_hit;
    let rise = select(0.0, FLICKER_RISE, returns);
    let flicker = saturate(before.flicker + rise - FLICKER_DECAY - loss) * trust;
    return Notes(motion, metres, greatest, flicker, is_faint || (before.was_faint && !returns));
}
