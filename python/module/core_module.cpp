// The compiled part of the Python module. All that a script sees is in `python/inbetween`.

#include "core/script/script_api.h"

#include <pybind11/pybind11.h>

#include <future>

namespace inbetween {
namespace {

namespace py = pybind11;

/// NumPy wraps these bytes without a copy.
struct ArrayBytes {
    std::string bytes;
};

/// The work runs on another thread, so that this one can let Python's other threads run, and can heed Ctrl+C.
py::tuple callInterruptibly(ScriptApi& api, const std::string& request) {
    Progress progress;
    std::future<ScriptApi::Reply> coming = std::async(std::launch::async, [&] { return api.call(request, progress); });
    const auto isReady = [&coming] {
        const py::gil_scoped_release others;
        return coming.wait_for(std::chrono::milliseconds(50)) == std::future_status::ready;
    };
    while (!isReady()) {
        if (PyErr_CheckSignals() != 0) {
            progress.cancel();
            throw py::error_already_set();
        }
    }
    ScriptApi::Reply reply = coming.get();
    return py::make_tuple(reply.json, ArrayBytes{std::move(reply.numbers)});
}

void defineModule(py::module_& module) {
    py::class_<ArrayBytes>(module, "Numbers", py::buffer_protocol()).def_buffer([](ArrayBytes& own) {
        return py::buffer_info(reinterpret_cast<std::uint8_t*>(own.bytes.data()), std::ssize(own.bytes));
    });
    py::class_<ScriptApi>(module, "ScriptApi").def(py::init<>()).def("call", callInterruptibly);
}

} // namespace
} // namespace inbetween

PYBIND11_MODULE(_core, module) { // NOLINT: the macro's own names and casts.
    inbetween::defineModule(module);
}
