"""LCOV's tracefiles and genhtml's reports."""
