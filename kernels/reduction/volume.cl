// Millions of small sums: the potential of point charges in every cell of a cube. With so many sums
// to share out, nothing is gained by sharing out each of them too, as the last kernel shows.

#define SOFTENING 1e-3f  // keeps the potential finite beside a charge

typedef struct {
    uint first, end;  // of this launch's cells, which are numbered along x, then y, then z
    uint rangeLength;
    uint edge;
    float spacing;
    uint terms;
} Volume;

// Each source is a position in the unit cube and, in w, a charge.
#define ARGUMENTS Volume volume, global const float4 *sources, global float *cells, local float4 *shared

// Dimension 1 numbers the launch's ranges of cells.
static inline uint indexOf(Volume volume, uint withinRange) {
    return get_global_id(1) * volume.rangeLength + withinRange;
}

static inline float3 centreOf(Volume volume, uint index) {
    const uint cell = volume.first + index, row = cell / volume.edge;
    return ((float3)(cell % volume.edge, row % volume.edge, row / volume.edge) + 0.5f) * volume.spacing;
}

static inline float potential(float3 at, float4 source) {
    const float x = at.x - source.x, y = at.y - source.y, z = at.z - source.z;
    return source.w * rsqrt(x * x + y * y + z * z + SOFTENING);
}

static inline void store(Volume volume, global float* cells, uint index, float sum) {
    if (volume.first + index < volume.end) cells[index] = sum;
}

kernel void itemPerCell(ARGUMENTS) {
    const uint index = indexOf(volume, get_global_id(0));
    const float3 at = centreOf(volume, index);
    float sum = 0;
    for (uint k = 0; k < volume.terms; ++k) sum += potential(at, sources[k]);
    store(volume, cells, index, sum);
}

// The group copies the table into local memory, as much at a time as it has work-items.
kernel void localTable(ARGUMENTS) {
    const uint index = indexOf(volume, get_global_id(0));
    const uint item = get_local_id(0), size = get_local_size(0);
    const float3 at = centreOf(volume, index);
    float sum = 0;
    for (uint first = 0; first < volume.terms; first += size) {
        const uint count = min(size, volume.terms - first);
        if (item < count) shared[item] = sources[first + item];
        barrier(CLK_LOCAL_MEM_FENCE);
        for (uint k = 0; k < count; ++k) sum += potential(at, shared[k]);
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    store(volume, cells, index, sum);
}

// One load of a source serves four cells, and a CPU computes all four in one vector.
kernel void fourCells(ARGUMENTS) {
    const uint index = indexOf(volume, 4 * get_global_id(0));
    const float3 a = centreOf(volume, index), b = centreOf(volume, index + 1);
    const float3 c = centreOf(volume, index + 2), d = centreOf(volume, index + 3);
    const float4 xs = {a.x, b.x, c.x, d.x}, ys = {a.y, b.y, c.y, d.y}, zs = {a.z, b.z, c.z, d.z};
    float4 sums = 0;
    for (uint k = 0; k < volume.terms; ++k) {
        const float4 source = sources[k];
        const float4 x = xs - source.x, y = ys - source.y, z = zs - source.z;
        sums += source.w * rsqrt(x * x + y * y + z * z + SOFTENING);
    }
    store(volume, cells, index, sums.s0);
    store(volume, cells, index + 1, sums.s1);
    store(volume, cells, index + 2, sums.s2);
    store(volume, cells, index + 3, sums.s3);
}

// A tree for every cell: more barriers than terms for each work-item.
kernel void groupPerCell(ARGUMENTS) {
    local float* slots = (local float*)shared;
    const uint index = indexOf(volume, get_group_id(0));
    const uint item = get_local_id(0), size = get_local_size(0);
    const float3 at = centreOf(volume, index);
    float sum = 0;
    for (uint k = item; k < volume.terms; k += size) sum += potential(at, sources[k]);
    slots[item] = sum;
    barrier(CLK_LOCAL_MEM_FENCE);
    for (uint live = size; live > 1; live = (live + 1) / 2) {
        const uint partner = item + (live + 1) / 2;
        if (partner < live) slots[item] += slots[partner];
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    if (item == 0) store(volume, cells, index, slots[0]);
}
