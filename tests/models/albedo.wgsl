// Integrates the stage's direct light over a white sky. A case is its facing, roughness and metallic,
// and is replaced by its gloss, the gloss that the surroundings are given, and its diffuse albedo.
#include "stage/materials/shading.wgsl"

@group(0) @binding(1) var<storage> cases: array<vec4f>;
@group(0) @binding(2) var<storage, read_write> albedos: array<vec4f>;

const SAMPLES = 16384u;

@compute @workgroup_size(16)
fn main(@builtin(global_invocation_id) id: vec3u) {
    let own = cases[id.x];
    let to_eye = vec3f(sqrt(1.0 - own.x * own.x), 0.0, own.x);
    let at = shading_of(Surface(-to_eye, vec3f(0.0, 0.0, 1.0), vec3f(1.0), vec3f(), own.y, own.z, false));
    let alpha = at.roughness * at.roughness;
    var gloss = 0.0;
    // Halfway vectors are drawn from a Cauchy lobe in slope, whose tail is longer than GGX's.
    for (var i = 0u; i < SAMPLES; i++) {
        let share = (f32(i) + 0.5) / f32(SAMPLES);
        let slope = alpha * share / (1.0 - share);
        let turn = 2.0 * PI * f32(reverseBits(i)) / 4294967296.0;
        let halfway = normalize(vec3f(slope * cos(turn), slope * sin(turn), 1.0));
        let to_light = reflect(-to_eye, halfway);
        let solid_angle = 2.0 * PI * slope * alpha / ((1.0 - share) * (1.0 - share)) * pow(halfway.z, 3.0) *
                          4.0 * max(dot(halfway, to_eye), 0.0);
        if to_light.z > 0.0 {
            gloss += microfacets(at, to_light, alpha).g * to_light.z * solid_angle / f32(SAMPLES);
        }
    }
    albedos[id.x] = vec4f(gloss, mirrored_share(at).g, at.diffuse.g, 0.0);
}
