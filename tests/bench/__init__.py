"""The benchmarks that `./dev bench` runs. docs/performance.md describes the method."""
