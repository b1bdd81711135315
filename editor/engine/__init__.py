"""Running long work: jobs, sliced kernels, and the compiler."""
