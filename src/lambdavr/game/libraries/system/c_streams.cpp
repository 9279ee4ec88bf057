// stdio.h.
#include <cerrno>
#include <cstdio>

#include "lambdavr/game/libraries/system/common.h"
#include "lambdavr/game/libraries/x86/format.h"

namespace fl::x86 {
namespace {

enum class Target { Console, Stream, Text, SizedText };

// glibc's checked variants have `extra` words before the pattern.
void definePrint(Process& process, Target target, int extra, std::string_view names,
                 std::string_view namesWithList) {
    for (const bool hasList : {false, true}) {
        process.define(hasList ? namesWithList : names, [=, &process](Call& call) {
            const Address to = target == Target::Console ? 0 : call.next();
            const uint32_t room = target == Target::SizedText ? call.next() : UINT32_MAX;
            for (int i = 0; i < extra; ++i) call.next();
            const char* pattern = call.next<const char*>();
            Arguments rest(hasList ? call.next() : call.address());
            if (target >= Target::Text) return printInto(at<char>(to), room, pattern, rest);
            return static_cast<int>(process.files.write(to, formatText(pattern, rest)));
        });
    }
}

void defineFormatted(Process& process) {
    definePrint(process, Target::Console, 0, "printf", "vprintf");
    definePrint(process, Target::Stream, 0, "fprintf", "vfprintf");
    definePrint(process, Target::Text, 0, "sprintf", "vsprintf");
    definePrint(process, Target::SizedText, 0, "snprintf _snprintf sprintf_s",
                "vsnprintf _vsnprintf vsprintf_s");
    definePrint(process, Target::SizedText, 1, "_snprintf_s", "_vsnprintf_s");
    definePrint(process, Target::Console, 1, "__printf_chk", "__vprintf_chk");
    definePrint(process, Target::Stream, 1, "__fprintf_chk", "__vfprintf_chk");
    definePrint(process, Target::Text, 2, "__sprintf_chk", "__vsprintf_chk");
    definePrint(process, Target::SizedText, 2, "__snprintf_chk", "__vsnprintf_chk");

    process.define("sscanf __isoc99_sscanf __isoc23_sscanf",
                   [](const char* text, const char* pattern, Call& rest) {
                       return scanText(text, pattern, rest).fields;
                   });
    process.define("sscanf_s", [](const char* text, const char* pattern, Call& rest) {
        return scanText(text, pattern, rest, true).fields;
    });
    process.define("fscanf __isoc99_fscanf __isoc23_fscanf",
                   [&process](Address stream, const char* pattern, Call& rest) {
                       return scanFile(process.files.find(stream), pattern, rest);
                   });
}

// Calls `work` with the stream's file, if it is one.
template <typename Work>
int with(GameFiles& files, Address stream, Work work) {
    OpenFile* file = files.find(stream);
    return file ? static_cast<int>(work(*file)) : EOF;
}

void defineReading(Process& process) {
    GameFiles& files = process.files;
    process.define("fread", [&files](void* to, uint32_t size, uint32_t count, Address stream) {
        OpenFile* file = files.find(stream);
        return file && size ? file->read(to, size_t{size} * count) / size : 0;
    });
    process.define("fgets", [&files](char* line, int room, Address stream) {
        OpenFile* file = files.find(stream);
        return file ? file->readLine(line, room) : nullptr;
    });
    process.define("fgetc getc _IO_getc", [&files](Address stream) {
        return with(files, stream, [](OpenFile& file) {
            unsigned char letter = 0;
            return file.read(&letter, 1) ? letter : EOF;
        });
    });
    process.define("ungetc", [&files](int letter, Address stream) {
        return with(files, stream,
                    [=](OpenFile& file) { return letter != EOF && file.seek(-1, SEEK_CUR) ? letter : EOF; });
    });
    process.define("fseek", [&files](Address stream, int offset, int origin) {
        return with(files, stream, [=](OpenFile& file) { return file.seek(offset, origin) ? 0 : EOF; });
    });
    process.define("rewind", [&files](Address stream) {
        with(files, stream, [](OpenFile& file) { return file.seek(0, SEEK_SET); });
    });
    process.define("ftell", [&files](Address stream) {
        return with(files, stream, [](OpenFile& file) { return file.position; });
    });
    process.define("feof", [&files](Address stream) {
        return with(files, stream, [](OpenFile& file) { return file.passedEnd; });
    });
}

}  // namespace

int printInto(char* to, uint32_t room, const char* pattern, Arguments arguments) {
    const std::string text = formatText(pattern, arguments);
    copyText(to, room, text);
    return static_cast<int>(text.size());
}

int scanFile(OpenFile* file, const char* pattern, Arguments arguments) {
    if (!file || file->rest().empty()) {
        if (file) file->passedEnd = true;
        return EOF;
    }
    const Scanned scanned = scanText(&file->contents[file->position], pattern, arguments);
    file->position += scanned.length;
    file->passedEnd = file->rest().empty() || scanned.fields == EOF;
    return scanned.fields;
}

void defineCStreams(Process& process) {
    GameFiles& files = process.files;
    const auto open = [&process](const char* path, const char* mode) {
        const Address stream = process.files.open(path, mode, process.isWindows());
        if (!stream) store(process.errorNumber, ENOENT);
        return stream;
    };
    process.define("fopen fopen64 _fsopen", open);
    process.define("fopen_s", [=](Address to, const char* path, const char* mode) {
        store(to, open(path, mode));
        return load(to) ? 0 : ENOENT;
    });
    process.define("fclose", [&files](Address stream) { return files.close(stream) ? 0 : EOF; });
    process.define("fwrite", [&files](const char* from, uint32_t size, uint32_t count, Address stream) {
        return size ? files.write(stream, {from, size * count}) / size : 0;
    });
    process.define("fputs", [&files](const char* text, Address stream) { return files.write(stream, text); });
    process.define("puts perror",
                   [&files](const char* text) { return files.write(0, text) + files.write(0, "\n"); });
    process.define("fputc putc _IO_putc",
                   [&files](char letter, Address stream) { return files.write(stream, {&letter, 1}); });
    process.define("putchar", [&files](char letter) { return files.write(0, {&letter, 1}); });
    process.define("access _access", [&files](const char* path) {
        return files.exists(path) || files.isFolder(path) ? 0 : -1;
    });
    process.define("getcwd _getcwd", [&process](char* to, uint32_t room) {
        if (!to) return at<char>(process.heap.copy(process.folder()));
        copyText(to, room, process.folder());
        return to;
    });
    // Folders come with the files in them, and a game's files stay.
    process.defineConstant(0, "fflush ferror clearerr setvbuf setbuf mkdir _mkdir");
    process.defineConstant(UINT32_MAX, "remove unlink _unlink rename");
    defineReading(process);
    defineFormatted(process);
}

}  // namespace fl::x86
