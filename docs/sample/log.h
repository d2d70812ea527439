// Timestamped logging to stderr.
#pragma once

#ifdef __cplusplus
extern "C" {
#endif

void log_write(const char *level, const char *format, ...) __attribute__((format(printf, 2, 3)));

#define log_info(...) log_write("INFO", __VA_ARGS__)
#define log_warning(...) log_write("WARN", __VA_ARGS__)

#ifdef __cplusplus
}
#endif
