// A studio model's sequences, and the run-length coded tracks that animate its bones.
#include <map>

#include "core/base/error.h"
#include "core/base/log.h"
#include "goldsrc/formats/studio_file.h"

namespace fl::goldsrc {
namespace {

constexpr int kMaxGroups = 100;
constexpr int kMaxBytesWithGroups = 256 << 20;
constexpr int kMaxBlends = 16;
constexpr int kMaxFrames = 65536;
constexpr int kMaxEvents = 65536;
constexpr int kMaxTransitionNodes = 256;
constexpr int kMaxRuns = 32 << 20;
constexpr int kMaxRunsInSequence = 1 << 19;  // A pose may walk them all.
constexpr int kNoFile = -1;

int bytesOf(mdl::Run run) {
    return 2 + 2 * run.stored;
}

mdl::Run runAt(const std::byte* bytes) {
    return loadUnaligned<mdl::Run>(bytes);
}

int16_t valueAt(const std::byte* run, int frame) {
    return loadUnaligned<int16_t>(run + 2 * std::min<int>(frame + 1, runAt(run).stored));
}

KeyPair keysOfTrack(const std::byte* run, int frame, bool lastFrame) {
    while (frame >= runAt(run).frames) {
        frame -= runAt(run).frames;
        run += bytesOf(runAt(run));
    }
    const int16_t current = valueAt(run, frame);
    if (lastFrame) return {current, current};
    const bool endsRun = frame + 1 == runAt(run).frames;
    return {current, endsRun ? valueAt(run + bytesOf(runAt(run)), 0) : valueAt(run, frame + 1)};
}

void checkTracks(const FileView& file, const Sequence& sequence, int64_t boneCount, Budget& runs) {
    Budget ownRuns(file, kMaxRunsInSequence, "animation runs in a sequence");
    for (int64_t i = 0; i < sequence.blendCount * boneCount; ++i) {
        const auto start = static_cast<int64_t>(sequence.animationOffset + i * sizeof(mdl::Tracks));
        runs.spend(1);
        for (const uint16_t track : file.record<mdl::Tracks>(start, "animations")) {
            int64_t position = start + track;
            for (int frame = 0; track != 0 && frame < sequence.frameCount;) {
                const auto run = file.record<mdl::Run>(position, "animations");
                position += bytesOf(run);
                frame += run.frames;
                file.require(run.frames > 0 && position <= std::ssize(file.bytes()), "animations");
                runs.spend(1);
                ownRuns.spend(1);
            }
        }
    }
}

// Game libraries walk the transitions. Nodes count from 1, so an exit node of 0 takes them a row back.
void checkForGameLibraries(const FileView& file, const mdl::Header& header, const mdl::Sequence& sequence) {
    const int nodes = header.transitions.count;
    file.limit(nodes, kMaxTransitionNodes, "transition nodes");
    if (nodes > 0) file.slice(int64_t{header.transitions.offset} - nodes, (nodes + 1) * nodes, "transitions");
    file.require(isIndex(sequence.entryNode, nodes + 1) && isIndex(sequence.exitNode, nodes + 1),
                 "transitions");
    file.require(
        isSane(sequence.framesPerSecond) && isSane(sequence.linearMovement) && isSane(sequence.bounds),
        "sequences");
}

std::vector<AnimationEvent> readEvents(const FileView& file, mdl::Table table) {
    std::vector<AnimationEvent> events;
    for (const auto& event : mdl::readTable<mdl::Event>(file, table, kMaxEvents, "events")) {
        file.require(event.options.text().size() < event.options.letters.size(), "events");
        events.push_back({event.frame, event.event, event.options.text()});
    }
    return events;
}

Sequence describe(const FileView& file, const mdl::Sequence& record, size_t boneCount) {
    file.limit(record.frameCount, kMaxFrames, "frames in a sequence");
    file.limit(record.blendCount, kMaxBlends, "blends in a sequence");
    file.require(
        record.animationOffset >= 0 && (record.motionBone == 0 || isIndex(record.motionBone, boneCount)),
        "sequences");
    return {
        .name = record.name.text(),
        .framesPerSecond = record.framesPerSecond,
        .frameCount = std::max(record.frameCount, 1),
        .blendCount = std::max(record.blendCount, 1),
        .blendRange = {record.blendStarts[0], record.blendEnds[0]},
        .loops = (record.flags & mdl::kLoops) != 0,
        .activity = record.activity,
        .bounds = record.bounds,
        .motionBone = record.motionBone,
        .motionAxes = {(record.motionType & 1) != 0, (record.motionType & 2) != 0,
                       (record.motionType & 4) != 0},
        .linearMovement = record.linearMovement,
        .animationOffset = static_cast<size_t>(record.animationOffset),
    };
}

// Returns its index in `model.files`. Without it the model still works, and stands at rest in those
// sequences.
int readGroup(const std::string& name, const ReadCompanion& readCompanion, StudioModel& model) {
    try {
        Bytes group = readCompanion(name);
        const FileView view(group, name);
        view.require(view.record<Magic>(0, "first bytes") == mdl::kSequenceMagic, "first bytes");
        model.files.push_back(std::move(group));
        return static_cast<int>(model.files.size()) - 1;
    } catch (const Error& error) {
        logWarning("{}", error.what());
        return kNoFile;
    }
}

}  // namespace

void mdl::readSequences(const FileView& file, const Header& header, const ReadCompanion& readCompanion,
                        StudioModel& model) {
    const auto groups = readTable<SequenceGroup>(file, header.sequenceGroups, kMaxGroups, "sequence groups");
    const auto records = readTable<Sequence>(file, header.sequences, kMaxSequences, "sequences");
    file.require(!records.empty(), "sequences");

    Budget runs(file, kMaxRuns, "animation runs");
    Budget events(file, kMaxEvents, "events");
    Budget groupBytes(file, kMaxBytesWithGroups, "bytes with its sequence files");
    groupBytes.spend(std::ssize(file.bytes()));
    std::map<int, int> fileOfGroup{{0, 0}};
    for (const Sequence& record : records) {
        checkForGameLibraries(file, header, record);
        goldsrc::Sequence& sequence =
            model.sequences.emplace_back(describe(file, record, model.bones.size()));
        events.spend(record.events.count);
        sequence.events = readEvents(file, record.events);

        if (!fileOfGroup.contains(record.group)) {
            file.require(isIndex(record.group, groups.size()), "sequence groups");
            fileOfGroup[record.group] =
                readGroup(companionName(file, fl::format("{:02}", record.group)), readCompanion, model);
            if (fileOfGroup[record.group] != kNoFile) groupBytes.spend(std::ssize(model.files.back()));
        }
        sequence.animationFile = fileOfGroup[record.group];
        if (sequence.animationFile == kNoFile) continue;
        const ByteSpan tracks =
            sequence.animationFile == 0 ? file.bytes() : model.files[sequence.animationFile];
        checkTracks({tracks, file.name()}, sequence, std::ssize(model.bones), runs);
    }
}

std::array<KeyPair, kChannelCount> StudioModel::keysAt(const Sequence& sequence, int blend, int bone,
                                                       int frame) const {
    std::array<KeyPair, kChannelCount> keys;
    if (sequence.animationFile == kNoFile) return keys;
    const std::byte* start = files[sequence.animationFile].data() + sequence.animationOffset +
                             (blend * bones.size() + bone) * sizeof(mdl::Tracks);
    const auto tracks = loadUnaligned<mdl::Tracks>(start);
    for (int channel = 0; channel < kChannelCount; ++channel) {
        if (tracks[channel] != 0)
            keys[channel] = keysOfTrack(start + tracks[channel], frame, frame + 1 == sequence.frameCount);
    }
    return keys;
}

}  // namespace fl::goldsrc
