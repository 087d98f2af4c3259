// With RECORD set, every fold and every barrier of the kernels also leaves a note for the tree view.
// The kernels' own text stays as it is. The notes follow the one group's partial total.

#ifndef RECORD
#define RECORD 0
#endif

#if RECORD

typedef struct {
    float slot;                // this work-item's slot, as it stands at the barrier
    int barrierLine;           // 0 until the barrier is reached
    int foldLine, into, from;  // foldLine is 0 if the work-item was idle
} Note;

// The first of this work-item's notes that no barrier has closed yet.
static inline global Note* openNote(global Total* partials) {
    global Note* note = (global Note*)(partials + 1) + get_local_id(0);
    while (note->barrierLine != 0) note += get_local_size(0);
    return note;
}

static inline void noteFold(global Note* note, uint into, uint from, int line) {
    note->foldLine = line;
    note->into = into;
    note->from = from;
}

static inline void noteBarrier(global Total* partials, local Total* slots, int line) {
    barrier(CLK_LOCAL_MEM_FENCE);
    global Note* note = openNote(partials);
    note->slot = slots[get_local_id(0)];
    note->barrierLine = line;
    barrier(CLK_LOCAL_MEM_FENCE);
}

#undef barrier
#define barrier(fence) noteBarrier(partials, slots, __LINE__)
#define fold(slots, into, from) (noteFold(openNote(partials), into, from, __LINE__), fold(slots, into, from))

#endif
