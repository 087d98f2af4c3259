#include "core/compute/program_cache.hpp"

#include <utility>

#include <fmt/core.h>

namespace mandelscope {

ProgramCache::ProgramCache(cl::Context context, cl::Device device, DeviceInfo info)
    : context_(std::move(context)), device_(std::move(device)), info_(std::move(info)) {}

std::string ProgramCache::optionsFor(const KernelSpec& spec) const {
    // -w: some drivers print their count of warnings to the terminal.
    std::string options = " -cl-std=CL1.2 -w";
    for (const auto& [name, value] : spec.defines) options += fmt::format(" -D{}={}", name, value);
    // Before 6.0, PoCL aborts when devices run one program at once with different launch shapes.
    // A define that differs makes the programs differ.
    if (info_.platform == "Portable Computing Language") {
        options += spec.fixedShape ? fmt::format(" -DPOCL_UNITS={}", info_.computeUnits)
                                   : fmt::format(" -DPOCL_SLOT={}", info_.index);
    }
    // Inlining a function that returns a struct leaves an instruction behind that Oclgrind cannot run.
    if (info_.platform == "Oclgrind") options += " -fno-inline";
    return options;
}

const Kernel* ProgramCache::find(const KernelSpec& spec) const {
    const auto found = kernels_.find(spec.name + ' ' + spec.file + optionsFor(spec) + spec.appendix);
    return found == kernels_.end() ? nullptr : &found->second;
}

const Kernel& ProgramCache::build(const KernelSpec& spec) {
    const std::string options = optionsFor(spec);
    const std::string key = spec.file + options + spec.appendix;
    try {
        if (!programs_.contains(key)) {
            const cl::Program program(context_, kernelSource(spec.file) + spec.appendix);
            program.build(std::vector{device_}, options.c_str());
            programs_.emplace(key, program);
        }
        const cl::Kernel kernel(programs_.at(key), spec.name.c_str());
        const NativeKernel native{kernel, spec.name, spec.file};
        return kernels_[spec.name + ' ' + key] = {std::make_shared<NativeKernel>(native),
                                                  kernel.getWorkGroupInfo<CL_KERNEL_WORK_GROUP_SIZE>(device_),
                                                  kernel.getWorkGroupInfo<CL_KERNEL_LOCAL_MEM_SIZE>(device_)};
    } catch (const cl::BuildError& error) {
        std::string log;
        for (const auto& deviceLog : error.getBuildLog()) log += deviceLog.second;
        if (!spec.appendix.empty()) throw InputError(log);
        throw DeviceError(fmt::format("it could not build {}: {}", spec.file, describe(error)), log);
    } catch (const cl::Error& error) {
        throw DeviceError(fmt::format("it could not build {}: {}", spec.file, describe(error)));
    }
}

}  // namespace mandelscope
