#pragma once

#include <string>

namespace mandelscope {

/// Runs other tests of this program under Oclgrind, with every access and barrier checked, and expects
/// them to pass without a finding.
void expectCleanUnderOclgrind(const std::string& testFilter, const std::string& options = {});

}  // namespace mandelscope
