#pragma once

#include <sys/types.h>

#include <filesystem>
#include <functional>
#include <string>
#include <vector>

namespace cairn::test {

/// A new, empty folder, which is deleted with all that it holds.
class TemporaryFolder {
public:
    TemporaryFolder();
    ~TemporaryFolder();
    TemporaryFolder(const TemporaryFolder&) = delete;
    TemporaryFolder& operator=(const TemporaryFolder&) = delete;

    [[nodiscard]] const std::filesystem::path& GetPath() const { return m_Path; }

private:
    std::filesystem::path m_Path;
};

/// A child process that runs in a temporary folder of its own. If it is still running at the end, it is stopped.
class Process {
public:
    /// The first word is the program, which is looked up in PATH.
    explicit Process(std::vector<std::string> command);
    ~Process();
    Process(const Process&) = delete;
    Process& operator=(const Process&) = delete;

    /// Returns the exit status, or -1 if a signal ended it.
    int Wait();

    [[nodiscard]] const std::filesystem::path& GetFolder() const { return m_Folder.GetPath(); }
    /// What it has written to standard output so far.
    [[nodiscard]] std::string GetOutput() const;
    /// What it has written to standard error so far.
    [[nodiscard]] std::string GetErrors() const;

private:
    TemporaryFolder m_Folder;
    pid_t m_Id = 0;
};

/// Tries the condition until it holds, and returns false if a minute passes first.
[[nodiscard]] bool Eventually(const std::function<bool()>& condition);

std::string ReadFile(const std::filesystem::path& path);

}  // namespace cairn::test
