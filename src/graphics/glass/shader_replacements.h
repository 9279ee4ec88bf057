// Compiled shaders from a folder, which stand in for built-in ones while the look is tuned.
#pragma once

#include <map>

#include "core/base/files.h"
#include "graphics/gpu/pipeline.h"

namespace fl::glass {

struct NamedShader {
    std::string_view name;  // Of its source, such as shade.frag.
    gpu::Spirv code;
};

class ShaderReplacements {
public:
    ShaderReplacements() = default;

    // Reads <name>.spv for each built-in shader that has one. Throws if none has, or if one is not SPIR-V.
    ShaderReplacements(const Path& folder, std::initializer_list<std::span<const NamedShader>> builtIn);

    gpu::Spirv choose(gpu::Spirv builtIn) const;

private:
    std::map<const uint32_t*, std::vector<uint32_t>> byBuiltIn_;
};

}  // namespace fl::glass
