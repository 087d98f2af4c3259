// The host cuts an array into ranges whose length depends on the array's length alone. A launch takes
// several: dimension 1 numbers them, and dimension 0 holds the work-items of one. So a range is added
// up in the same order whichever device takes it, and in whatever company.

#include "operations.h"

typedef struct {
    uint first, end;  // of this launch's elements
    uint rangeLength;
} Cut;

typedef struct {
    global const Element *x, *y;
    uint length;
} Range;

static inline Range myRange(global const Element* x, global const Element* y, Cut cut) {
    const uint first = cut.first + get_global_id(1) * cut.rangeLength;
    return (Range){x + first, y + first, min(cut.rangeLength, cut.end - first)};
}

// Past the end there is only the identity, so any length suits any size of group.
static inline Total termAt(Range range, uint i) {
    return i < range.length ? term(range.x[i], range.y[i]) : identity();
}

static inline Total termsOfPacket(Range range, uint packet) {
    const Packet x = ((global const Packet*)range.x)[packet];
    const Packet y = ((global const Packet*)range.y)[packet];
    const Total two = combine(term(x.s0, y.s0), term(x.s1, y.s1));
#if ELEMENT == FLOAT32 || ELEMENT == INT32
    return combine(two, combine(term(x.s2, y.s2), term(x.s3, y.s3)));
#else
    return two;
#endif
}

// Each work-group leaves one partial total.
static inline uint myPartial(void) {
    return get_group_id(1) * get_num_groups(0) + get_group_id(0);
}

static inline void fold(local Total* slots, uint into, uint from) {
    slots[into] = combine(slots[into], slots[from]);
}
