#pragma once

#include "core/in_file.h"
#include "storage.h"
#include "warnings.h"

namespace cairn::gltf {

// A path as it goes into a message.
std::string NameOf(const std::filesystem::path& path);

// Runs it, and puts the file's name before the cause of whatever it throws.
template <class Work>
auto InFile(const std::filesystem::path& path, const Work& work) {
    return detail::WithContext(NameOf(path) + ": ", work);
}

// A .gltf or .glb file, with its buffers read and its references to them checked.
class Document {
public:
    explicit Document(const std::filesystem::path& path);
    ~Document();
    Document(const Document&) = delete;
    Document& operator=(const Document&) = delete;

    [[nodiscard]] const Json& Source() const { return *m_Json; }
    [[nodiscard]] const Value& Root() const { return m_Root; }
    [[nodiscard]] Value Physics() const { return m_Root.Extension(kRigidBodies); }
    [[nodiscard]] const Storage& Data() const { return *m_Storage; }
    [[nodiscard]] const std::filesystem::path& Path() const { return m_Path; }
    [[nodiscard]] std::filesystem::path Folder() const { return m_Path.parent_path(); }
    [[nodiscard]] const std::string& Name() const { return m_Name; }
    // Whether Save() wrote it.
    [[nodiscard]] bool IsOwn() const { return static_cast<bool>(m_Root.Own()); }

    void Warn(const Value& place, const std::string& cause) { m_Warnings.Add(place.Place(), cause); }
    // Warns of each member of the object that is not among these, or is null.
    void Expect(const Value& object, std::initializer_list<std::string_view> keys);
    [[nodiscard]] std::vector<std::string> WarningLines() const { return m_Warnings.Lines(m_Name); }

private:
    void CheckVersions() const;
    void CheckMeshes() const;
    void ReviewExtensions();

    std::string m_Name;
    std::filesystem::path m_Path;  // absolute
    std::unique_ptr<Json> m_Json;
    Value m_Root;
    std::unique_ptr<Storage> m_Storage;
    Warnings m_Warnings;
};

}  // namespace cairn::gltf
