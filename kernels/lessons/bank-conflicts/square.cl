// From the start of one row of the tile to the next.
#define PITCH 32

// A work-group copies rows of 32 floats to a tile.
// Then each work-item adds up one row.
kernel void sumRows(global const float* rows,
                    global float* sums,
                    local float* tile) {
    const int me = get_local_id(0);
    const int size = get_local_size(0);
    const int block = get_group_id(0) * size * 32;
    for (int k = me; k < size * 32; k += size) {
        const int row = k / 32, column = k % 32;
        tile[row * PITCH + column] = rows[block + k];
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    float sum = 0;
    for (int column = 0; column < 32; ++column)
        sum += tile[me * PITCH + column];
    sums[get_global_id(0)] = sum;
}
