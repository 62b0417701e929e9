// Running one test on each back end that is built.
#pragma once

#include <cairn/physics/physics_system.h>

#include <gtest/gtest.h>

#include <memory>
#include <ostream>
#include <string>
#include <tuple>
#include <vector>

namespace cairn::test {

enum class Backend { CPU, Vulkan };

std::ostream& operator<<(std::ostream& stream, Backend backend);

std::vector<Backend> BuiltBackends();

/// What to give SetGPUBackend(): null for the CPU. All tests in a process share one, as it is slow to set up.
std::shared_ptr<GPUBackend> SharedGPUBackend(Backend backend);

/// That of the BackendTest that is running, or else the CPU.
Backend CurrentBackend();

/// A bound for each back end, where the table of differences in docs/gpu.md says that the GPU does less.
inline float ByBackend(float cpu, float gpu) { return CurrentBackend() == Backend::CPU ? cpu : gpu; }

/// Has CurrentBackend() give this one while it lasts.
class UsingBackend {
public:
    explicit UsingBackend(Backend backend);
    ~UsingBackend();
    UsingBackend(const UsingBackend&) = delete;
    UsingBackend& operator=(const UsingBackend&) = delete;
};

class BackendTest : public testing::TestWithParam<Backend> {
    UsingBackend m_Using{GetParam()};
};

/// The same for a suite that has a parameter of its own.
template <class Case>
class BackendTestWith : public testing::TestWithParam<std::tuple<Case, Backend>> {
    using Base = testing::TestWithParam<std::tuple<Case, Backend>>;

public:
    static const Case& GetCase() { return std::get<Case>(Base::GetParam()); }
    static std::string NameOf(const testing::TestParamInfo<typename Base::ParamType>& info) {
        return testing::PrintToString(std::get<Case>(info.param)) + "_" +
               testing::PrintToString(std::get<Backend>(info.param));
    }

private:
    UsingBackend m_Using{std::get<Backend>(Base::GetParam())};
};

}  // namespace cairn::test

/// Runs each TEST_P of a BackendTestWith fixture for each case and back end, as Suite.Test/Case_Vulkan and so on.
#define CAIRN_INSTANTIATE_FOR_CASES(Suite, cases)                                                               \
    INSTANTIATE_TEST_SUITE_P(, Suite, testing::Combine(cases, testing::ValuesIn(cairn::test::BuiltBackends())), \
                             Suite::NameOf)

/// Runs each TEST_P of a BackendTest fixture once for each back end, as Suite.Test/CPU and Suite.Test/Vulkan.
#define CAIRN_INSTANTIATE_FOR_BACKENDS(Suite)                                          \
    INSTANTIATE_TEST_SUITE_P(, Suite, testing::ValuesIn(cairn::test::BuiltBackends()), \
                             testing::PrintToStringParamName())

/// The same for a suite that needs no fixture of its own.
#define CAIRN_BACKEND_SUITE(Suite)          \
    using Suite = cairn::test::BackendTest; \
    CAIRN_INSTANTIATE_FOR_BACKENDS(Suite)
