// An entity lists its fields once, by name. That one list reads its lines in the map, writes it to a saved
// game and reads it back, all in the same form: a key and a value, as text.
#pragma once

#include <span>
#include <string_view>

#include "engine.h"

namespace fl::range {

class Fields {
public:
    void operator()(std::string_view name, float& value) { numbers(name, {&value, 1}, {}); }
    void operator()(std::string_view name, Vec3& value) { numbers(name, {&value.x, 3}, {}); }

    template <typename Whole>
    void operator()(std::string_view name, Whole& value) {
        auto number = static_cast<int>(value);
        integer(name, number);
        value = static_cast<Whole>(number);
    }

    // A point in the map, which moves with the landmark when the level changes.
    void place(std::string_view name, Vec3& value) { numbers(name, {&value.x, 3}, landmark_); }

    virtual void text(std::string_view name, abi::StringOffset& value) = 0;

protected:
    explicit Fields(const abi::SaveData* save)
        : landmark_(save != nullptr && save->useLandmark ? save->landmarkOffset : Vec3(0)) {}
    ~Fields() = default;

private:
    virtual void numbers(std::string_view name, std::span<float> values, Vec3 base) = 0;
    virtual void integer(std::string_view name, int& value) = 0;

    Vec3 landmark_;
};

// Sets the one field that `key` names.
class FieldReader final : public Fields {
public:
    FieldReader(std::string_view key, const char* value, const abi::SaveData* save = nullptr)
        : Fields(save), key_(key), value_(value) {}

    bool found() const { return found_; }
    void text(std::string_view name, abi::StringOffset& value) override;

private:
    bool wants(std::string_view name);
    void numbers(std::string_view name, std::span<float> values, Vec3 base) override;
    void integer(std::string_view name, int& value) override;

    std::string_view key_;
    const char* value_;
    bool found_ = false;
};

// Appends each name and value to the save, with a zero after either.
class FieldWriter final : public Fields {
public:
    explicit FieldWriter(abi::SaveData& save) : Fields(&save), save_(save) {}

    void text(std::string_view name, abi::StringOffset& value) override;

private:
    void write(std::string_view name, std::string_view value);
    void numbers(std::string_view name, std::span<float> values, Vec3 base) override;
    void integer(std::string_view name, int& value) override;

    abi::SaveData& save_;
};

}  // namespace fl::range
