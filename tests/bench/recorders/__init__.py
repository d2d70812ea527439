"""One module for each program whose log, with its source locations, is the ground truth."""
