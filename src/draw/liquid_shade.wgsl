// The light that a liquid sends to the eye.
#include "draw/liquid_detail.wgsl"
#include "draw/liquid_trace.wgsl"
#include "draw/sheet.wgsl"
#include "draw/splat.wgsl"

const UP = vec3f(0.0, 1.0, 0.0);
const FOAM_ALBEDO = 0.85;
const SUN_ROUGHNESS = 0.01; // Stands for the sun's width.
const ROUND_ROUGHNESS = 0.05; // On a tight curve its true image would be too small to see.
const BRIGHTEST_GLINT = 24.0; // Times the sun's colour.
const BRIGHTEST_LAMP_GLINT = 40.0;
const SHORE_SPACINGS = 0.3; // It fades in over this thickness, which softens its line on a shore.
const CAUSTIC_GAIN = 8.0;   // For each unit of the ripples' slope.
const RIPPLE_REFRACTION = 0.4; // In full, ripples would scatter a deep bed into blotches.
const RIM_SHARE = 0.75;     // Toward its outline a rounded body shows what it mirrors inside itself.
const SURF_GAIN = 13.0;     // Its foam there, over the square of the ripples' slope.
const SURF_SPACINGS = 2.0;  // Rippled liquid foams where it is shallower than this.
const LENS_GAIN = 0.25;      // A thin body bends light again where it leaves, by about so much.
const MURK_SPACINGS = 1.0;  // A liquid is murky if little light gets this far.
const WRAP = 0.25;          // Light that spreads under its skin reaches round toward the shade.

// Fresnel's equations for unpolarised light. `ratio` is the index on the ray's side over the other.
fn fresnel(cosine: f32, ratio: f32) -> f32 {
    let bent = sqrt(saturate(1.0 - ratio * ratio * (1.0 - cosine * cosine)));
    let c = max(cosine, 1.0e-4);
    let amplitudes = vec2f(ratio * c - bent, c - ratio * bent) / vec2f(ratio * c + bent, c + ratio * bent);
    return 0.5 * dot(amplitudes, amplitudes);
}

// The sun in a GGX lobe, before Fresnel's share is taken.
fn glint(normal: vec3f, direction: vec3f, roughness: f32) -> vec3f {
    let alignment = saturate(dot(normal, normalize_or(view.camera.to_sun - direction, normal)));
    let peak = roughness / (1.0 - alignment * alignment * (1.0 - roughness * roughness));
    let lit = saturate(8.0 * dot(normal, view.camera.to_sun));
    return view.camera.sun_color.rgb * (lit * peak * peak / (4.0 * max(-dot(normal, direction), 0.2)));
}

fn with_glints(mirrored: vec3f, sun: vec3f, lamps: vec3f, share: f32) -> vec3f {
    let glints = lamps * share;
    return mirrored * share + min(sun * share, BRIGHTEST_GLINT * view.camera.sun_color.rgb) +
           glints / (1.0 + brightest(glints) / BRIGHTEST_LAMP_GLINT);
}

// Sets the lamplight, of which a part also comes through from behind, and gives the lamps' glints.
fn take_lamps(position: vec3f, normal: vec3f, direction: vec3f, roughness: f32) -> vec3f {
    let lamps = lamplight_on(position, normal, -direction, roughness);
    lamplight = lamps.front + 0.5 * lamps.back;
    return lamps.highlight;
}

// What endless liquid shows in some light. Bubbles under foam make it paler.
fn lit_depths(foam: f32, light: vec3f) -> vec3f {
    let hue = fluid.scatter / max(brightest(fluid.scatter), 1.0e-6);
    return mix(fluid.scatter, 0.15 + 0.35 * hue, 0.6 * foam) * light + fluid.glow;
}

fn deep_color() -> vec3f {
    return lit_depths(0.0, light_on(UP));
}

// A clear liquid is lit from above throughout. A murky one is lit where it is seen, as a solid is.
fn color_under(normal: vec3f, foam: f32) -> vec3f {
    let murk = 1.0 - exp(brightest(-fluid.extinction) * MURK_SPACINGS * fluid.spacing);
    let skylight = mix(1.0, 0.75 + 0.25 * normal.y, murk);
    let facing_light = light_on(normalize_or(normal + WRAP * view.camera.to_sun, UP));
    let slant = 1.0 - saturate(normal.y * normal.y * normal.y);
    return lit_depths(foam, mix(light_on(UP), facing_light, murk * slant) * skylight);
}

fn foam_color(normal: vec3f) -> vec3f {
    let tint = exp(-fluid.extinction * (0.15 * fluid.spacing));
    return FOAM_ALBEDO * tint * light_on(normalize(normal + 0.7 * view.camera.to_sun));
}

// Beer and Lambert's law, with scattered light as the mean of the channels is lost. So a thin layer
// scatters the same hue as a deep one.
fn through_liquid(behind: vec3f, metres: f32, deep: vec3f) -> vec3f {
    let passes = exp(-fluid.extinction * metres);
    return behind * passes + deep * (1.0 - dot(passes, vec3f(1.0 / 3.0)));
}

// 0 for a wall or a level surface, and 1 for the side of a stream.
fn roundness(hit: Hit) -> f32 {
    return select(0.0, saturate(2.0 - 2.2 * hit.normal.y), hit.kind == ENTERS_SURFACE);
}

// What shows at the end of a refracted ray, and the metres of liquid on the way.
fn refracted(pixel: vec2f, position: vec3f, bent: vec3f, hit: Hit, room: f32) -> vec4f {
    let ray = screen_ray(position, bent);
    var metres = hit.thickness;
    if (IS_PLAIN) {
        metres = min(metres, room);
    } else if (view_has(SKL_VIEW_HAS_DEPTH)) {
        metres = search_scene(ray, hit.thickness);
    }
    let lens = select(0.0, LENS_GAIN * roundness(hit), metres >= hit.thickness);
    let point = point_on_screen(ray, metres * (1.0 + lens));
    var seen = host_beyond(point.xy, hit.depth);
    if (seen.a < 0.01) {
        seen = vec4f(host_texel(vec2u(pixel)), 1.0);
    }
    return vec4f(seen.rgb / seen.a, metres);
}

// The liquid behind this, as far as the host's geometry leaves it in view.
fn add_beyond(behind: vec3f, hit: Hit, direction: vec3f, room: f32) -> vec3f {
    let metres = clamp(room - hit.beyond.x, 0.0, hit.beyond.y);
    let share = fresnel(max(-direction.y, 0.3), 1.0 / REFRACTIVE_INDEX) * saturate(metres / fluid.spacing - 1.0);
    return mix(through_liquid(behind, metres, deep_color()), sky_toward(reflect(direction, UP)), share);
}

// Without the host's picture, blending lets through the share that all three channels have,
// unless the back of the liquid is `mirrored`.
fn finish_sheet(color: vec3f, span: vec2f, metres: f32, clear: f32, mirrored: f32) -> Sheet {
    var sheet = Sheet(vec4f(color, 1.0), span, fluid.extinction * metres, clear);
    if (!view_has(SKL_VIEW_HAS_COLOR)) {
        let passes = -brightest(-sheet_passes(sheet)) * (1.0 - mirrored);
        sheet.color -= vec4f(guessed_backdrop(), 1.0) * passes;
    }
    return sheet;
}

fn fade_sheet(sheet: Sheet, share: f32) -> Sheet {
    return Sheet(sheet.color * share, sheet.span, sheet.optical * share, mix(1.0, sheet.clear, share));
}

// The surface with its fine detail.
struct Skin {
    position: vec3f,
    normal: vec3f,
    ripples: f32, // Their slope.
    roughness: f32,
    foam: f32,
}

// `room` is the metres from it to the host's geometry.
fn skin_at(position: vec3f, hit: Hit, direction: vec3f, room: f32) -> Skin {
    let grain = grain_at(position, -dot(hit.normal, direction));
    let slope = fluid.ripple_slope * smoothstep(0.03, 0.3, hit.marks.y) * hit.normal.y;
    var normal = hit.normal;
    if (slope != 0.0) {
        normal = facing(normalize(normal + ripple_tilt(grain) * slope), direction);
    }
    // Ripples too fine for the pixel widen the sun's image instead.
    let roughness = SUN_ROUGHNESS + ROUND_ROUGHNESS * roundness(hit) + abs(slope) * (0.08 + 0.3 * saturate(grain.blur));
    let shallowness = saturate(1.0 - room * max(abs(direction.y), 0.3) / (SURF_SPACINGS * fluid.spacing));
    let foam = max(hit.marks.x, SURF_GAIN * slope * slope * shallowness * shallowness);
    return Skin(position, normal, abs(slope), roughness, foam_cover(grain, hit.normal, foam));
}

// From below, the sky shows through Snell's window, and outside that the surface mirrors the depths.
fn underside(position: vec3f, hit: Hit, direction: vec3f) -> vec3f {
    var skin = Skin(position, hit.normal, 0.0, 0.0, 0.0);
    if (!IS_PLAIN) {
        skin = skin_at(position, hit, direction, FARTHEST_METRES);
    }
    let share = fresnel(-dot(skin.normal, direction), REFRACTIVE_INDEX);
    let down = reflect(direction, skin.normal);
    let to_bed = min(wet_crossing(make_ray(position, down)).y, visible_metres());
    let mirrored = seen_along(position, down, guessed_backdrop());
    var color = through_liquid(mirrored.rgb, clamp(to_bed, 0.0, mirrored.a), deep_color());
    let bent = refract(direction, skin.normal, REFRACTIVE_INDEX);
    if (dot(bent, bent) > 0.5) {
        let sunward = pow(saturate(dot(bent, view.camera.to_sun)), 400.0);
        let sky = sky_toward(bent) + view.camera.sun_color.rgb * (BRIGHTEST_GLINT * sunward);
        color = mix(seen_along(position, bent, sky).rgb, color, share);
    }
    return mix(color, 0.5 * foam_color(UP), skin.foam);
}

// How much brighter or darker ripples make the bed at the end of a refracted ray.
fn caustic_gain(skin: Skin, bent: vec3f, metres: f32) -> f32 {
    const FOCUS_SPACINGS = 3.0; // The depth at which the net is sharpest.
    let sun = brightest(view.camera.sun_color.rgb) * saturate(view.camera.to_sun.y);
    let sunny = sun / max(sun + brightest(view.camera.ambient_color.rgb), 1.0e-6);
    let depth = max(-bent.y * metres, 0.0) / (FOCUS_SPACINGS * fluid.spacing);
    let focus = 2.0 * depth / (1.0 + depth * depth);
    let strength = saturate(CAUSTIC_GAIN * skin.ripples) * sunny * focus * skin.normal.y;
    if (IS_PLAIN || strength <= 0.0 || !view_has(SKL_VIEW_HAS_COLOR)) {
        return 1.0;
    }
    return 1.0 + strength * caustic(grain_at(skin.position + bent * metres, 1.0));
}

// Light that meets the far side at a slant cannot leave, and comes round from the sky instead.
fn with_rim(behind: vec3f, hit: Hit, direction: vec3f) -> vec3f {
    let slant = 1.0 + dot(hit.normal, direction);
    let share = RIM_SHARE * slant * slant * roundness(hit);
    return mix(behind, sky_toward(-reflect(direction, hit.normal)), share);
}

// A ripple that leans toward the sun takes in more of it, and one that leans toward the eye shows
// deeper liquid.
fn relief(skin: Skin, hit: Hit, direction: vec3f) -> f32 {
    return max(1.0 + dot(skin.normal - hit.normal, 0.7 * view.camera.to_sun + 1.5 * direction), 0.0);
}

// `under` is the underside of the surface, if the ray goes on to that.
fn shade_from_air(pixel: vec2f, hit: Hit, room: f32, under: vec4f) -> Sheet {
    let sight = sight_at(pixel);
    let direction = normalize(sight);
    let skin = skin_at(position_at(pixel, hit.depth), hit, direction, room);
    let lamps = take_lamps(skin.position, skin.normal, direction, skin.roughness);
    let bending = normalize(mix(hit.normal, skin.normal, RIPPLE_REFRACTION));
    let bent = refract(direction, bending, 1.0 / REFRACTIVE_INDEX);
    let seen = refracted(pixel, skin.position, bent, hit, room);
    var behind = seen.rgb * caustic_gain(skin, bent, seen.a);
    if (seen.a >= hit.thickness) {
        behind = mix(add_beyond(behind, hit, direction, room), under.rgb, under.a);
        behind = with_rim(behind, hit, direction);
    }
    let froth = hit.marks.x * fluid.foaminess;
    let body = through_liquid(behind, seen.a, color_under(hit.normal, froth)) * relief(skin, hit, direction);

    let share = fresnel(-dot(skin.normal, direction), 1.0 / REFRACTIVE_INDEX);
    let mirrored = reflect(direction, skin.normal);
    let around = seen_along(skin.position, mirrored, sky_toward(mirrored)).rgb;
    let sheen = with_glints(around, glint(skin.normal, direction, skin.roughness), lamps, share);
    // Foam on a thin sheet has too little depth to hide what is behind it.
    let foam = skin.foam * mix(0.55, 1.0, saturate(hit.thickness / (4.0 * fluid.spacing)));
    let color = mix(body * (1.0 - share) + sheen, foam_color(hit.normal), foam);

    let span = hit.depth + vec2f(0.0, min(seen.a, room) / length(sight));
    let sheet = finish_sheet(color, span, seen.a, (1.0 - share) * (1.0 - foam), under.a);
    return fade_sheet(sheet, saturate(room / (SHORE_SPACINGS * fluid.spacing)));
}

fn shade_from_within(pixel: vec2f, hit: Hit, scene: f32, under: vec4f) -> Sheet {
    let span = vec2f(view.camera.near_depth, min(hit.depth, scene));
    let metres = max(span.y - span.x, 0.0) * length(sight_at(pixel));
    lamplight = lamplight_in(position_at(pixel, mix(span.x, span.y, 0.5)), 0.5 * metres, 0.0).light;
    let behind = mix(host_texel(vec2u(pixel)), under.rgb, under.a);
    return finish_sheet(through_liquid(behind, metres, deep_color()), span, metres, 1.0, under.a);
}

fn shade_liquid(pixel: vec2f, traced: Hit, scene: f32) -> Sheet {
    let is_within = traced.kind >= LEAVES_SURFACE;
    if (traced.kind == MEETS_NOTHING || (traced.depth >= scene && !is_within)) {
        return NO_SHEET;
    }
    var hit = traced;
    var position = position_at(pixel, hit.depth);
    var direction = normalize(sight_at(pixel));
    if (traced.kind == ENTERS_WALL_BELOW_SURFACE) {
        hit = Hit(ENTERS_WALL, hit.depth, wall_normal(sight_through(pixel)), hit.thickness, vec2f(), vec2f());
        direction = refract(direction, hit.normal, 1.0 / REFRACTIVE_INDEX);
        position += direction * hit.thickness;
    }
    var under = vec4f();
    let room = (scene - hit.depth) * length(sight_at(pixel));
    // A surface that lies on the host's geometry has no air behind it to make it a mirror.
    let is_free = room * -dot(hit.normal, direction) > SHORE_SPACINGS * fluid.spacing;
    if (traced.kind == ENTERS_WALL_BELOW_SURFACE || (hit.kind == LEAVES_SURFACE && is_free)) {
        under = vec4f(underside(position, traced, direction), 1.0);
    }
    if (is_within) {
        return shade_from_within(pixel, hit, scene, under);
    }
    return shade_from_air(pixel, hit, room, under);
}

fn splat_normal(splat: Splat, direction: vec3f) -> vec3f {
    let across = view.camera.right * splat.offset.x + view.camera.up * splat.offset.y;
    return normalize(across - direction * sqrt(max(1.0 - dot(splat.offset, splat.offset), 0.02)));
}

// A drop is a ball lens: it shows the sky upside down, and some of what is behind it.
fn shade_drop(splat: Splat, position: vec3f, direction: vec3f) -> Sheet {
    const SEE_THROUGH = 0.45;
    const ROUGHNESS = 0.12;
    // It is too small for the colour of the bulk, so it is given this optical depth, within reason.
    const TINT_DEPTH = 2.0;
    const TINT_SPACINGS = 8.0;
    let normal = splat_normal(splat, direction);
    let lamps = take_lamps(position, normal, direction, ROUGHNESS);
    let cosine = saturate(-dot(normal, direction));
    let share = fresnel(cosine, 1.0 / REFRACTIVE_INDEX);
    let tinting = TINT_DEPTH / max(brightest(fluid.extinction), 1.0e-6);
    let metres = clamp(tinting, fluid.spacing, TINT_SPACINGS * fluid.spacing) * cosine;
    let leaving = normalize(2.0 * refract(direction, normal, 1.0 / REFRACTIVE_INDEX) - direction);
    let body = through_liquid(sky_toward(leaving), metres, deep_color());
    let sheen = with_glints(sky_toward(reflect(direction, normal)), glint(normal, direction, ROUGHNESS), lamps, share);
    let opacity = 1.0 - SEE_THROUGH * exp(-brightest(fluid.extinction) * metres);
    let water = vec4f(body, 1.0) * (opacity * (1.0 - share)) + vec4f(sheen, share);
    let color = mix(water, vec4f(foam_color(normal), 1.0), 0.45 * splat.marks.x) * splat.marks.y;
    return Sheet(color, vec2f(splat.depth), vec3f(), 1.0 - color.a);
}
