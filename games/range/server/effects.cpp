#include "effects.h"

#include "goldsrc/abi/temp_entity_kinds.h"
#include "message.h"

namespace fl::range {

void showTracer(Vec3 start, Vec3 end) {
    Message(abi::message::kTempEntity).bytes(abi::TE_TRACER).vector(start).vector(end);
}

void showFlash(Vec3 place) {
    constexpr int kRadiusTens = 16;
    constexpr int kLifeTenths = 1;
    constexpr int kShrinkTens = 120;
    Message(abi::message::kTempEntity)
        .bytes(abi::TE_DLIGHT)
        .vector(place)
        .bytes(kRadiusTens, 255, 200, 120, kLifeTenths, kShrinkTens);
}

void showImpact(const abi::TraceResult& trace) {
    Message(abi::message::kTempEntity).bytes(abi::TE_SPARKS).vector(trace.end + trace.normal);
    if (const int decal = engine.decalIndex("{dent"); decal >= 0 && trace.hit->vars.solid == abi::Solid::Bsp)
        Message(abi::message::kTempEntity)
            .bytes(abi::TE_DECAL)
            .vector(trace.end)
            .bytes(decal)
            .index(engine.indexOfEntity(trace.hit));
}

void showPieces(const Box& volume, const char* model) {
    constexpr int kScatterTens = 10;
    constexpr int kCount = 14;
    constexpr int kLifeTenths = 25;
    Message(abi::message::kTempEntity)
        .bytes(abi::TE_BREAKMODEL)
        .vector(volume.centre())
        .vector(volume.size())
        .vector({})
        .bytes(kScatterTens)
        .index(engine.modelIndex(model))
        .bytes(kCount, kLifeTenths, 0);
}

}  // namespace fl::range
