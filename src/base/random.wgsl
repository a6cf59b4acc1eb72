// The twin of random.h.

fn hash(value: u32) -> u32 {
    var x = (value ^ (value >> 16u)) * 0x7FEB352Du;
    x = (x ^ (x >> 15u)) * 0x846CA68Bu;
    return x ^ (x >> 16u);
}

fn hash_pair(a: u32, b: u32) -> u32 {
    return hash(hash(a) + (b + 1u) * 0x9E3779B9u);
}

fn unit_float(bits: u32) -> f32 {
    return f32(bits >> 8u) * 0x1p-24f;
}

fn random(id: u32, channel: u32) -> f32 {
    return unit_float(hash_pair(id, channel));
}

fn mulberry32(seed: u32, index: u32) -> u32 {
    var x = seed + (index + 1u) * 0x6D2B79F5u;
    x = (x ^ (x >> 15u)) * (x | 1u);
    x ^= x + (x ^ (x >> 7u)) * (x | 61u);
    return x ^ (x >> 14u);
}
