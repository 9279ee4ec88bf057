fl_module(audio
    SOURCES audio.cpp mixer.cpp music.cpp sentences.cpp sound_bank.cpp transcript.cpp voices.cpp
    USES base console goldsrc protocol scene
    LIBRARIES OpenAL::OpenAL ${MPG123_LIBRARY})
