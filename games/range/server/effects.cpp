#include "effects.h"

#include "assets.h"
#include "goldsrc/abi/temp_entity_kinds.h"

namespace fl::range {
namespace {

// One message, sent at the end of the statement.
class Effect {
public:
    explicit Effect(abi::TempEntityKind kind) {
        engine.beginMessage(abi::Destination::Broadcast, abi::message::kTempEntity, nullptr, nullptr);
        engine.writeByte(kind);
    }
    Effect(const Effect&) = delete;
    Effect& operator=(const Effect&) = delete;
    ~Effect() { engine.endMessage(); }

    Effect& vector(Vec3 value) {
        for (int axis = 0; axis < 3; ++axis) engine.writeCoordinate(value[axis]);
        return *this;
    }
    Effect& bytes(auto... values) {
        (engine.writeByte(values), ...);
        return *this;
    }
    Effect& index(int value) {
        engine.writeShort(value);
        return *this;
    }
};

}  // namespace

void showTracer(Vec3 start, Vec3 end) {
    Effect(abi::TE_TRACER).vector(start).vector(end);
}

void showFlash(Vec3 place) {
    constexpr int kRadiusTens = 16;
    constexpr int kLifeTenths = 1;
    constexpr int kShrinkTens = 120;
    Effect(abi::TE_DLIGHT).vector(place).bytes(kRadiusTens, 255, 200, 120, kLifeTenths, kShrinkTens);
}

void showImpact(const abi::TraceResult& trace) {
    Effect(abi::TE_SPARKS).vector(trace.end + trace.normal);
    if (const int decal = engine.decalIndex("{dent"); decal >= 0)
        Effect(abi::TE_DECAL).vector(trace.end).bytes(decal).index(engine.indexOfEntity(trace.hit));
}

void showSplinters(const Box& volume) {
    constexpr int kScatterTens = 10;
    constexpr int kCount = 14;
    constexpr int kLifeTenths = 25;
    Effect(abi::TE_BREAKMODEL)
        .vector(volume.centre())
        .vector(volume.size())
        .vector({})
        .bytes(kScatterTens)
        .index(engine.modelIndex(model::kSplinter))
        .bytes(kCount, kLifeTenths, 0);
}

}  // namespace fl::range
