#pragma once

// Oclgrind's Kernel.h names this class in functions that the recorder never calls. Declaring it here spares
// the build the headers of whichever LLVM this Oclgrind was made with.
namespace llvm {
class StringRef;
}
