// Finds the phonemes of English speech with PocketSphinx, which ends its process on any fault and so has its own.
// It reads 16-bit samples at 16 kHz from its input, and a transcript from descriptor 3. For each sound it prints a
// symbol, and its first and last hundredth of a second. It prints nothing if the transcript does not fit.

#include "app/listener/pronouncing.h"
#include "core/animation/speech.h"

#include <pocketsphinx.h>
#include <sphinxbase/err.h>
#include <sphinxbase/fsg_model.h>

#include <fstream>
#include <iostream>

namespace inbetween {
namespace {

using Words = std::vector<std::vector<Pronunciation>>;

const std::string speechModels = INBETWEEN_SPEECH_MODELS;

std::string contentsOf(const char* path) {
    std::ifstream file(path, std::ios::binary);
    return {std::istreambuf_iterator<char>(file), {}};
}

/// A grammar whose words are single phones, so that each gets its own times. A pause may come between the real words.
void followTranscript(ps_decoder_t* decoder, const Words& words) {
    for (const std::string_view symbol : phoneSymbols) {
        ps_add_word(decoder, std::string(symbol).c_str(), std::string(symbol).c_str(), 0);
    }
    int states = static_cast<int>(words.size()) + 1;
    for (const auto& ways : words) {
        std::ranges::for_each(ways, [&](const Pronunciation& way) { states += static_cast<int>(way.size()) - 1; });
    }
    fsg_model_t* grammar = fsg_model_init("transcript", ps_get_logmath(decoder), 6.5F, states);
    grammar->start_state = 0;
    grammar->final_state = static_cast<int>(words.size());
    int spare = grammar->final_state + 1;
    for (int word = 0; word < grammar->final_state; ++word) {
        for (const Pronunciation& way : words[word]) {
            for (int from = word; const std::string& symbol : way) {
                const int to = &symbol == &way.back() ? word + 1 : spare++;
                fsg_model_trans_add(grammar, from, to, 0, fsg_model_word_add(grammar, symbol.c_str()));
                from = to;
            }
        }
    }
    for (int boundary = 0; boundary <= grammar->final_state; ++boundary) {
        fsg_model_add_silence(grammar, "<sil>", boundary, 0.005F);
    }
    ps_set_fsg(decoder, "speech", grammar);
    fsg_model_free(grammar);
}

int listen() {
    err_set_logfp(nullptr);
    const Words words = pronounce(contentsOf("/dev/fd/3"), speechModels + "/cmudict-en-us.dict");
    const char* beam = words.empty() ? "1e-20" : "1e-120";
    cmd_ln_t* options = cmd_ln_init(nullptr, ps_args(), 1, "-hmm", (speechModels + "/en-us").c_str(), "-remove_silence",
                                    "no", "-bestpath", "no", "-fsgusefiller", "no", "-allphone_ci", "yes", "-lw", "2",
                                    "-beam", beam, "-pbeam", beam, "-wbeam", beam, nullptr);
    const std::unique_ptr<ps_decoder_t, decltype(&ps_free)> owner(ps_init(options), ps_free);
    cmd_ln_free_r(options);
    ps_decoder_t* decoder = owner.get();
    if (!decoder) {
        return 1;
    }
    if (words.empty()) {
        ps_set_allphone_file(decoder, "speech", (speechModels + "/en-us-phone.lm.bin").c_str());
    } else {
        followTranscript(decoder, words);
    }
    const std::string bytes = contentsOf("/dev/stdin");
    ps_set_search(decoder, "speech");
    ps_start_utt(decoder);
    ps_process_raw(decoder, reinterpret_cast<const int16*>(bytes.data()), bytes.size() / 2, 0, 1);
    ps_end_utt(decoder);
    for (ps_seg_t* segment = ps_seg_iter(decoder); segment; segment = ps_seg_next(segment)) {
        int first = 0;
        int last = 0;
        ps_seg_frames(segment, &first, &last);
        std::cout << ps_seg_word(segment) << ' ' << first << ' ' << last << '\n';
    }
    return 0;
}

} // namespace
} // namespace inbetween

int main() {
    return inbetween::listen();
}
