#pragma once

namespace mandelscope {

/// Runs a subcommand, or opens the window. Returns the exit status: 0 done, 1 failed, 2 bad input.
int runCommandLine(int argc, char** argv);

}  // namespace mandelscope
