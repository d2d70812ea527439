"""Records pairs of real runs that differ in one input, for measuring `tracelsp diff`."""
