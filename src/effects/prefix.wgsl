// Sums over a workgroup of SKL_CHUNK_MARKS threads (Hillis and Steele 1986).
#include "effects/tick_shared.h"

var<workgroup> partial_sums: array<vec4u, SKL_CHUNK_MARKS>;

// The sum of `value` over this thread and those before it. Every thread must call it.
fn sum_up_to(thread: u32, value: vec4u) -> vec4u {
    var sum = value;
    for (var reach = 1u; reach < SKL_CHUNK_MARKS; reach *= 2u) {
        partial_sums[thread] = sum;
        workgroupBarrier();
        if (thread >= reach) {
            sum += partial_sums[thread - reach];
        }
        workgroupBarrier();
    }
    return sum;
}
