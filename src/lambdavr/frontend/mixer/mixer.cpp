#include "lambdavr/frontend/mixer/mixer.h"

#include <algorithm>
#include <map>
#include <utility>

#define AL_ALEXT_PROTOTYPES
#include <AL/al.h>
#include <AL/alc.h>
#include <AL/alext.h>
#include <AL/efx.h>

#include "core/base/error.h"
#include "core/base/log.h"
#include "lambdavr/frontend/mixer/rooms.h"

namespace fl::audio {
namespace {

static_assert(kRooms.size() == kRoomCount);

// One that is nearer than this surrounds the head, rather than leap from ear to ear.
constexpr float kSourceRadius = 8;

using Device = std::unique_ptr<ALCdevice, decltype(&alcCloseDevice)>;
using Context = std::unique_ptr<ALCcontext, void (*)(ALCcontext*)>;

template <auto Generate, auto Delete>
class Object {
public:
    Object() { Generate(1, &name_); }
    Object(const Object&) = delete;
    Object& operator=(const Object&) = delete;
    ~Object() { Delete(1, &name_); }

    operator ALuint() const { return name_; }
    ALint asParameter() const { return static_cast<ALint>(name_); }

private:
    ALuint name_ = 0;
};

using Buffer = Object<alGenBuffers, alDeleteBuffers>;
using Source = Object<alGenSources, alDeleteSources>;

ALint queryOf(ALuint source, ALenum what) {
    ALint value = 0;
    alGetSourcei(source, what, &value);
    return value;
}

void upload(ALuint buffer, ALenum format, std::span<const int16_t> samples, int rate) {
    alBufferData(buffer, format, samples.data(), static_cast<ALsizei>(samples.size_bytes()), rate);
}

class Room {
public:
    Room() {
        alEffecti(reverb_, AL_EFFECT_TYPE, AL_EFFECT_EAXREVERB);
        alFilteri(muffle_, AL_FILTER_TYPE, AL_FILTER_LOWPASS);
        alFilterf(muffle_, AL_LOWPASS_GAINHF, 0.03f);
    }

    int type() const { return type_; }

    void change(int type) {
        type_ = type;
        const EFXEAXREVERBPROPERTIES& room = kRooms.at(type);
        const std::initializer_list<std::pair<ALenum, float>> settings{
            {AL_EAXREVERB_DENSITY, room.flDensity},
            {AL_EAXREVERB_DIFFUSION, room.flDiffusion},
            {AL_EAXREVERB_GAIN, room.flGain},
            {AL_EAXREVERB_GAINHF, room.flGainHF},
            {AL_EAXREVERB_GAINLF, room.flGainLF},
            {AL_EAXREVERB_DECAY_TIME, room.flDecayTime},
            {AL_EAXREVERB_DECAY_HFRATIO, room.flDecayHFRatio},
            {AL_EAXREVERB_DECAY_LFRATIO, room.flDecayLFRatio},
            {AL_EAXREVERB_REFLECTIONS_GAIN, room.flReflectionsGain},
            {AL_EAXREVERB_REFLECTIONS_DELAY, room.flReflectionsDelay},
            {AL_EAXREVERB_LATE_REVERB_GAIN, room.flLateReverbGain},
            {AL_EAXREVERB_LATE_REVERB_DELAY, room.flLateReverbDelay},
            {AL_EAXREVERB_ECHO_TIME, room.flEchoTime},
            {AL_EAXREVERB_ECHO_DEPTH, room.flEchoDepth},
            {AL_EAXREVERB_MODULATION_TIME, room.flModulationTime},
            {AL_EAXREVERB_MODULATION_DEPTH, room.flModulationDepth},
            {AL_EAXREVERB_HFREFERENCE, room.flHFReference},
            {AL_EAXREVERB_LFREFERENCE, room.flLFReference}};
        for (const auto& [setting, value] : settings) alEffectf(reverb_, setting, value);
        alAuxiliaryEffectSloti(slot_, AL_EFFECTSLOT_EFFECT,
                               type > 0 ? reverb_.asParameter() : AL_EFFECT_NULL);

        // The presets are made for single sounds. At full strength they drown speech in a fight.
        alAuxiliaryEffectSlotf(slot_, AL_EFFECTSLOT_GAIN, 0.5f);
    }

    void admit(ALuint source) const {
        const ALint filter = isMuffled(type_) ? muffle_.asParameter() : AL_FILTER_NULL;
        alSourcei(source, AL_DIRECT_FILTER, filter);
        alSource3i(source, AL_AUXILIARY_SEND_FILTER, slot_.asParameter(), 0, filter);
    }

private:
    Object<alGenEffects, alDeleteEffects> reverb_;
    Object<alGenFilters, alDeleteFilters> muffle_;
    Object<alGenAuxiliaryEffectSlots, alDeleteAuxiliaryEffectSlots> slot_;
    int type_ = 0;
};

// A voice while it is within earshot.
struct Speaker {
    Speaker(const Voice& voice, const Room& room) {
        const goldsrc::Wave& wave = *voice.wave;
        const auto length = static_cast<ALint>(wave.samples.size());
        upload(buffer, AL_FORMAT_MONO16, wave.samples, wave.rate);
        if (voice.loops()) {
            const std::array points{static_cast<ALint>(*wave.loopStart), length};
            alBufferiv(buffer, AL_LOOP_POINTS_SOFT, points.data());
        }
        alSourcei(source, AL_BUFFER, buffer.asParameter());
        alSourcei(source, AL_LOOPING, voice.loops());
        alSourcei(source, AL_SAMPLE_OFFSET,
                  std::min(static_cast<ALint>(voice.seconds * wave.rate), length - 1));
        alSourcef(source, AL_ROLLOFF_FACTOR, 0);
        alSourcef(source, AL_SOURCE_RADIUS, kSourceRadius);
        room.admit(source);
    }

    Buffer buffer;
    Source source;
};

class MusicPlayer {
public:
    explicit MusicPlayer(std::unique_ptr<Mp3Stream> stream)
        : stream_(std::move(stream)), samples_(size_t{2} * (stream_->rate() / kBuffersPerSecond)) {
        for (const Buffer& buffer : buffers_) idle_.push_back(buffer);
        alSourcei(source_, AL_DIRECT_CHANNELS_SOFT, AL_TRUE);
    }

    void update(float volume) {
        // In this order, or a source that ran dry between the two would play its last buffer again.
        const bool stopped = queryOf(source_, AL_SOURCE_STATE) != AL_PLAYING;
        for (ALint played = queryOf(source_, AL_BUFFERS_PROCESSED); played > 0; --played)
            alSourceUnqueueBuffers(source_, 1, &idle_.emplace_back());

        // One buffer a frame, so that no frame pays for more.
        if (const auto decoded = idle_.empty() ? std::span<int16_t>() : stream_->read(samples_);
            !decoded.empty()) {
            upload(idle_.back(), AL_FORMAT_STEREO16, decoded, stream_->rate());
            alSourceQueueBuffers(source_, 1, &idle_.back());
            idle_.pop_back();
        }
        alSourcef(source_, AL_GAIN, volume);
        if (stopped && idle_.size() < buffers_.size()) alSourcePlay(source_);
    }

    void pause() const { alSourcePause(source_); }

private:
    static constexpr int kBuffersPerSecond = 5;

    std::unique_ptr<Mp3Stream> stream_;
    std::vector<int16_t> samples_;
    std::array<Buffer, size_t{4} * kBuffersPerSecond> buffers_;  // Enough to play on while a level loads.
    std::vector<ALuint> idle_;
    Source source_;
};

class OpenAlMixer final : public Mixer {
public:
    OpenAlMixer(Device device, Context context) : device_(std::move(device)), context_(std::move(context)) {
        alDistanceModel(AL_NONE);
    }

    bool connected() const override {
        ALCint answer = ALC_TRUE;
        alcGetIntegerv(device_.get(), ALC_CONNECTED, 1, &answer);
        return answer != ALC_FALSE;
    }

    void update(std::span<const Voice> voices, const Listener& listener, Volumes volumes) override {
        alDeferUpdatesSOFT();
        if (listener.room != room_.type()) {
            room_.change(listener.room);
            for (const auto& [id, speaker] : speakers_) room_.admit(speaker.source);
        }
        std::erase_if(speakers_, [&](const auto& entry) {
            return !std::ranges::binary_search(voices, entry.first, {}, &Voice::id);
        });
        for (const Voice& voice : voices) place(voice, listener, volumes.sound * listener.gain);
        if (music_) music_->update(volumes.music);
        alProcessUpdatesSOFT();
        paused_ = false;
    }

    void pause() override {
        if (std::exchange(paused_, true)) return;
        for (const auto& [id, speaker] : speakers_) alSourcePause(speaker.source);
        if (music_) music_->pause();
    }

    void setMusic(std::unique_ptr<Mp3Stream> music) override {
        music_.reset();
        if (music) music_.emplace(std::move(music));
    }

    void render(std::span<Vec2> frames) override {
        alcRenderSamplesSOFT(device_.get(), frames.data(), static_cast<ALCsizei>(frames.size()));
    }

private:
    // OpenAL's listener stays at its origin, and everything is placed relative to the head.
    void place(const Voice& voice, const Listener& listener, float volume) {
        const scene::Sound& sound = voice.sound;
        const bool own = sound.entity == listener.entity;
        const bool inHand = own && listener.weapon && sound.channel == abi::Channel::Weapon;
        const bool inHead = (own && !inHand) || sound.attenuation == 0;
        const Vec3 position =
            inHead ? Vec3(0) : listener.head.inverse() * (inHand ? *listener.weapon : sound.origin);
        const float gain = gainAt(sound, glm::length(position));
        if (!(gain > 0) || (voice.finished() && !speakers_.contains(voice.id))) {
            speakers_.erase(voice.id);
            return;
        }

        const auto [entry, isNew] = speakers_.try_emplace(voice.id, voice, room_);
        const ALuint source = entry->second.source;
        alSource3f(source, AL_POSITION, position.x, position.y, position.z);
        alSourcef(source, AL_GAIN, gain * volume);
        alSourcef(source, AL_PITCH, static_cast<float>(sound.pitch) / abi::sound::kNormalPitch);
        if (isNew || (paused_ && queryOf(source, AL_SOURCE_STATE) == AL_PAUSED)) alSourcePlay(source);
    }

    Device device_;
    Context context_;
    Room room_;
    std::map<uint64_t, Speaker> speakers_;  // By the voice's id.
    std::optional<MusicPlayer> music_;
    bool paused_ = false;
};

std::vector<ALCint> attributesFor(Output output) {
    if (output == Output::Headset) return {ALC_HRTF_SOFT, ALC_TRUE, 0};
    if (output == Output::Stereo) return {ALC_HRTF_SOFT, ALC_FALSE, 0};
    if (output == Output::Desktop) return {0};
    return {ALC_FORMAT_CHANNELS_SOFT,
            ALC_STEREO_SOFT,
            ALC_FORMAT_TYPE_SOFT,
            ALC_FLOAT_SOFT,
            ALC_FREQUENCY,
            kLoopbackRate,
            ALC_HRTF_SOFT,
            ALC_FALSE,
            0};
}

}  // namespace

std::unique_ptr<Mixer> openMixer(Output output) {
    FL_ASSERT(output != Output::None && alcGetCurrentContext() == nullptr);
    Device device(output == Output::Loopback ? alcLoopbackOpenDeviceSOFT(nullptr) : alcOpenDevice(nullptr),
                  alcCloseDevice);
    if (!device) return nullptr;

    Context context(alcCreateContext(device.get(), attributesFor(output).data()), [](ALCcontext* old) {
        alcMakeContextCurrent(nullptr);
        alcDestroyContext(old);
    });
    if (!context || !alcMakeContextCurrent(context.get())) return nullptr;
    if (output == Output::Headset || output == Output::Stereo) {
        ALCint binaural = ALC_FALSE;
        alcGetIntegerv(device.get(), ALC_HRTF_SOFT, 1, &binaural);
        logInfo("The sound is mixed {}", binaural == ALC_TRUE ? "binaurally" : "in plain stereo");
    }
    return std::make_unique<OpenAlMixer>(std::move(device), std::move(context));
}

}  // namespace fl::audio
