#pragma once

namespace inbetween {

/// Has the allocator hold on to what one frame frees, for the next. By default it hands large blocks back to the
/// system, and getting them again costs as much as filling them. A program calls this once, as it starts.
void keepFreedMemory();

/// Hands back the free pages that lie between blocks in use. It takes some milliseconds.
void returnFreedMemory();

} // namespace inbetween
