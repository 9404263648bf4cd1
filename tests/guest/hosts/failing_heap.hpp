// Takes the place of malloc and new in the whole process, to count blocks and to refuse them.
#pragma once

// Whether the allocations that follow a refused one are refused too.
enum class Shortage { passing, lasting };

// Refuses the first allocation that has not been refused yet. One is known by its place, which is
// its caller and the depth of the stack, and by how often the run has been at that place.
void start_failing(Shortage shortage);
// Returns whether there was one.
bool stop_failing();
// Begins again. Each place is then refused on at most so many of its visits.
void forget_failures(unsigned most_visits);

long live_blocks();
