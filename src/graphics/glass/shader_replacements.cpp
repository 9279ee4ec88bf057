#include "graphics/glass/shader_replacements.h"

#include <algorithm>

#include "core/base/error.h"

namespace fl::glass {
namespace {

// A driver trusts SPIR-V, and crashes on a file that a compiler has not finished.
std::vector<uint32_t> readSpirv(const Path& file) {
    constexpr size_t kMaxBytes = size_t{16} << 20;
    constexpr uint32_t kMagicNumber = 0x07230203;
    constexpr uint32_t kFunctionEnd = 0x00010038;  // Every shader's last instruction.
    const Bytes bytes = readFile(file, kMaxBytes);
    std::vector<uint32_t> words((bytes.size() + 3) / 4);
    std::ranges::copy(bytes, std::as_writable_bytes(std::span(words)).begin());
    if (words.empty() || words.front() != kMagicNumber)
        fail("{} is not SPIR-V; compile it with glslc", file.string());
    if (bytes.size() % 4 != 0 || words.back() != kFunctionEnd)
        fail("{} is cut short; compile it again", file.string());
    return words;
}

}  // namespace

ShaderReplacements::ShaderReplacements(const Path& folder,
                                       std::initializer_list<std::span<const NamedShader>> builtIn) {
    for (const std::span<const NamedShader> shaders : builtIn) {
        for (const auto& [name, code] : shaders) {
            const Path file = folder / fl::format("{}.spv", name);
            if (std::error_code ignored; std::filesystem::exists(file, ignored))
                byBuiltIn_[code.data()] = readSpirv(file);
        }
    }
    if (byBuiltIn_.empty())
        fail("{} has no shader such as shade.frag.spv; compile one with glslc", folder.string());
}

gpu::Spirv ShaderReplacements::choose(gpu::Spirv builtIn) const {
    const auto found = byBuiltIn_.find(builtIn.data());
    return found != byBuiltIn_.end() ? gpu::Spirv(found->second) : builtIn;
}

}  // namespace fl::glass
