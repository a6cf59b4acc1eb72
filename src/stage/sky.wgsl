// The sky, and the haze between it and the eye. The including pass binds `sky`.
#include "stage/noise.wgsl"
#include "stage/view.wgsl"

override HAS_CLOUDS: bool = false;
override HAS_MOON: bool = false;
override HAS_STARS: bool = false;

const HAZE_ZENITH_DEPTH = 0.16; // The haze thins with height, to this optical depth straight up.
const MOON_HALO = 0.012;        // A few radii from the moon, as a share of its brightness.
const STAR_CELLS = 70.0;        // To a radian.

fn sky_gradient(direction: vec3f) -> vec3f {
    let lowness = 1.0 - abs(direction.y);
    let band = lowness * lowness * lowness * lowness;
    let above = mix(sky.zenith, sky.horizon, band);
    return select(mix(sky.ground, sky.horizon, band * band * band), above, direction.y > 0.0);
}

fn ambient_from(direction: vec3f) -> vec3f {
    return mix(sky.from_below * sky.ambient + sky.bounce, sky.ambient, 0.5 + 0.5 * direction.y);
}

fn starlight(direction: vec3f) -> vec3f {
    // A stereographic map keeps stars round.
    let stretch = 2.0 * STAR_CELLS / (1.0 + abs(direction.y));
    let point = direction.xz * stretch;
    let star = cell_randoms(floor(point));
    let offset = fract(point) - 0.25 - 0.5 * star.xy;
    let radius = clamp(1.2 * pixel_angle() * stretch, 0.1, 0.25);
    let disc = saturate(1.0 - length(offset) / radius) * 0.01 / (radius * radius);
    let magnitude = star.z * star.z * star.z;
    let tint = mix(vec3f(1.0, 0.8, 0.6), vec3f(0.7, 0.85, 1.0), fract(star.w * 16.0));
    return tint * disc * magnitude * magnitude * step(star.w, 0.3 * sky.stars) * 2.5;
}

// From the moon's centre, in its radii. It is measured on the picture, where a true disc would be
// stretched toward the corners.
fn from_moon(direction: vec3f) -> vec2f {
    let axes = mat2x3f(normalize(view.ray_step_x), normalize(view.ray_step_y));
    let forward = cross(axes[0], axes[1]);
    let centre = sky.to_moon / max(dot(sky.to_moon, forward), 1.0e-3);
    let offset = (direction / dot(direction, forward) - centre) * axes / sky.moon_radius;
    return select(vec2f(1.0e4), offset, dot(sky.to_moon, forward) > 1.0e-3);
}

// Its face, with dark seas and a dimmer limb, and how much of the pixel that covers.
fn moon_disc(offset: vec2f) -> vec4f {
    let cover = saturate((1.0 - length(offset)) * sky.moon_radius / pixel_angle() + 0.5);
    let bulge = sqrt(saturate(1.0 - dot(offset, offset)));
    let face = offset / (0.6 + 0.4 * bulge);
    let relief = 0.7 * value_noise(face * 1.9 + 3.1).x + 0.3 * value_noise(face * 5.0).x;
    return vec4f(sky.moon * mix(1.0, 0.2, smoothstep(0.38, 0.68, relief)) * (0.45 + 0.55 * bulge), cover);
}

// The light that the air, and the thin edges of clouds, scatter forward from the moon.
fn moon_halo(offset: vec2f) -> vec3f {
    let squared = dot(offset, offset);
    return sky.moon * MOON_HALO * (1.0 / (1.0 + 0.06 * squared) + 9.0 / (1.0 + 1.5 * squared));
}

fn sky_radiance(direction: vec3f) -> vec3f {
    var radiance = sky_gradient(direction);
    let height = saturate(direction.y * 6.0);
    if HAS_STARS {
        radiance += starlight(direction) * height;
    }
    var halo = vec3f();
    if HAS_MOON {
        let offset = from_moon(direction);
        let disc = moon_disc(offset);
        halo = moon_halo(offset) * saturate(direction.y * 30.0);
        radiance = mix(radiance, disc.rgb, disc.a * f32(direction.y > 0.0)) + halo;
    }
    if HAS_CLOUDS {
        let point = direction.xz / (abs(direction.y) + 0.18) * 1.4 + view.time * 0.02;
        let cloud = fractal_noise(point, 4u, 0.0);
        let thickness = (cloud.x - 0.72 + 0.45 * sky.clouds) * 4.0;
        let relief = saturate(0.55 + 0.35 * dot(cloud.yz, direction.xz));
        let from_city = sky.city_glow * (0.7 * saturate(0.6 * thickness) - 0.5 * saturate(direction.y));
        let lining = halo * (3.0 * exp(-1.5 * max(thickness, 0.0)));
        let light = max(sky.horizon * mix(0.45, 1.3, relief) + from_city * relief, vec3f()) + lining;
        radiance = mix(radiance, light, saturate(thickness) * height);
    }
    return radiance;
}

// The share of light that gets through.
fn haze_transmittance(direction: vec3f, metres: f32) -> f32 {
    let level_depth = min(sky.haze_density * metres, 1.0e4);
    let climb = max(direction.y * level_depth / HAZE_ZENITH_DEPTH, 1.0e-2);
    return exp(-level_depth * (1.0 - exp(-climb)) / climb);
}
