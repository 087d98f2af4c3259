#pragma once

#include <string>
#include <vector>

#include "core/compute/discovery.hpp"

namespace mandelscope {

struct LessonOptions {
    std::string folder;
    std::string name;
    std::string form;
    bool broken = false;
    bool check = false;
    std::string kernelFile;
    std::string launchFile;
    std::vector<int> devices;
    int subDevices = automaticParts;
    bool allowGpu = false;
    bool json = false;
};

void listLessons(const LessonOptions& options);
void runLesson(const LessonOptions& options);

}  // namespace mandelscope
