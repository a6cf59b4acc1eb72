// Clears the grid that the next substep writes. The including shader binds `tick`, `turn`, `index`
// and `spent_grid`.
#include "fluid/index_shared.h"

fn clear_spent_grid(first: u32, threads: u32) {
    let pages = min(SKL_FIRST_PAGE + index[turn.spent_totals + SKL_TOTAL_PAGES], tick.page_capacity);
    for (var node = first; node < pages * SKL_PAGE_NODES; node += threads) {
        spent_grid[node] = vec4u();
    }
}
