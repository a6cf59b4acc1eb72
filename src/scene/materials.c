/* How an object looks: its own keys, over its material's, over a preset's. */
#include "scene/assets.h"

#include "base/alloc.h"
#include "schema/color.h"

#include <string.h>

#define LOOK(field) offsetof(skl_look_keys, field)
#define MAP(name) LOOK(maps[SKIRL_MAP_##name])
#define UV_LIMITS -1.0e6, 1.0e6
#define BRIGHTEST 65504.0F /* The largest half float. */

typedef struct material_preset {
    const char *words; /* Any one of them, anywhere in the material's name. */
    const char *color;
    float roughness;
    float metallic;
    float glow;
} material_preset;

/* The first that fits is taken. The last is for an object that names none. */
static const material_preset presets[] = {
    {"gold brass", "#ffd37a", 0.25F, 1},
    {"copper bronze", "#f2a583", 0.3F, 1},
    {"chrome mirror silver", "#f5f5f5", 0.05F, 1},
    {"rust", "#8a5a3c", 0.8F, 0.4F},
    {"metal iron steel alumin", "#c4c7cc", 0.35F, 1},
    {"glass crystal diamond", "#d8ecf559", 0.05F},
    {"water", "#3b8fc4b3", 0.05F},
    {"hologram", "#66d9ff99", 0.4F, 0, 1},
    {"neon emissive glow", "#ffffff", 0.4F, 0, 2},
    {"marble ceramic polished shiny glossy", "#e6e2da", 0.15F},
    {"brick", "#9c5140", 0.9F},
    {"stone rock concrete granite asphalt", "#8d8a84", 0.85F},
    {"wood oak", "#9a6b42", 0.7F},
    {"fabric cloth silk velvet cotton hemp rope canvas", "#b8ad9c", 0.95F},
    {"leather", "#6b4630", 0.6F},
    {"rubber", "#38383b", 0.85F},
    {"plastic", "#d9d9d9", 0.35F},
    {"grass moss", "#55803c", 0.95F},
    {"sand dirt", "#c2a878", 0.95F},
    {"snow", "#f4f7fa", 0.7F},
    {"matte", "#cccccc", 1},
    {"standard default pbr basic unlit", "#8c8c8c", 0.6F},
};

static const skl_choice patterns[] = {{"none", SKL_PATTERN_NONE},
                                      {"tiles", SKL_PATTERN_TILES},
                                      {"windows", SKL_PATTERN_WINDOWS},
                                      {"mottled", SKL_PATTERN_MOTTLED},
                                      {"stripes", SKL_PATTERN_STRIPES},
                                      {"bricks", SKL_PATTERN_BRICKS},
                                      {"planks", SKL_PATTERN_PLANKS},
                                      {"crate", SKL_PATTERN_CRATE},
                                      {"brickwork", SKL_PATTERN_BRICKWORK},
                                      {"stonework", SKL_PATTERN_STONEWORK},
                                      {"slates", SKL_PATTERN_SLATES},
                                      {"paving", SKL_PATTERN_PAVING},
                                      {"cobbles", SKL_PATTERN_COBBLES},
                                      {"stucco", SKL_PATTERN_STUCCO},
                                      {"tarmac", SKL_PATTERN_TARMAC},
                                      {"marking", SKL_PATTERN_MARKING},
                                      {"foliage", SKL_PATTERN_FOLIAGE},
                                      {"water", SKL_PATTERN_WATER},
                                      {"room", SKL_PATTERN_ROOM},
                                      {"shop", SKL_PATTERN_SHOP},
                                      {0}};

static const skl_choice wraps[] = {{"repeat", SKIRL_WRAP_REPEAT},
                                   {"clamp clamp_to_edge", SKIRL_WRAP_CLAMP},
                                   {"mirror mirrored_repeat", SKIRL_WRAP_MIRROR},
                                   {0}};

static const skl_look_keys look_defaults = {
    .color = {.a = NAN},
    .emissive = {.a = NAN},
    .emissive_intensity = NAN,
    .opacity = NAN,
    .roughness = NAN,
    .metallic = NAN,
    .transmission = NAN,
    .refractive_index = NAN,
    .thickness = NAN,
    .cutout = NAN,
    .normal_strength = NAN,
    .blends = NAN,
    .two_sided = NAN,
    .tiling = {NAN, NAN, NAN},
    .offset = {NAN, NAN, NAN},
    .rotation = NAN,
    .wrap = -1,
    .finish = {.pattern_size = 1, .cast_light = true, .cast_shadows = true}};

static const skl_row look_rows[] = {
    {"preset type", SKL_NAME, LOOK(material),
     "A `material \"Name\" { }` block, or a name with a word such as stone, metal, gold, wood, "
     "fabric, glass, rubber, plastic or neon in it."},
    {"color base_color colour albedo", SKL_COLOR, LOOK(color), "The preset's, or mid grey."},
    {"emissive emissive_color", SKL_COLOR, LOOK(emissive), "The light that it gives off."},
    {"glow", SKL_BOOL, LOOK(glows), "The same as `@glowing`."},
    {"emissive_intensity glow_intensity", SKL_NUMBER, LOOK(emissive_intensity),
     "Multiplies that, or else its colour. 1 with an `emissive`.", 0, 1.0e4},
    {"opacity", SKL_NUMBER, LOOK(opacity), "In place of its colour's alpha.", SKL_SHARE},
    {"transmission", SKL_NUMBER, LOOK(transmission),
     "The share of it that is glass, tinted by its colour.", SKL_SHARE},
    {"refractive_index ior", SKL_NUMBER, LOOK(refractive_index), "Of that glass. 1.5 without it.",
     1, 3},
    {"glass_thickness", SKL_NUMBER, LOOK(thickness),
     "Over which that glass bends light. Without it, it is a thin pane.", 0, 1000, "m"},
    {"roughness", SKL_NUMBER, LOOK(roughness), "The preset's, or 0.6.", SKL_SHARE},
    {"metallic metalness", SKL_NUMBER, LOOK(metallic), "The preset's, or 0.", SKL_SHARE},
    {"texture map color_map base_color_map albedo_map diffuse_map", SKL_NAME, MAP(COLOR),
     "A PNG or JPEG that multiplies its colour, which is then white unless it is said."},
    {"normal_map", SKL_NAME, MAP(NORMAL), "Red is to the image's right, and green to its top."},
    {"normal_strength normal_scale", SKL_NUMBER, LOOK(normal_strength),
     "Multiplies that map's slopes. 1 without it.", -100, 100},
    {"roughness_map", SKL_NAME, MAP(ROUGHNESS), "Its green multiplies `roughness`, or 1."},
    {"metallic_map metalness_map", SKL_NAME, MAP(METALLIC),
     "Its blue multiplies `metallic`, or 1."},
    {"metal_rough_map metallic_roughness_map", SKL_NAME, LOOK(metal_rough_map), "Both of those."},
    {"emissive_map", SKL_NAME, MAP(EMISSIVE), "Multiplies `emissive`, or white."},
    {"cutout_map alpha_map opacity_map", SKL_NAME, MAP(CUTOUT),
     "Its alpha, or its green if it has none, multiplies the `texture`'s alpha."},
    {"cutout alpha_test alpha_cutoff", SKL_NUMBER, LOOK(cutout),
     "There is a hole where that alpha is under this. 0.5 without it.", SKL_SHARE},
    {"alpha_blend", SKL_NUMBER, LOOK(blends), "If true, that alpha multiplies the opacity instead.",
     SKL_SHARE, SKL_MAY_BE_TRUTH},
    {"two_sided double_sided", SKL_NUMBER, LOOK(two_sided),
     "If true, its inside is drawn too, as a cut-out's is.", SKL_SHARE, SKL_MAY_BE_TRUTH},
    {"tiling texture_repeat uv_scale", SKL_VECTOR, LOOK(tiling),
     "Repeats of its maps: one number, or [u, v]. 1 without it.", UV_LIMITS},
    {"texture_offset uv_offset", SKL_VECTOR, LOOK(offset), "[u, v], in repeats.", UV_LIMITS},
    {"texture_rotation", SKL_NUMBER, LOOK(rotation), "Turns its maps.", SKL_DEGREES},
    {"texture_wrap", SKL_CHOICE, LOOK(wrap), "Past a map's edge. Without it, repeat.",
     .flags = SKL_NO_DEFAULT, .choices = wraps},
    {"wetness", SKL_NUMBER, LOOK(finish.wetness), "Darkens and glosses it.", SKL_SHARE},
    {"pattern", SKL_CHOICE, LOOK(finish.pattern), "Procedural detail.", .choices = patterns},
    {"pattern_size", SKL_NUMBER, LOOK(finish.pattern_size), "Of one repeat.", 0.001, 1.0e6, "m"},
    {"pattern_color", SKL_COLOR, LOOK(finish.pattern_color), "The pattern's second colour.",
     .flags = SKL_NO_DEFAULT},
    {"flicker", SKL_NUMBER, LOOK(finish.flicker), "How much its light wavers.", SKL_SHARE},
    {"cast_light", SKL_BOOL, LOOK(finish.cast_light), "If emissive, it lights what is near."},
    {"cast_shadows cast_shadow", SKL_BOOL, LOOK(finish.cast_shadows), "From lights that do."},
    {0}};

const skl_row skl_material_module = {
    "material advanced_pbr pbr pbr_material",
    SKL_MODULE,
    .help = "An object's look. These keys may also stand in the object itself.",
    .rows = look_rows,
    .skipped = "transparent occlusion_map ao_map",
    .defaults = &look_defaults};

static const skl_row glow_rows[] = {
    {"color", SKL_COLOR, LOOK(emissive), "The object's, without it."},
    {"intensity", SKL_NUMBER, LOOK(emissive_intensity), "1 without it.", 0, 1.0e4},
    {0}};

const skl_row skl_glow_module = {"@glowing @emissive", SKL_MODULE,
                                 .help = "Makes an object give off light.", .rows = glow_rows,
                                 .defaults = &look_defaults};

static const material_preset *find_preset(const char *material) {
    char name[128];
    skl_as_key(material, name, sizeof name);
    for (size_t i = 0; i < SKL_COUNT(presets); i++) {
        for (size_t start = 0; name[start]; start++) {
            for (const char *word = presets[i].words; *word; word += *word == ' ') {
                size_t length = (size_t)skl_name_length(word);
                if (strncmp(name + start, word, length) == 0) {
                    return &presets[i];
                }
                word += length;
            }
        }
    }
    return NULL;
}

static float glow_of(float channel, float intensity) {
    return skl_min(channel * intensity, BRIGHTEST);
}

static void resolve(const skl_look_keys *look, const material_preset *preset, skl_object *object) {
    skirl_scene_object *shown = &object->shown;
    skirl_color base = {0};
    skl_parse_color(preset->color, &base);
    shown->color = isnan(look->color.a) ? base : look->color;
    float alpha = isnan(look->color.a) ? base.a : look->color.a * base.a;
    shown->color.a = skl_said_or(look->opacity, alpha);
    shown->roughness = skl_said_or(look->roughness, preset->roughness);
    shown->metallic = skl_said_or(look->metallic, preset->metallic);
    bool has_emissive = !isnan(look->emissive.a);
    skirl_color light = has_emissive ? look->emissive : shown->color;
    float intensity =
        skl_said_or(look->emissive_intensity, has_emissive || look->glows ? 1 : preset->glow);
    shown->emissive = (skirl_color){glow_of(light.r, intensity), glow_of(light.g, intensity),
                                    glow_of(light.b, intensity), 1};
    object->finish = look->finish;
}

static void read_look(skl_reader *reader, skl_block *block, skl_look_keys *look) {
    static const skl_row own_module = {"object", SKL_MODULE, .rows = look_rows + 1};
    const skl_target own[] = {{&own_module, look}, {0}};
    const skl_row material_rows[] = {skl_material_module, {0}};
    const skl_row holder = {"object", SKL_MODULE, .rows = material_rows};
    const skl_target material[] = {{&holder, look}, {0}};
    for (skl_item *item = block->items; item < block->items + block->count; item++) {
        const skl_node *node = item->node;
        if (node->kind == SKL_NODE_TRAIT && skl_node_is(node, "glowing emissive")) {
            skl_read_keys(reader->document, (skl_target[]){{&skl_glow_module, look}, {0}}, node);
            item->is_read = look->glows = true;
        } else if (skl_read_key(reader->document, own, node->key, node) ||
                   skl_read_key(reader->document, material, node->key, node)) {
            item->is_read = true;
        }
    }
    skl_remember_modules(block, own);
}

bool skl_read_material(skl_reader *reader, skl_block *block, const char *usual,
                       skl_object *object) {
    skl_look_keys look = look_defaults;
    read_look(reader, block, &look);
    const char *name = look.material;
    const skl_node *named = name ? skl_find_material(reader, name) : NULL;
    if (named) {
        look = look_defaults;
        skl_read_keys(reader->document, (skl_target[]){{&skl_material_module, &look}, {0}}, named);
        name = look.material;
        read_look(reader, block, &look);
    }
    const material_preset *preset = name || usual ? find_preset(name ? name : usual) : NULL;
    if (name && !preset) {
        skl_note_once(reader->document, skl_place_of_text(block, name), "stand-in",
                      "the material \"%.100s\" is not known; a plain one stands in for it", name);
    }
    resolve(&look, preset ? preset : &presets[SKL_COUNT(presets) - 1], object);
    skl_dress_object(reader, block, &look, object);
    return look.glows || look.material || look.maps[SKIRL_MAP_COLOR] || !isnan(look.color.a) ||
           !isnan(look.emissive.a);
}

bool skl_pattern_named(const char *name, skl_pattern *pattern) {
    const skl_choice *choice = skl_match_choice(patterns, name);
    *pattern = choice ? (skl_pattern)choice->value : SKL_PATTERN_NONE;
    return choice != NULL;
}
